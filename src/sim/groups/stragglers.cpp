#include "stragglers.hpp"

#include "../formation/formation.hpp"
#include "orders.hpp"

#include "echelon/nav/tile_flood.hpp"

#include <map>
#include <set>

namespace echelon {
namespace {

bool leadsTo(const NavLayer& layer, Vec3 from, const std::optional<Destination>& goal)
{
    const auto place = goal ? placeFor(layer, *goal) : std::nullopt;
    return place && layer.componentAt(*place) == layer.componentAt(blockAt(from));
}

bool hasOpenedForMarch(const SimState& state, const UnitGroup& group)
{
    return group.march && leadsTo(state.layerFor(group.team, group.march->body), group.march->route.back(),
                                  group.march->unreachedGoal);
}

bool hasOpenedSinceMarch(const SimState& state, const UnitGroup& group)
{
    const UnitIndex leader = state.units.indexOf(group.leader.unit);
    return state.tick < group.mindsGoalUntil && !group.hasOrders() && !group.engagement.isOn &&
           leadsTo(state.layerOf(leader), state.units.positions[leader], group.unmetGoal);
}

bool isCutOff(const Assignment& assignment)
{
    return assignment.hindrance == Hindrance::NoWay || assignment.hindrance == Hindrance::TooLarge;
}

void followIfAble(SimState& state, UnitGroup& commander)
{
    const Units& units = state.units;
    std::set<std::pair<BodySize, Component>> stranded;
    std::vector<UnitHandle> rest;
    for (const UnitHandle member : state.groups.followersOf(commander.handle)) {
        const UnitIndex unit = units.indexOf(member);
        if (isCutOff(units.assignments[unit])) {
            stranded.emplace(state.typeOf(unit).body(), componentOf(state, unit));
        } else {
            rest.push_back(member);
        }
    }
    const auto canJoin = [&](const auto& kindred) {
        const NavLayer& layer = state.layerFor(commander.team, kindred.first);
        return kindred.second >= 0 && std::ranges::any_of(rest, [&](UnitHandle member) {
                   return layer.componentAt(blockAt(units.posts[units.indexOf(member)])) == kindred.second;
               });
    };
    if (std::ranges::none_of(stranded, canJoin)) {
        return;
    }
    if (commander.state.is(Phase::Standing)) {
        gatherAt(commander, placeOf(state, rest));
        alignWithOrders(state, commander.handle);
    } else if (commander.march && !commander.state.is(Phase::Following)) {
        requestPlan(state, commander.handle);
    }
}

/// It plans again for the point that it was sent to, and is given ground there afresh.
void giveUpPlot(SimState& state, UnitGroup& commander)
{
    Order& order = commander.orders.front();
    order.goal = std::exchange(order.sharedGoal, std::nullopt).value_or(order.goal);
    requestPlan(state, commander.handle);
    commander.plot.reset();
}

} // namespace

void reportStragglers(SimState& state, UnitGroup& commander)
{
    std::map<std::pair<Hindrance, TypeId>, Event> reports;
    int left = 0;
    for (const UnitHandle member : state.groups.followersOf(commander.handle)) {
        const UnitIndex unit = state.units.indexOf(member);
        const Hindrance why = state.units.assignments[unit].hindrance;
        if (why != Hindrance::None) {
            const TypeId type = state.units.profiles[unit].type;
            const Event first{.kind = Event::Kind::LeftBehind,
                              .group = commander.handle,
                              .team = commander.team,
                              .position = state.units.positions[unit],
                              .type = type,
                              .hindrance = why};
            ++reports.try_emplace({why, type}, first).first->second.count;
            ++left;
        }
    }
    if (left > std::exchange(commander.menReportedLeft, left)) {
        for (const auto& entry : reports) {
            state.events.push_back(entry.second);
        }
    }
}

void keepGoalInMind(const SimState& state, UnitGroup& commander)
{
    constexpr std::uint32_t ticksInMind = 60 * ticksPerSecond; ///< Any later, it would surprise the player.
    const Order& order = commander.orders.front();
    if (commander.orders.size() == 1 && order.kind == OrderKind::Move && !order.gathers &&
        !commander.isPlacedByLeader()) {
        commander.unmetGoal = commander.march->unreachedGoal;
        commander.mindsGoalUntil = state.tick + ticksInMind;
    }
}

void replanThwarted(SimState& state, std::span<const GroupHandle> thwarted)
{
    std::map<std::pair<Team, BlockPos>, TileFlood> floods; // Groups that were sent together share one.
    const auto isPlotWalledOff = [&](const UnitGroup& group, const Order& order) {
        const NavLayer& layer = state.layerFor(group.team);
        const auto asked = placeFor(layer, order.sharedGoal.value_or(order.goal));
        const auto plot = nearestPlace(layer, Destination::at(group.march->route.back()));
        return asked && plot &&
               !floods.try_emplace({group.team, *asked}, layer, *asked).first->second.leadsStraightTo(*plot);
    };
    for (const GroupHandle handle : thwarted) {
        UnitGroup& group = state.groups[handle];
        if (!group.march) {
            continue; // Its commander plans again for all.
        }
        const bool hasPlot = !group.followsParent() && !group.orders.empty() &&
                             group.orders.front().hasGoal() &&
                             (group.orders.front().sharedGoal || (group.plot && group.plot->isShared));
        if (hasPlot && isPlotWalledOff(group, group.orders.front())) {
            giveUpPlot(state, group);
        } else {
            replanMarch(state, handle);
        }
    }
}

void followOpenedWays(SimState& state)
{
    std::set<GroupHandle> divided;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (const GroupHandle group = state.units.profiles[unit].group;
            group && isCutOff(state.units.assignments[unit])) {
            divided.insert(state.groups.commanderOf(group));
        }
    }
    for (UnitGroup& group : state.groups.all()) {
        if (!group.followsParent() && hasOpenedForMarch(state, group)) {
            giveUpPlot(state, group); // It was on the near side.
        } else if (!group.followsParent() && hasOpenedSinceMarch(state, group)) {
            group.orders.push_back(Order::to(OrderKind::Move, *group.unmetGoal));
            alignWithOrders(state, group.handle);
        } else if (divided.contains(group.handle)) {
            followIfAble(state, group);
        }
    }
}

} // namespace echelon
