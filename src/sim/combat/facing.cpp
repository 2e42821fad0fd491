#include "facing.hpp"

#include "engagement_rules.hpp"
#include "reach.hpp"

namespace echelon {
namespace {

constexpr Angle rightAngle = Angle::fromDegrees(90);
constexpr Angle squareEnough = Angle::fromDegrees(25);

} // namespace

Angle frontOf(const SimState& state, const UnitGroup& group)
{
    MeanPoint facing;
    for (const UnitHandle member : group.members) {
        const UnitIndex unit = state.units.indexOf(member);
        const Assignment& assignment = state.units.assignments[unit];
        const bool isAtPost = !state.units.states[unit].isEnRoute();
        facing.add(directionOf(isAtPost ? assignment.postFacing : state.units.bodies[unit].facing));
    }
    return headingOf(facing.value());
}

Angle frontOnMeeting(const SimState& state, const UnitGroup& group)
{
    const Angle front = frontOf(state, group);
    if (!group.state.is(Phase::Marching) || !group.march->keepsRanks || !group.subgroups.empty()) {
        return front;
    }
    // In a wheel men face the way that they hurry to their places, and not as the formation does.
    const Angle course = group.march->trails.front().stationAt(group.march->anchor).course;
    return isWithin(turnedOnTheSpot(front, course), course, squareEnough) ? front : course;
}

Angle turnedOnTheSpot(Angle facing, Angle toward)
{
    const int turn = (toward - facing).signedRaw();
    const int quarters = (std::abs(turn) + rightAngle.raw / 2) / rightAngle.raw;
    return facing + Angle::fromRaw((turn < 0 ? -quarters : quarters) * rightAngle.raw);
}

std::optional<Angle> squaredUp(const SimState& state, const UnitGroup& group, UnitIndex enemy)
{
    const Engagement& own = group.engagement;
    const UnitGroup* theirs = state.groupOf(state.units.handleAt(enemy));
    if (own.standsGround || own.isCramped || theirs == nullptr || !theirs->engagement.line) {
        return std::nullopt;
    }
    const Angle facing = own.line->facing;
    const Angle square = theirs->engagement.line->facing + rightAngle + rightAngle;
    if (!isWithin(square, facing, frontArc) || isWithin(square, facing, squareEnough)) {
        return std::nullopt;
    }
    // If he can, he does the other half.
    const int slant = (square - facing).signedRaw();
    return facing + Angle::fromRaw(theirs->engagement.standsGround ? slant : slant / 2);
}

bool comeRound(const SimState& state, UnitGroup& group, Angle bearing, std::size_t enemiesNear, bool isToldTo)
{
    constexpr std::size_t mostTimesAsFast = 6;
    constexpr Angle leastTurn = Angle::fromDegrees(20);
    const std::size_t odds = group.members.size() / std::max<std::size_t>(1, enemiesNear);
    const std::size_t timesAsFast =
        isToldTo ? mostTimesAsFast : std::clamp<std::size_t>(odds, 1, mostTimesAsFast);
    const int rate = state.tunables.wheelRate * Angle::fullTurn / 360 * ticksBetweenGlances / ticksPerSecond;
    Engagement& engagement = group.engagement;
    engagement.turned = engagement.turned + Angle::fromRaw(rate * static_cast<int>(timesAsFast));
    const int needed = std::abs((bearing - engagement.line->facing).signedRaw()) - frontArc.raw;
    return engagement.turned.raw >= std::max<int>(needed, leastTurn.raw);
}

} // namespace echelon
