// Each tick: how every march is getting on, and which orders are done.
#include "../movement/dressing.hpp"
#include "../movement/leading.hpp"
#include "../movement/milling.hpp"
#include "../movement/planning.hpp"
#include "../works/labour.hpp"
#include "orders.hpp"
#include "reorganisation.hpp"

namespace echelon {
namespace {

/// No straggler counts for more than this, so one trapped man cannot hold up the rest.
constexpr Fixed mostLag = 6_fx;

struct Tally {
    int moving = 0;
    int homing = 0;
    std::int64_t lag = 0;    ///< Summed over those who keep to the trail.
    std::int64_t toGoal = 0; ///< Summed over those who are homing.

    Fixed meanLag() const { return Fixed::fromRaw(lag / std::max(1, moving)); }
    bool isAlmostThere() const
    {
        return homing * 10 >= moving * 9 && toGoal <= std::int64_t{homing} * (1.5_fx).raw;
    }
};

std::vector<Tally> tallyMarches(const SimState& state, const Intents& intents)
{
    std::vector<Tally> tallies(state.groups.all().size());
    for (const Intent& intent : intents) {
        if (intent.march < 0) {
            continue;
        }
        Tally& tally = tallies[intent.march];
        ++tally.moving;
        tally.homing += intent.isHoming ? 1 : 0;
        (intent.isHoming ? tally.toGoal : tally.lag) += std::min(intent.shortfall, mostLag).raw;
    }
    return tallies;
}

void moveAnchor(March& march, const Tally& tally, const SimTunables& tunables)
{
    // Waiting inside a pass would only cork it. And it never quite stops, so the rear always has room to
    // come.
    const bool isInPass = march.trails.front().stationAt(march.anchor).isSqueezed();
    const Fixed share = std::clamp(1_fx - (tally.meanLag() - 0.8_fx) / 5, tunables.slowestPace, 1_fx);
    const Fixed wanted = march.waitsForStragglers && !isInPass ? march.pace * share : march.pace;
    march.speed += std::clamp(wanted - march.speed, -march.pace / 16, march.pace / 16);
    march.anchor = std::min(march.anchor + march.speed, march.trails.front().end() + march.lead + 1000_fx);
}

void lookOverRanks(SimState& state, const UnitGroup& group, const Tally& tally)
{
    const March& march = *group.march;
    const bool hasFormedUp = march.anchor > std::min(8_fx, march.halfWidth + march.lead);
    if (march.keepsRanks && hasFormedUp && tally.meanLag() > 0.8_fx) {
        dressRanks(state, group);
    }
    if (tally.moving > 0 && march.anchor > march.trails.front().end() + march.halfWidth + march.lead) {
        endMilling(state, group);
    }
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

/// Returns whether the group has something new to start on.
bool advanceMove(SimState& state, UnitGroup& group, const Tally& tally)
{
    March& march = *group.march;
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
    const bool hasKeptUp = march.keepsRanks && march.anchor >= march.trails.front().end() - 1.5_fx &&
                           tally.meanLag() < 1_fx && tally.toGoal <= tally.homing * std::int64_t{(4_fx).raw};
    if (tally.moving > 0 && !((hasKeptUp || tally.isAlmostThere()) && nextLeg(group))) {
        if (group.planTicket == 0 && shouldExtendMarch(group)) {
            group.planTicket = ++state.lastPlanTicket;
        }
        return false;
    }
    if (tally.moving == 0 && !nextLeg(group) && spreadOut(state, group)) {
        return false;
    }
    // A patrol that has nowhere to go would otherwise search on every tick.
    if (tally.moving == 0 && group.orders.front().kind == OrderKind::Patrol &&
        state.tick % (2 * ticksPerSecond) != 0) {
        return false;
    }
    popLeg(group);
    if (!group.orders.empty() && group.orders.front().isUnderWay) {
        requestPlan(state, group.handle);
    }
    return true;
}

bool advanceGuard(SimState& state, UnitGroup& group)
{
    constexpr Fixed slack = 4_fx;
    Order& order = group.orders.front();
    const UnitGroup* wardsGroup = state.units.contains(order.target) ? state.groupOf(order.target) : nullptr;
    if (!state.units.contains(order.target) ||
        (wardsGroup != nullptr && state.groups.commanderOf(wardsGroup->handle) == group.handle)) {
        group.orders.erase(group.orders.begin());
        return true;
    }
    if (group.march && !isWithin(state.units.position(order.target).flat() - order.goal.point, slack)) {
        requestPlan(state, group.handle);
    }
    return false;
}

bool advanceWork(SimState& state, RouteFinder& finder, UnitGroup& group, const Tally& tally)
{
    if (group.march && (tally.moving == 0 || tally.isAlmostThere())) {
        group.march.reset();
        for (const UnitHandle member : state.groups.membersOf(state.groups.followingOf(group.handle))) {
            Activity& activity = state.units.activities[state.units.indexOf(member)];
            activity = isOnTheMove(activity) ? Activity::Settling : activity;
        }
    }
    if (group.march || !group.worksite || !labour(state, finder, group)) {
        return false;
    }
    const Worksite& site = *group.worksite;
    state.events.push_back({Event::Kind::JobOver, group.handle, group.team,
                            site.abandoned + static_cast<int>(site.chores.size())});
    group.orders.erase(group.orders.begin());
    if (group.orders.empty()) {
        group.orders.push_back({.goal = Destination::at(site.exit), .facing = group.facing, .gathers = true});
    }
    return true;
}

bool advanceOrder(SimState& state, RouteFinder& finder, UnitGroup& group, const Tally& tally)
{
    const Order& order = group.orders.front();
    if (order.isWork()) {
        return advanceWork(state, finder, group, tally);
    }
    return order.kind == OrderKind::Guard ? advanceGuard(state, group)
                                          : group.march && advanceMove(state, group, tally);
}

} // namespace

void advanceOrders(SimState& state, RouteFinder& finder, const Intents& intents)
{
    const std::vector<Tally> tallies = tallyMarches(state, intents);
    Reorganisation reorganisation(state);
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        UnitGroup& group = state.groups.all()[i];
        if (group.orders.empty()) {
            continue;
        }
        if (group.orders.front().kind == OrderKind::Lead) {
            advanceLead(state, group);
            continue;
        }
        if (group.march) {
            moveAnchor(*group.march, tallies[i], state.tunables);
            if ((state.tick + i) % ticksPerSecond == 0) {
                lookOverRanks(state, group, tallies[i]);
            }
        }
        if (advanceOrder(state, finder, group, tallies[i])) {
            reorganisation.touch(group.handle);
        }
    }
    reorganisation.finish();
}

} // namespace echelon
