// Each tick: which orders are done.
#include "../movement/movement.hpp"
#include "../terrain/terrain.hpp"
#include "../works/works.hpp"
#include "orders.hpp"
#include "reorganisation.hpp"
#include "stragglers.hpp"

namespace echelon {
namespace {

/// The groups whose marches serve a commander's order.
std::vector<GroupHandle> marchersFor(const SimState& state, const UnitGroup& commander)
{
    return commander.marchesApart ? state.groups.followingOf(commander.handle)
                                  : std::vector{commander.handle};
}

bool hasDeployed(const SimState& state, const UnitGroup& commander)
{
    return commander.state.is(Phase::Deployed) &&
           std::ranges::all_of(marchersFor(state, commander), [&](GroupHandle column) {
               return state.groups[column].state.is(Phase::Deployed);
           });
}

/// Makes the next goal the present one. A patrol with nothing behind it turns to its next stop.
void popLeg(UnitGroup& group)
{
    if (const auto onward = nextLeg(group); onward && group.orders.size() == 1) {
        group.orders.front() = *onward;
    } else {
        group.orders.erase(group.orders.begin());
    }
}

/// Whether the ranks are near enough to the trail's end, and in good enough order, to go straight on.
bool hasKeptUp(const March& march, const Tally& tally)
{
    // Metres.
    constexpr Fixed mostTrailLeft = 1.5_fx;
    constexpr Fixed meanLagLimit = 1_fx;
    constexpr Fixed mostMeanWayLeft = 4_fx;
    return march.keepsRanks && march.anchor >= march.trails.front().end() - mostTrailLeft &&
           tally.meanLag() < meanLagLimit && tally.toGoal <= tally.homing * std::int64_t{mostMeanWayLeft.raw};
}

/// Returns whether the group has something new to start on.
bool advanceMove(SimState& state, UnitGroup& group, const Tally& tally)
{
    March& march = *group.march;
    if (group.orders.front().isFlight || awaitsFlag(state, group)) {
        return false;
    }
    if (march.waypoint) {
        if (march.anchor >= *march.waypoint) {
            march.waypoint.reset();
            const Destination passed = group.orders.front().goal;
            popLeg(group);
            Order& order = group.orders.front();
            if (!std::exchange(order.isUnderWay, true) && order.kind == OrderKind::Patrol) {
                order.beat.push_back(passed);
            }
        }
        return false;
    }
    // With another goal to go on to, it need not wait for the last few paces.
    const bool isThere = hasDeployed(state, group);
    const bool mayGoOn =
        !group.marchesApart && tally.moving > 0 && (hasKeptUp(march, tally) || tally.isAlmostThere());
    if (!isThere && !(mayGoOn && nextLeg(group))) {
        if (group.planTicket == 0 && shouldExtendMarch(state, group)) {
            group.planTicket = ++state.lastPlanTicket;
        }
        return false;
    }
    // A patrol that has nowhere to go would otherwise search on every tick.
    constexpr int ticksBetweenPatrolLegs = 2 * ticksPerSecond;
    if (isThere && group.orders.front().kind == OrderKind::Patrol &&
        state.tick % ticksBetweenPatrolLegs != 0) {
        return false;
    }
    reportStragglers(state, group);
    keepGoalInMind(state, group);
    popLeg(group);
    if (!group.orders.empty() && group.orders.front().isUnderWay) {
        requestPlan(state, group.handle);
    }
    return true;
}

/// Whom an order that follows a target is about now, or nobody if it is over.
UnitHandle presentTarget(const SimState& state, const UnitGroup& group, Order& order)
{
    const bool isAlive = state.units.contains(order.target);
    const UnitGroup* targetsGroup = isAlive ? state.groupOf(order.target) : nullptr;
    if (order.kind == OrderKind::Reinforce) {
        return group.parent ? state.groups[group.parent].leader.unit : UnitHandle{};
    }
    if (order.kind == OrderKind::Guard) {
        return isAlive && (targetsGroup == nullptr ||
                           state.groups.commanderOf(targetsGroup->handle) != group.handle)
                   ? order.target
                   : UnitHandle{};
    }
    // Lost in the fog, he is followed to where he was last seen.
    const bool hasLooked = group.march && group.march->anchor >= group.march->trails.front().end();
    if (isAlive && (state.isSeenBy(group.team, order.target) || !hasLooked)) {
        order.targetGroup = targetsGroup != nullptr ? targetsGroup->handle : GroupHandle{};
        return order.target;
    }
    if (!state.groups.contains(order.targetGroup)) {
        return {};
    }
    const Vec2 from = state.units.position(group.leader.unit).flat();
    const UnitHandle nearest =
        std::ranges::min(state.groups[order.targetGroup].members, {}, [&](UnitHandle unit) {
            return std::pair(!state.isSeenBy(group.team, unit),
                             squared(state.units.position(unit).flat() - from));
        });
    return state.isSeenBy(group.team, nearest) ? nearest : UnitHandle{};
}

bool advancePursuit(SimState& state, UnitGroup& group)
{
    constexpr Fixed joiningRange = 14_fx;       ///< Metres between the leaders.
    constexpr Fixed joiningRangeAtRest = 25_fx; ///< Metres, for reinforcements that get no nearer.
    // How far a target may stray from the goal before the route is planned again.
    constexpr Fixed leastSlack = 4_fx;              ///< Metres.
    constexpr int distancePerSlack = 4;             ///< Metres of distance for each further metre.
    constexpr Fixed furthestThatAddsSlack = 200_fx; ///< Metres.

    Order& order = group.orders.front();
    if (order.seeksRemembered() && !state.units.contains(order.target) &&
        !state.sees(group.team, order.goal.point)) {
        return false; // Nobody knows yet that it has fallen.
    }
    order.target = presentTarget(state, group, order);
    if (!order.target) {
        group.orders.erase(group.orders.begin());
        return true;
    }
    const Vec2 target = state.units.position(order.target).flat();
    const Vec2 apart = target - state.units.position(group.leader.unit).flat();
    if (order.kind == OrderKind::Reinforce &&
        (isWithin(apart, joiningRange) ||
         (group.state.is(Phase::Deployed) && isWithin(apart, joiningRangeAtRest)))) {
        group.orders.clear();
        group.wasSentOut = true;
        return true;
    }
    const Fixed slack = leastSlack + std::min(length(apart), furthestThatAddsSlack) / distancePerSlack;
    const bool waits = group.halt.isOn || (group.manoeuvre && !group.manoeuvre->hasStruck);
    const bool isKnown = !order.isAttack() || state.isSeenBy(group.team, order.target);
    if (group.march && !waits && isKnown && !isWithin(target - order.goal.point, slack)) {
        requestPlan(state, group.handle);
    }
    return false;
}

void endMarchAtSite(SimState& state, UnitGroup& group, const Tally& tally)
{
    // Sappers make for their first blocks from wherever they have got to, but engines shoot from their posts.
    const bool isNearEnough =
        tally.moving > 0 && tally.isAlmostThere() && !(group.worksite && group.worksite->isForEngines);
    if (!group.march || (!group.state.is(Phase::Deployed) && !isNearEnough)) {
        return;
    }
    reportStragglers(state, group);
    group.march.reset();
    group.state.on(GroupCue::ReachesSite);
    for (const UnitHandle member : state.groups.followersOf(group.handle)) {
        if (const UnitIndex unit = state.units.indexOf(member); state.units.states[unit].isEnRoute()) {
            stop(state.units, unit);
        }
    }
}

bool advanceErection(SimState& state, UnitGroup& group, const Tally& tally)
{
    endMarchAtSite(state, group, tally);
    if (!group.state.is(Phase::Working) || !erect(state, group)) {
        return false;
    }
    group.orders.erase(group.orders.begin());
    return true;
}

/// Whether a chamber has been dug out far enough to bring down what is over it.
bool isHollow(const World& world, const BlockBox& chamber)
{
    int balance = 0;
    forBlocksIn(chamber, [&](BlockPos block) { balance += world.at(block) == Material::Air ? 1 : -2; });
    return balance > 0;
}

/// Says how it went, and does what it was for.
void finishWork(SimState& state, UnitGroup& group)
{
    const Job job = std::move(group.orders.front().job);
    const Worksite& site = *group.worksite;
    const int undone = site.abandoned + static_cast<int>(site.tasks.size());
    group.orders.erase(group.orders.begin());
    if (job.isEmpty()) {
        return;
    }
    unsettle(state, job.bounds());
    if (job.passage) {
        const bool isThrough = undone == 0 || isOpen(state.layerFor(group.team), *job.passage);
        state.events.push_back({isThrough ? Event::Kind::Breached : Event::Kind::BreachFailed, group.handle,
                                group.team, 0, footOf(job.bounds().middle())});
    } else if (job.chamber && isHollow(state.world, *job.chamber)) {
        state.collapse.mines.push_back({*job.chamber, group.team, state.tick});
    } else if (const auto gate = job.gate ? state.rules.typeThat(&UnitType::isGate) : std::nullopt) {
        group.orders.insert(
            group.orders.begin(),
            {.kind = OrderKind::Erect, .goal = Destination::at(footOf(*job.gate)), .building = *gate});
    } else {
        state.events.push_back({Event::Kind::JobOver, group.handle, group.team, undone});
    }
    if (group.orders.empty() && !site.isForEngines) {
        group.orders.push_back({.goal = Destination::at(site.exit), .facing = group.facing, .gathers = true});
    }
}

bool advanceWork(SimState& state, RouteFinder& finder, UnitGroup& group, const Tally& tally)
{
    endMarchAtSite(state, group, tally);
    if (!group.state.is(Phase::Working) || !group.worksite ||
        !(group.worksite->isForEngines ? fireBattery(state, group) : labour(state, finder, group))) {
        return false;
    }
    finishWork(state, group);
    return true;
}

bool advanceOrder(SimState& state, RouteFinder& finder, UnitGroup& group, const Tally& tally)
{
    const Order& order = group.orders.front();
    if (order.isWork() || order.kind == OrderKind::Bombard) {
        return advanceWork(state, finder, group, tally);
    }
    if (order.kind == OrderKind::Erect) {
        return advanceErection(state, group, tally);
    }
    return order.followsTarget()
               ? advancePursuit(state, group)
               : group.march && !group.state.is(Phase::Fighting) && advanceMove(state, group, tally);
}

} // namespace

void advanceOrders(SimState& state, RouteFinder& finder, std::span<const Tally> tallies)
{
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        fetchMarchesAfter(state.groups.all(), i);
        UnitGroup& group = state.groups.all()[i];
        if (!group.march || group.state.is(Phase::Following)) {
            continue;
        }
        const bool wasDeployed = group.state.is(Phase::Deployed);
        paceMarch(state, group, tallies[i]);
        // An order to follow someone does not end by arriving.
        if (!wasDeployed && group.state.is(Phase::Deployed) &&
            state.groups.orderOf(group.handle).followsTarget()) {
            reportStragglers(state, group);
        }
    }

    Reorganisation reorganisation(state);
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        UnitGroup& group = state.groups.all()[i];
        if (group.orders.empty()) {
            continue;
        }
        if (group.orders.front().kind == OrderKind::Lead) {
            advanceLead(state, group);
        } else if (advanceOrder(state, finder, group, tallies[i])) {
            reorganisation.touch(group.handle);
        }
    }
    reorganisation.finish();
}

} // namespace echelon
