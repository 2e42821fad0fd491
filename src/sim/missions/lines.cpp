#include "lines.hpp"

#include "dispositions.hpp"
#include "ground.hpp"

namespace echelon {
namespace {

constexpr Fixed clearOfCliffs = 6_fx; ///< Metres.

Fixed frontAgainst(const Situation& situation, const LineFrame& frame)
{
    // By how much it is to overlap his: a share of that, and metres.
    constexpr Fixed overlap = 0.8_fx;
    constexpr Fixed leastOverlap = 16_fx;
    constexpr Fixed mostOverlap = 110_fx;
    if (situation.order.front) {
        return std::max(*situation.order.front, situation.state.tunables.spacing);
    }
    const Fixed usual = usualFrontOf(situation);
    if (situation.isEnemySlight()) {
        return usual;
    }
    const Fixed his = situation.enemyExtent(frame).width();
    return std::min(usual * 3, his + std::min(leastOverlap + his * overlap, mostOverlap));
}

Angle headingToward(const Situation& situation, Vec2 from, Vec2 point)
{
    constexpr Fixed tooNearToTell = 4_fx; ///< Metres.
    return isWithin(point - from, tooNearToTell) ? headingOf(situation.companies.front().forward)
                                                 : headingOf(point - from);
}

/// Metres that the rearmost company of a column has to go to its place in the line.
Fixed wayToDeploy(const Situation& situation)
{
    return usualFrontOf(situation) / 2 + Fixed::fromInt(2 * integerRoot(situation.countMen()));
}

/// Metres by which it is sooner than it need be to deploy.
Fixed roomToSpare(const Situation& situation)
{
    constexpr Fixed outOfRange = 60_fx; ///< Metres.
    const Vec2 goal = situation.order.goal.point;
    const Fixed way = wayToDeploy(situation);
    const Fixed toGoal = length(goal - situation.heart()) - outOfRange - way;
    if (situation.isEnemySlight()) {
        return toGoal;
    }
    return std::min(toGoal, situation.gap() - outOfRange - (situation.isEnemyComing() ? way * 2 : way / 2));
}

} // namespace

Plan lineToDeployOn(const Situation& situation)
{
    // Metres.
    constexpr Fixed outOfRange = 50_fx;
    constexpr Fixed longestFanOut =
        90_fx; ///< With more, two armies might each choose ground beyond the other.
    const Vec2 heart = situation.heart();
    const bool isOpposed = !situation.isEnemySlight();
    const Vec2 toward = situation.aim();
    const Angle facing = headingToward(situation, heart, toward);
    const LineFrame frame(heart, facing);
    const Fixed front = frontAgainst(situation, frame);
    const Extent own = situation.ownExtent(frame);
    // Companies fan out best on their way forward, if there is time for that.
    const Fixed room = isOpposed ? (situation.isEnemyComing() ? 0_fx : situation.gap() - outOfRange)
                                 : length(toward - heart) - own.high.ahead;
    const Vec2 origin =
        frame.onGround({0_fx, own.high.ahead + std::clamp(room, 0_fx, std::min(front / 4, longestFanOut))});
    Position position{onThisSide(situation.ground(), situation.footing(), origin, clearOfCliffs), front};
    if (isOpposed && situation.isEnemyComing() && situation.gap() > outOfRange) {
        position = bestGroundNear(situation.state, situation.team(), position, facing);
    }
    return {.origin = position.middle, .facing = facing, .front = front};
}

Plan lineToCloseTo(const Situation& situation, const Plan& deployed)
{
    // Metres.
    constexpr Fixed bowshot = 14_fx; ///< From the line, for archers who stand behind it.
    constexpr Fixed halfALine = 3_fx;
    const LineFrame frame = deployed.frame();
    Plan line = deployed;
    if (situation.isEnemySlight()) {
        line.origin = situation.order.goal.point + frame.forward() * halfALine;
        return line;
    }
    if (situation.way.isRoundabout()) {
        constexpr Fixed oneBound = 25_fx; ///< Metres.
        line.origin = onThisSide(situation.ground(), situation.footing(),
                                 situation.heart() + situation.way.direction * oneBound, halfALine);
        return line;
    }
    const Extent enemy = situation.enemyExtent(frame);
    line.origin = frame.onGround({enemy.middle().across, std::max(0_fx, enemy.low.ahead - bowshot)});
    return line;
}

Plan lineToHold(const Situation& situation)
{
    const Order& order = situation.order;
    const Vec2 goal = order.goal.point;
    const bool withdraws = order.kind == OrderKind::Withdraw;
    const Angle unopposed = withdraws ? headingToward(situation, goal, situation.heart())
                                      : headingToward(situation, situation.heart(), goal);
    const Angle facing = order.facing.value_or(
        situation.enemies.empty() ? unopposed : headingToward(situation, goal, situation.enemyHeart()));
    Position position{goal, frontAgainst(situation, LineFrame(goal, facing))};
    if (!withdraws) {
        position = bestGroundNear(situation.state, situation.team(), position, facing);
    }
    return {.origin = position.middle, .facing = facing, .front = position.front};
}

Plan lastLineOf(const Situation& situation)
{
    return situation.order.kind == OrderKind::Assault ? lineToCloseTo(situation, lineToDeployOn(situation))
                                                      : lineToHold(situation);
}

bool mustGoRound(const Situation& situation)
{
    constexpr Fixed timeToDeploy = 60_fx; ///< Metres.
    return situation.way.isRoundabout() &&
           (situation.isEnemySlight() || (situation.gap() > timeToDeploy && !situation.isEnemyComing()));
}

bool isWorthAColumn(const Situation& situation)
{
    constexpr Fixed shortestMarch = 40_fx; ///< Metres.
    return mustGoRound(situation) || roomToSpare(situation) > shortestMarch + wayToDeploy(situation) / 2;
}

bool isTimeToDeploy(const Situation& situation)
{
    return !mustGoRound(situation) && roomToSpare(situation) <= 0_fx;
}

} // namespace echelon
