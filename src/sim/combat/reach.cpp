#include "reach.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

constexpr Fixed reachUpOrDown = 2_fx; ///< Metres, which on the steepest slope is one man's length away.

} // namespace

Vec2 nearestPointOf(const SimState& state, UnitIndex unit, Vec2 from)
{
    const Vec2 middle = state.units.positions.flat(unit);
    return state.units.states[unit].isBuilding()
               ? nearestInSquare(middle, state.typeOf(unit).halfFootprint(), from)
               : middle;
}

bool isRetreatingFrom(const SimState& state, UnitIndex unit, Vec2 point)
{
    const UnitGroup* group = state.groupOf(state.units.handleAt(unit));
    if (group == nullptr || group->engagement.line) {
        return false;
    }
    const std::vector<Order>& orders = state.groups[state.groups.commanderOf(group->handle)].orders;
    const Vec2 position = state.units.positions.flat(unit);
    return !orders.empty() && orders.front().kind == OrderKind::Move && !orders.front().gathers &&
           dot(normalised(orders.front().goal.point - position), normalised(position - point)) > 0_fx;
}

Fixed gapBetween(const SimState& state, UnitIndex unit, UnitIndex other)
{
    const Vec2 from = state.units.positions.flat(unit);
    const UnitType& type = state.typeOf(other);
    return length(nearestPointOf(state, other, from) - from) - state.typeOf(unit).radius -
           (type.isBuilding() ? 0_fx : type.radius);
}

Fixed reachOf(const SimState& state, UnitIndex unit, UnitIndex other)
{
    const Weapon& weapon = state.typeOf(unit).weapon;
    const Stand& stand = state.units.stands[unit];
    if (!stand.isRanked || stand.row != 1 || !weapon.isPolearm()) {
        return weapon.range;
    }
    constexpr Fixed pastHisShoulder = 0.7_fx; ///< The cosine of the widest angle from his front.
    const Engagement& engagement = state.groups[state.units.profiles[unit].group].engagement;
    const Vec2 toward = normalised(state.units.positions.flat(other) - state.units.positions.flat(unit));
    const bool strikesPast =
        engagement.isInOrder() && dot(toward, directionOf(stand.front)) > pastHisShoulder;
    return weapon.range + (strikesPast ? engagement.line->spacing : 0_fx);
}

bool isInReach(const SimState& state, UnitIndex unit, UnitIndex other)
{
    return abs(state.units.positions.y[other] - state.units.positions.y[unit]) <= reachUpOrDown &&
           gapBetween(state, unit, other) <= reachOf(state, unit, other);
}

std::optional<Fixed> heightOnWalkingTo(const SimState& state, UnitIndex unit, Vec2 point)
{
    return heightAfterWalk(state.layerOf(unit), state.units.positions[unit], point, 0_fx);
}

bool hasWayTo(const SimState& state, UnitIndex unit, UnitIndex other)
{
    constexpr Fixed clearOfWall = 0.3_fx;     ///< Metres.
    constexpr Fixed sameLevelWithin = 1.5_fx; ///< Metres.
    const UnitType& type = state.typeOf(unit);
    const Vec3 position = state.units.positions[unit];
    const Vec2 way = nearestPointOf(state, other, position.flat()) - position.flat();
    const bool stopsShort = state.units.states[other].isBuilding() || type.body().margin > 0;
    const Vec2 end =
        position.flat() +
        (stopsShort ? withLength(way, std::max(0_fx, length(way) - type.radius - clearOfWall)) : way);
    const auto height = heightOnWalkingTo(state, unit, end);
    // A gate that opens for only one of them parts both, or he would strike from where he cannot be struck.
    const NavLayer& theirs = state.layerFor(state.units.profiles[other].team, type.body());
    return height && abs(*height - state.units.positions.y[other]) <= sameLevelWithin &&
           (&theirs == &state.layerOf(unit) || state.units.states[other].isBuilding() ||
            heightAfterWalk(theirs, position, end, 0_fx));
}

bool hasWayTo(const SimState& state, UnitIndex unit, Vec2 point)
{
    return heightOnWalkingTo(state, unit, point).has_value();
}

bool hasClearSwing(const SimState& state, UnitIndex unit, UnitIndex other)
{
    constexpr Fixed handHeight = 1.2_fx; ///< Metres.
    constexpr int looksInAMetre = 8;
    const Vec3 from = state.units.positions[unit];
    const Vec3 to = atHeight(nearestPointOf(state, other, from.flat()), state.units.positions.y[other]);
    const int looks = (length(to.flat() - from.flat()) * looksInAMetre).ceil();
    for (int look = 1; look < looks; ++look) {
        const Fixed share = Fixed::ratio(look, looks);
        const Fixed height = from.y + (to.y - from.y) * share + handHeight;
        if (isSolid(state.world.at(blockAt(atHeight(mix(from.flat(), to.flat(), share), height))))) {
            return false;
        }
    }
    return true;
}

} // namespace echelon
