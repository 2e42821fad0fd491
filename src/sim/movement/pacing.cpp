#include "pacing.hpp"

#include "dressing.hpp"
#include "filing.hpp"
#include "toil.hpp"
#include "turns.hpp"

namespace echelon {
namespace {

/// Metres of mean lag. Beyond it a march slows down and dresses its ranks.
constexpr Fixed toleratedLag = 0.8_fx;
constexpr std::size_t mostDressedAtOnce = 3000; ///< Men.

/// A formation stands where it meets the enemy, unless it was told only to move.
bool isEngaged(const SimState& state, const UnitGroup& group)
{
    const UnitGroup& commander = state.groups[state.groups.commanderOf(group.handle)];
    const Order& order = commander.orders.front();
    return commander.halt.isOn && (order.kind != OrderKind::Move || order.gathers);
}

void moveAnchor(const SimState& state, March& march, const Tally& tally, bool mustWait)
{
    constexpr int lagToStandStill = 5; ///< Metres beyond what is tolerated, but for the slowest pace.
    constexpr int ticksToReachPace = 16;
    constexpr Fixed furthestPastEnd = 1000_fx; ///< Metres.
    // Waiting inside a pass would only cork it. And it never quite stops, so the rear always has room to
    // come.
    const Trail& trail = march.trails.front();
    const Fixed stretch = greatestStretch(march);
    const bool isInPass = stretch > 1_fx || trail.stationAt(march.anchor).isSqueezed();
    const Fixed share = std::clamp(1_fx - (tally.meanLag() - toleratedLag) / lagToStandStill,
                                   state.tunables.slowestPace, 1_fx);
    const Fixed wanted = mustWait
                             ? 0_fx
                             : march.pace * std::min(march.waitsForStragglers && !isInPass ? share : 1_fx,
                                                     paceOverGround(state, trail, march.anchor, march.lead));
    march.speed +=
        std::clamp(wanted - march.speed, -march.pace / ticksToReachPace, march.pace / ticksToReachPace);
    march.speed = std::min(march.speed, march.pace / stretch);
    march.anchor = std::min(march.alongOf({0_fx, -march.speed}), trail.end() + march.lead + furthestPastEnd);
}

bool needsDressing(const March& march, const Tally& tally)
{
    constexpr Fixed longestFormingUp = 8_fx; ///< Metres.
    const bool hasFormedUp = march.anchor > std::min(longestFormingUp, march.halfWidth + march.lead);
    return march.keepsRanks && hasFormedUp && tally.meanLag() > toleratedLag;
}

} // namespace

void paceMarch(SimState& state, UnitGroup& group, const Tally& tally)
{
    March& march = *group.march;
    constexpr int aStream = 12; ///< Men.
    march.isFlowing = tally.gettingOn >= aStream;
    if (isEngaged(state, group)) {
        march.speed = 0_fx;
        if (group.state.on(GroupCue::MeetsEnemy)) {
            rouseHalted(state, group);
        }
        return;
    }
    group.state.on(GroupCue::FightEnds);
    moveAnchor(state, march, tally, group.state.is(Phase::WaitingTurn));
    // Once a second, and a host over several ticks.
    const std::size_t parts = 1 + march.strength / mostDressedAtOnce;
    const std::size_t part =
        (state.tick + state.groups.indexOf(group.handle)) % std::max<std::size_t>(ticksPerSecond, parts);
    if (part < parts && needsDressing(march, tally)) {
        dressRanks(state, group, part, parts);
    }
    if (!march.waypoint && (tally.moving == 0 || march.anchor >= march.trails.front().end())) {
        group.state.on(tally.moving == 0 ? GroupCue::AllArrive : GroupCue::ReachesGoal);
    }
}

} // namespace echelon
