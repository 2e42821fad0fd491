#pragma once

#include "echelon/nav/nearest.hpp"
#include "echelon/sim/ids.hpp"

namespace echelon {

/// Stop is never stored: it empties the queue.
enum class OrderKind : std::uint8_t { Move, Patrol, Guard, Hold, Stop };
inline constexpr std::array<std::string_view, 5> orderKindNames{"move", "patrol", "guard", "hold", "stop"};

constexpr std::string_view nameOf(OrderKind kind)
{
    return orderKindNames[static_cast<std::size_t>(kind)];
}

struct Order {
    OrderKind kind = OrderKind::Move;

    /// Where the formation's centre goes. A guard keeps here the last place where it looked for its ward.
    Destination goal;

    /// The later stops of a patrol, in turn. It goes round for ever, unless another order waits behind it.
    std::vector<Destination> beat;

    UnitHandle target;           ///< Whom to guard.
    std::optional<Angle> facing; ///< At the goal. Without it, the way they arrive.
    std::optional<Fixed>
        front; ///< Metres from the first file to the last, in place of the formation's own width.
    std::optional<Fixed> pace; ///< Metres a second not to exceed, to keep with other groups.
    bool isUnderWay = false;
    bool gathers =
        false; ///< The route starts from the furthest member, for those who come back to the group.

    static Order to(OrderKind kind, const Destination& goal) { return {.kind = kind, .goal = goal}; }
    bool hasGoal() const { return kind == OrderKind::Move || kind == OrderKind::Patrol; }

    void traverse(Archive& archive)
    {
        archive.field("kind", kind);
        archive.field("goal", goal);
        archive.field("beat", beat);
        archive.field("target", target);
        archive.field("facing", facing);
        archive.field("front", front);
        archive.field("pace", pace);
        archive.field("isUnderWay", isUnderWay);
        archive.field("gathers", gathers);
    }
};

} // namespace echelon
