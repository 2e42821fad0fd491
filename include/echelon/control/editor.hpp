#pragma once

#include "echelon/control/command_sink.hpp"
#include "echelon/control/input_event.hpp"
#include "echelon/control/scene.hpp"
#include "echelon/world/vox.hpp"

#include <deque>

namespace echelon {

struct Brush {
    enum class Tool { Place, Remove, Raise, Lower, Hill, Level, Paint, Stamp, Units, Pieces };
    static constexpr int largestRadius = 16;

    Tool tool = Tool::Place;
    int radius = 1; ///< 0 is one block.
    Material material = Material::Stone;
    TypeId type{};
    Team team{};
    int count = 1;
    std::shared_ptr<const VoxScene> stamp;
    int quarterTurns = 0;
};

/// Takes the left button while the brush's tool is `Pieces`. Each point is of the ground under the pointer.
class PieceTool {
public:
    virtual ~PieceTool() = default;

    virtual void press(Vec2 point) = 0;
    virtual void drag(Vec2 point) = 0;
    virtual void release() = 0;
    virtual void removeChosen() = 0;
};

/// A sandbox's editor. While it is open, the left button paints with the brush. Each stroke is one step to
/// undo.
class Editor {
public:
    static constexpr std::size_t mostSteps = 200;

    Editor(const Scene& scene, CommandSink& sink) : scene_(scene), sink_(sink) {}

    bool isOpen() const { return isOpen_; }
    void setOpen(bool isOpen);
    Brush& brush() { return brush_; }
    const Brush& brush() const { return brush_; }

    void press(glm::vec2 pointer, Seconds time);
    void move(glm::vec2 pointer);
    void release();
    /// Once a frame. No pointer means that it is not over the world.
    void update(std::optional<glm::vec2> pointer, Seconds time);

    bool canUndo() const { return !done_.empty(); }
    bool canRedo() const { return !undone_.empty(); }
    void undo() { reverse(Direction::Undo); }
    void redo() { reverse(Direction::Redo); }

    /// It must outlive the editor's use of it.
    void setPieceTool(PieceTool* tool) { pieceTool_ = tool; }
    /// With one it is the scenario editor's, and stays open.
    bool hasPieceTool() const { return pieceTool_ != nullptr; }
    void removePiece() { pieceTool_->removeChosen(); }
    /// Makes a step of a change that is not to the match. `exchange` undoes it, and when called again redoes
    /// it.
    void rememberOther(std::function<void()> exchange) { remember({.exchange = std::move(exchange)}); }

    /// What a click would change.
    const std::vector<BlockChange>& preview() const { return preview_; }

private:
    enum class Direction { Undo, Redo };

    /// What it takes to reverse something that was done, or undone.
    struct Step {
        std::vector<BlockChange> blocks;
        std::optional<Spawn> spawn;
        std::vector<UnitHandle> spawned;
        std::function<void()> exchange;
    };
    struct Stroke {
        BlockPos centre;
        double height =
            0; ///< Of the first hit. The stroke stays level with it, and does not climb what it lays.
        Seconds nextRepeat{};
        int number = 0;
    };

    std::optional<BlockPos> centreUnder(glm::vec2 pointer) const;
    void addChangesAt(BlockPos centre, std::vector<BlockChange>& changes) const;
    /// `use` is called only if it succeeds.
    void edit(Command command, bool tellsOfRefusal, std::function<void(const Outcome&)> use);
    void dab(bool tellsOfRefusal);
    void putDownUnits(BlockPos place);
    void remember(Step step);
    void reverse(Direction direction);

    const Scene& scene_;
    CommandSink& sink_;
    bool isOpen_ = false;
    Brush brush_;
    PieceTool* pieceTool_ = nullptr;
    bool isDraggingPiece_ = false;
    std::optional<Stroke> stroke_;
    std::vector<BlockChange> preview_;
    std::deque<Step> done_;
    std::deque<Step> undone_;
    int lastStroke_ = 0;
    int strokeOfLastStep_ = 0; ///< 0 if no more may be added to that step.
    int editsAwaited_ = 0;
    /// Asked for while edits were under way, whose steps they must wait for.
    std::deque<Direction> reversalsDue_;
};

} // namespace echelon
