// Bodies of men as a leader sees them from afar: what they are, the ground that they cover and where they go.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// A box, as some line sees it.
struct Extent {
    LinePoint low{Fixed::fromInt(4 * maxCoordinate), Fixed::fromInt(4 * maxCoordinate)};
    LinePoint high{Fixed::fromInt(-4 * maxCoordinate), Fixed::fromInt(-4 * maxCoordinate)};

    void take(LinePoint point);
    bool isEmpty() const { return low.across > high.across; }
    LinePoint middle() const { return {(low.across + high.across) / 2, (low.ahead + high.ahead) / 2}; }
    Fixed width() const { return high.across - low.across; }
    Fixed depth() const { return high.ahead - low.ahead; }
};

struct Troop {
    static constexpr Fixed walking = 0.06_fx; ///< Metres a tick. Slower than that, it is taken to stand.

    GroupHandle group; ///< None for loose men, and for a company that has yet to be detached.
    Arm arm = Arm::Foot;
    std::vector<UnitHandle> men;
    int strength = 0; ///< The health that they have left.

    Vec2 centre;
    Vec2 forward;
    Vec2 halfSize; ///< To either side, and before and behind.
    Vec2 drift;    ///< Metres a tick.

    bool isHandToHand = false;
    bool hasFled = false;
    bool hasSpears = false;
    bool isBuilding = false;
    bool isOfOneType = true;
    std::uint8_t seenWholeBy = 0xff; ///< A bit for each team that sees every man.

    bool strikes() const { return arm == Arm::Foot || arm == Arm::Horse; }
    bool shoots() const { return arm == Arm::Bows || arm == Arm::Engines; }
    Vec2 nearestTo(Vec2 point) const;
    /// Metres from its centre to its edge, that way.
    Fixed reachToward(Vec2 direction) const;
    bool isComingAt(const Troop& other) const;
    bool isGoingFrom(Vec2 point) const;
    /// Whether a straight way passes within `margin` of it.
    bool bars(Vec2 from, Vec2 to, Fixed margin) const;
    void extend(Extent& extent, const LineFrame& frame) const;
};

/// There must be some men. Its arm is that of most of them.
Troop troopOf(const SimState& state, GroupHandle group, std::vector<UnitHandle> men);

/// The groups as troops, each measured once for all the leaders who look at it in one tick.
class Muster {
public:
    explicit Muster(const SimState& match) : state(match) {}

    const SimState& state;

    const Troop& troopOf(const UnitGroup& group);

private:
    std::vector<Troop> troops_; ///< By the slot of the group.
};

/// Metres between their edges.
Fixed gapBetween(const Troop& one, const Troop& other);

std::array<std::vector<UnitHandle>, allArms.size()> sortByArm(const SimState& state,
                                                              std::span<const UnitHandle> men);

/// All that a team sees of its enemies, and no more: a troop for each arm of each group, for the loose men in
/// each patch of ground, and for each building.
std::vector<Troop> sightEnemies(Muster& muster, Team team);

} // namespace echelon
