#include "stragglers.hpp"

#include "../formation/formation.hpp"
#include "orders.hpp"

#include <map>
#include <set>

namespace echelon {
namespace {

bool hasOpened(const SimState& state, Team team, const March& march)
{
    const NavLayer& layer = state.layerFor(team, march.body);
    const auto place = march.unreachedGoal ? placeFor(layer, *march.unreachedGoal) : std::nullopt;
    return place && layer.componentAt(*place) == layer.componentAt(blockAt(march.route.back()));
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
        if (group.march && !group.followsParent() && hasOpened(state, group.team, *group.march)) {
            // Its plot was on the near side.
            Order& order = group.orders.front();
            order.goal = std::exchange(order.sharedGoal, std::nullopt).value_or(order.goal);
            requestPlan(state, group.handle);
            group.plot.reset();
        } else if (divided.contains(group.handle)) {
            followIfAble(state, group);
        }
    }
}

} // namespace echelon
