// The scenario being made. Its ground is that of a paused sandbox, which the block editor shapes. All else is
// the draft, whose forces are put into that sandbox afresh after every change, only so that they are seen.
#pragma once

#include "echelon/control/editor.hpp"
#include "echelon/game/scenario.hpp"

namespace echelon {

class Session;

/// One thing that stands somewhere in a draft.
struct Piece {
    enum class Kind { Force, Camp, Flag, Area, Work };

    Kind kind = Kind::Force;
    std::size_t index = 0; ///< In the draft's list of that kind.

    friend bool operator==(Piece, Piece) = default;
};

/// Every piece, with each force after its parent.
std::vector<Piece> piecesOf(const Scenario& draft);
Vec2 placeOf(const Scenario& draft, Piece piece);
/// Null for one that has none.
const Scenario::Force* parentOf(const Scenario& draft, const Scenario::Force& force);
/// How many forces stand above it in its chain of command.
int depthOf(const Scenario& draft, const Scenario::Force& force);
/// Whether it is of the same team, and neither that force itself nor under it.
bool mayCommand(const Scenario& draft, const Scenario::Force& parent, const Scenario::Force& force);

class ScenarioEditor final : public PieceTool {
public:
    /// What a click on the ground does.
    enum class Tool { Select, Force, Building, Camp, Flag, Area, Wall, Order };

    /// Both must outlive it. The draft's places must be absolute, and its terrain is not read.
    ScenarioEditor(Scenario draft, Session& sandbox, Editor& blocks, CommandSink& sink);
    ScenarioEditor(const ScenarioEditor&) = delete;
    ScenarioEditor& operator=(const ScenarioEditor&) = delete;
    ~ScenarioEditor() override { blocks_.setPieceTool(nullptr); }

    const Scenario& draft() const { return draft_; }
    const World& ground() const;
    const Rules& rules() const;
    /// Goes up with every change to the draft or the ground, and with every undo.
    std::uint64_t revision() const { return changes_ + ground().revision(); }

    /// One step to undo, together with those before it until `endGesture`. A notice tells of a force that
    /// is then left without room.
    void change(const std::function<void(Scenario&)>& edit);
    void endGesture() { isInGesture_ = isInGesture_ && pressedAt_; }
    /// Of the chosen force or area. Those under a force keep it as their parent.
    Result<> rename(std::string_view name);
    /// Of the chosen force. A name that it had from its type follows the type.
    void retype(TypeId type);
    void removeChosen() override;
    /// Not a step to undo, since the file stays.
    void useScript(const std::filesystem::path& script);

    std::optional<Piece> chosen() const { return chosen_; }
    void choose(std::optional<Piece> piece) { chosen_ = piece; }
    Tool tool() const { return tool_; }
    void take(Tool tool);
    /// The next click gives the chosen force this first order.
    void aim(OrderKind kind);
    /// Of the pieces that are put down next.
    Team team = defaultTeam;
    TypeId soldier{};
    TypeId building{};
    Work work = Work::Rampart;

    void press(Vec2 point) override;
    void drag(Vec2 point) override;
    void release() override;

private:
    std::optional<Piece> pieceAt(Vec2 point) const;
    Piece add(Scenario& draft, Vec2 point) const;
    Result<> show();

    Scenario draft_;
    Session& sandbox_;
    Editor& blocks_;
    CommandSink& sink_;
    std::uint64_t changes_ = 0;
    bool isInGesture_ = false;
    Tool tool_ = Tool::Select;
    OrderKind aimed_ = OrderKind::Move;
    std::optional<Piece> chosen_;
    std::optional<Vec2> pressedAt_; ///< Where the drag under way has got to.
};

} // namespace echelon
