#pragma once

#include "echelon/control/command_sink.hpp"
#include "echelon/control/intent.hpp"
#include "echelon/control/selection_controller.hpp"

namespace echelon {

/// Shows for a moment where an order was given.
struct OrderMarker {
    static constexpr Seconds lifetime{0.7};

    glm::vec3 position{};
    OrderKind kind = OrderKind::Move;
    Seconds givenAt{};
};

/// The front that a right drag is drawing, and where it would put everyone.
struct FrontPreview {
    glm::vec3 from{};
    glm::vec3 to{};
    Angle facing;
    std::vector<Vec3> posts;
};

/// The plan that the mission being aimed would be carried out by.
struct MissionPreview {
    Order order;
    ForeseenPlan foreseen;
    Seconds madeAt{};
};

/// Turns the right button, and targeting with the left, into orders for the selection.
class OrderController {
public:
    OrderController(const Scene& scene, const PlayerTunables& tunables, const SelectionController& selection,
                    CommandSink& sink)
        : scene_(scene), tunables_(tunables), selection_(selection), sink_(sink)
    {
    }

    void press(glm::vec2 pointer, Modifiers modifiers, Seconds time);
    void release(glm::vec2 pointer, Modifiers modifiers, Seconds time);

    /// Once a frame.
    void update(glm::vec2 pointer, Modifiers modifiers, Seconds time);

    /// Drops the drag under way, or else the targeting. Returns whether there was either.
    bool cancel();

    /// An order that needs no place.
    void give(OrderKind kind, Modifiers modifiers);

    /// The next left click gives this order.
    void beginTargeting(OrderKind kind);
    void target(glm::vec2 pointer, Modifiers modifiers, Seconds time);
    /// The left button goes up. A defence waits for that, because its front may be dragged.
    void endTargeting(glm::vec2 pointer, Modifiers modifiers, Seconds time);

    /// Gives the order that is being aimed, or else does what a right click on that ground would.
    void orderTo(const Destination& goal, bool queue, Seconds time);

    /// What a right click there would do, or while an order is being aimed, a left one.
    Intent intentAt(glm::vec2 pointer) const;
    bool isPressed() const { return press_.has_value(); }
    std::optional<OrderKind> targeting() const { return targeting_; }
    bool isTargetingGround() const
    {
        return targeting_ && targeting_ != OrderKind::Flank && targeting_ != OrderKind::Breach;
    }
    /// Where the order that is being aimed or dragged out would put them.
    std::optional<Destination> placeInMind(glm::vec2 pointer) const;
    /// The blocks that the breach being aimed would take.
    const std::vector<BlockChange>& breachPreview() const { return breachPreview_; }
    const std::optional<FrontPreview>& preview() const { return preview_; }
    const std::optional<MissionPreview>& missionPreview() const { return missionPreview_; }
    const std::vector<OrderMarker>& markers() const { return markers_; }

private:
    struct Press {
        glm::vec2 pointer{};
        glm::vec3 ground{};
        Destination goal;
        UnitHandle unit;
        std::optional<Vec3> flag;
        Seconds time{};
        bool queues = false;
    };

    UnitHandle unitUnder(glm::vec2 pointer) const;
    Intent intentOf(UnitHandle unit, bool isOnFlag) const;
    Destination destinationUnder(glm::vec2 pointer) const;
    glm::vec3 groundAt(glm::vec2 pointer) const;
    bool isDrag(const Press& press, glm::vec2 pointer, Seconds time) const;
    bool canGuard(UnitHandle unit) const;
    bool isEnemy(UnitHandle unit) const;
    bool canMend(UnitHandle unit) const;
    bool canRally(UnitHandle unit) const;
    GroupHandle hostFor(UnitHandle unit) const;
    void rallyOn(const Destination& goal, GroupHandle host, Seconds time);
    std::optional<Vec3> flagUnder(glm::vec2 pointer) const;
    Order frontOrder(const Press& press, glm::vec3 to) const;
    Order aimedMission(glm::vec2 pointer, Seconds time) const;
    void previewMission(glm::vec2 pointer, Seconds time);
    Result<Order> breachUnder(glm::vec2 pointer) const;
    void previewBreach(glm::vec2 pointer);
    /// Shows the marker at once, and takes it away if the command is refused.
    CommandSink::Sequel marking(const OrderMarker& marker);
    void issue(const Order& order, bool queue, glm::vec3 where, Seconds time);

    const Scene& scene_;
    const PlayerTunables& tunables_;
    const SelectionController& selection_;
    CommandSink& sink_;
    std::optional<Press> press_;
    std::optional<OrderKind> targeting_;
    std::optional<FrontPreview> preview_;
    std::optional<Press> aim_; ///< Of the left button, for a defence.
    std::optional<MissionPreview> missionPreview_;
    std::optional<BlockPos> breachPreviewedAt_;
    std::vector<BlockChange> breachPreview_;
    std::vector<OrderMarker> markers_;
    std::vector<UnitHandle> lastOrdered_;
    OrderMarker lastOrder_;
};

} // namespace echelon
