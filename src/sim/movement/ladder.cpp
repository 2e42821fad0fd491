#include "ladder.hpp"

#include "../groups/groups.hpp"
#include "wayfinding.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

// Ticks without progress. `crowd.patience` comes between the first two rungs.
constexpr int ticksBeforeTrading = ticksBetweenLooks;
constexpr int ticksToSqueezeFully = 64;
constexpr int ticksOfSqueezing = 90;
constexpr int ticksBetweenSearches = 10 * ticksPerSecond;
constexpr int mostSearches = 3;
/// In a queue that moves he presses up no harder than this.
constexpr int ticksOfSqueezingInQueue = 24;

/// He gets on if he makes good one part in this many of the pace that he wishes for.
constexpr int hopeDivisor = 6;
constexpr int hopeDivisorInQueue = 40;
/// Metres. With this much more to go than he had, he has been given another route or been carried off.
constexpr Fixed newRouteMargin = 4_fx;

int patienceOf(const SimTunables& tunables)
{
    return (tunables.patience * ticksPerSecond).round();
}

int searchesAfter(int ticksStalled, int patience)
{
    const int beyond = ticksStalled - patience - ticksOfSqueezing;
    return beyond < 0 ? 0 : 1 + beyond / ticksBetweenSearches;
}

Rung rungAfter(int ticksStalled, int patience)
{
    if (ticksStalled < patience) {
        return ticksStalled < ticksBeforeTrading ? Rung::GetsOn : Rung::TradesPosts;
    }
    const int searches = searchesAfter(ticksStalled, patience);
    return searches == 0 ? Rung::Squeezes : (searches <= mostSearches ? Rung::Searches : Rung::GivesUp);
}

bool getsOn(Headway& headway, const Progression& progression, bool isQueueing)
{
    if (headway.leastLeft == Headway::unmeasured) {
        headway.leastLeft = progression.wayLeft;
        return headway.rung < Rung::Searches; // To have asked the way is not yet to get on.
    }
    const Fixed gain = headway.leastLeft - progression.wayLeft;
    // One who loses his way again and again may be going round in a circle, with a new route for each round.
    const bool hasNewRoute =
        gain < -newRouteMargin && !progression.isOnTrail && headway.timesLost < mostWaysBack;
    if (gain > 0_fx || hasNewRoute) {
        headway.leastLeft = progression.wayLeft;
    }
    return progression.pace < standingPace ||
           gain >= progression.pace * ticksBetweenLooks / (isQueueing ? hopeDivisorInQueue : hopeDivisor);
}

bool isPostTooNearAWall(const SimState& state, UnitIndex unit)
{
    const UnitType& type = state.typeOf(unit);
    const Vec3 post = state.units.posts[unit];
    return !canWalk(state.layerOf(unit), footOf(blockAt(post)), post, wallGapOf(type));
}

} // namespace

void climbLadder(SimState& state, UnitIndex unit, const Progression& progression)
{
    Units& units = state.units;
    Headway& headway = units.assignments[unit].headway;
    const bool isQueueing = units.bodies[unit].isQueueing;
    const int patience = patienceOf(state.tunables);
    const Fixed regained = std::exchange(headway.lastLeft, progression.wayLeft) - progression.wayLeft;
    int ticks = headway.ticksStalled;
    if (getsOn(headway, progression, isQueueing)) {
        if (ticks == 0) {
            return;
        }
        ticks = std::max(0, ticks - ticksBetweenLooks);
    } else if (isQueueing || progression.isMeantToStand) {
        const bool isPatient = progression.isInMovingQueue || progression.isMeantToStand;
        const int most = patience + (isPatient ? ticksOfSqueezingInQueue : ticksOfSqueezing - 1);
        ticks += ticks < most ? 1 : -1;
    } else if (headway.rung < Rung::Searches || regained < progression.pace * ticksBetweenLooks / 2) {
        // One who was carried back, and is making it up, is not about to give up.
        ticks += ticksBetweenLooks;
    }
    const bool isDueToSearch = searchesAfter(ticks, patience) > searchesAfter(headway.ticksStalled, patience);
    headway.ticksStalled = static_cast<std::uint16_t>(ticks);
    headway.rung = rungAfter(ticks, patience);

    SoldierState& soldier = units.states[unit];
    if (soldier.is(Activity::OnErrand)) {
        return; // The foreman has other work to give him.
    }
    // Something is on the very spot. Near enough will do for the order to end. But before he stays there he
    // waits for comrades to make room, or the ranks would be left ragged.
    if (progression.isAtHisPost && headway.rung >= Rung::Squeezes &&
        (soldier.isEnRoute() || headway.rung >= Rung::Searches || isPostTooNearAWall(state, unit))) {
        soldier.on(soldier.isEnRoute() ? Cue::Arrives : Cue::Stops);
        headway = {};
    } else if (headway.rung == Rung::Searches && isDueToSearch) {
        soldier.on(Cue::LosesWay);
    } else if (headway.rung == Rung::GivesUp) {
        leaveBehind(units, unit, Hindrance::Blocked);
    }
}

std::uint8_t squeezeOf(const Headway& headway, const SimTunables& tunables)
{
    if (headway.rung < Rung::Squeezes) {
        return 0;
    }
    const int ticks = headway.ticksStalled - patienceOf(tunables);
    return static_cast<std::uint8_t>(
        std::clamp(ticks * (fullSqueeze + 1) / ticksToSqueezeFully, 0, fullSqueeze));
}

bool shouldersThrough(const Headway& headway, const SimTunables& tunables, bool isOnTrail)
{
    return headway.ticksStalled > patienceOf(tunables) + (isOnTrail ? ticksOfSqueezingInQueue : 0);
}

void tradePosts(SimState& state, UnitIndex latecomer, UnitIndex comrade)
{
    constexpr Fixed atHisPost = 1_fx;   ///< Metres.
    constexpr Fixed leastGain = 0.2_fx; ///< Metres.
    Units& units = state.units;
    Assignment& late = units.assignments[latecomer];
    Assignment& early = units.assignments[comrade];
    const bool isUnderWay = units.states[latecomer].isEnRoute() && units.states[latecomer].isOnHisFeet() &&
                            !units.states[latecomer].fights() &&
                            !units.states[latecomer].is(Activity::OnErrand) &&
                            state.groups[late.commander].march;
    const bool isOfAKind = units.profiles[latecomer].type == units.profiles[comrade].type &&
                           units.profiles[latecomer].group == units.profiles[comrade].group &&
                           late.commander == early.commander && late.hindrance == early.hindrance;
    if (!isUnderWay || late.headway.rung == Rung::GetsOn || late.headway.rung > Rung::Squeezes ||
        !isOfAKind || !units.states[comrade].is(Activity::Posted) ||
        !isWithin(units.posts[comrade].flat() - units.positions.flat(comrade), atHisPost)) {
        return;
    }
    // Each trade must bring the post nearer to being filled, or two men could pass it to and fro for ever.
    if (late.headway.leastLeft > late.headway.leftAtTrade - leastGain) {
        return;
    }
    late.headway.leftAtTrade = late.headway.leastLeft;
    std::swap(late, early);
    units.detours[latecomer] = {};
    std::swap(units.posts[latecomer], units.posts[comrade]);
    units.states[latecomer].on(Cue::SetsOff);
    units.states[comrade].on(Cue::SetsOff);
    late.headway = {.leftAtTrade = 0_fx}; // He is beside his new post, and keeps it.
    late.hasLeftTrail = late.mustLook = early.mustLook = true;
}

void leaveBehind(Units& units, UnitIndex unit, Hindrance why)
{
    Assignment& assignment = units.assignments[unit];
    if (units.states[unit].isEnRoute() && assignment.hindrance == Hindrance::None) {
        assignment.hindrance = why;
    }
    stop(units, unit);
}

} // namespace echelon
