// Whether one unit can get at another hand to hand.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// To either side of a front. What comes from beyond it is on the flank.
inline constexpr Angle frontArc = Angle::fromDegrees(65);

/// The group in whose battle line he stands, or null.
inline const UnitGroup* lineOf(const SimState& state, UnitIndex unit)
{
    return state.units.stands[unit].isRanked ? &state.groups[state.units.profiles[unit].group] : nullptr;
}

/// He is on his way back in a withdrawal, with an eye on those who follow.
inline bool isFallingBack(const SimState& state, UnitIndex unit)
{
    const GroupHandle group = state.units.profiles[unit].group;
    return group && !state.units.stands[unit].isRanked && state.groups[group].isFallingBack();
}

/// His group is marching away from that point, with no front to whoever follows.
bool isRetreatingFrom(const SimState& state, UnitIndex unit, Vec2 point);

inline bool isInWedge(const SimState& state, UnitIndex unit)
{
    const UnitGroup* group = lineOf(state, unit);
    return group != nullptr && group->formation == Formation::Wedge;
}

/// The point of a unit's ground that is nearest to `from`: his middle, or a building's wall.
Vec2 nearestPointOf(const SimState& state, UnitIndex unit, Vec2 from);

/// From a unit's edge to another's.
Fixed gapBetween(const SimState& state, UnitIndex unit, UnitIndex other);

/// His weapon's range; and a rank more for a polearm in the second rank of a line that has room.
Fixed reachOf(const SimState& state, UnitIndex unit, UnitIndex other);
bool isInReach(const SimState& state, UnitIndex unit, UnitIndex other);

/// Where a straight walk of his to that point would end, if nothing is in the way.
std::optional<Fixed> heightOnWalkingTo(const SimState& state, UnitIndex unit, Vec2 point);

/// Whether he could walk straight up to the other.
bool hasWayTo(const SimState& state, UnitIndex unit, UnitIndex other);
bool hasWayTo(const SimState& state, UnitIndex unit, Vec2 point);

/// Whether no block stands between their chests. For one who need not be on the ground.
bool hasClearSwing(const SimState& state, UnitIndex unit, UnitIndex other);

/// As on a cliff or in a cellar, and not merely up or down a slope.
inline bool isOnOtherLevel(Fixed heightApart, Fixed distance)
{
    constexpr Fixed aboveHisHead = 2_fx; ///< Metres.
    return abs(heightApart) > aboveHisHead + distance / 2;
}

inline bool isKnownTo(const SimState& state, Team alliance, UnitIndex other)
{
    return (state.units.profiles[other].seenBy & bitOf(alliance)) != 0;
}

} // namespace echelon
