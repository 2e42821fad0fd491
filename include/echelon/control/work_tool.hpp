#pragma once

#include "echelon/control/command_sink.hpp"
#include "echelon/control/selection_controller.hpp"

namespace echelon {

/// What the work being dragged out would change, or why it cannot be done.
struct WorkPreview {
    BlockPos from;
    BlockPos to;
    std::vector<BlockChange> changes;
    std::string problem;
};

/// Turns a drag with the left button, or two clicks, into a job for the selected sappers.
class WorkTool {
public:
    WorkTool(const Scene& scene, const SelectionController& selection, CommandSink& sink)
        : scene_(scene), selection_(selection), sink_(sink)
    {
    }

    bool hasSappers() const;
    void choose(Work work);
    /// A building, which one click places.
    void choose(TypeId building);
    /// Drops the drag under way, or else the tool. Returns whether there was either.
    bool cancel();

    void press(glm::vec2 pointer, Modifiers modifiers);
    void release(glm::vec2 pointer, Modifiers modifiers);
    /// Once a frame. No pointer means that it is not over the world.
    void update(std::optional<glm::vec2> pointer);

    bool isInUse() const { return work_ || building_; }
    std::optional<Work> work() const { return work_; }
    std::optional<TypeId> building() const { return building_; }
    const std::optional<WorkPreview>& preview() const { return preview_; }

private:
    /// Tells the player if there are none.
    bool checkSappers();
    /// Puts the tool down, unless more is to be queued or the order is refused.
    void give(const Order& order, Modifiers modifiers);
    /// Where feet would be, on the ground or the water under the pointer.
    std::optional<BlockPos> footUnder(glm::vec2 pointer) const;

    const Scene& scene_;
    const SelectionController& selection_;
    CommandSink& sink_;

    std::optional<Work> work_;
    std::optional<TypeId> building_;
    std::optional<BlockPos> start_;
    bool isPressed_ = false;
    bool awaitsSecondClick_ = false;
    std::optional<WorkPreview> preview_;
    /// All that it was worked out from, so that it is not worked out in every frame.
    std::tuple<BlockPos, std::optional<BlockPos>, std::optional<Work>, std::optional<TypeId>, std::uint32_t,
               std::size_t>
        previewed_;
};

} // namespace echelon
