#include "objective.hpp"

#include "../works/works.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

/// A click on the man at the end of a line means the line: it aims at the one of his comrades who is as near
/// to their middle as its own front can be while it still covers him.
Destination squareOn(const SimState& state, const UnitGroup& group, const Roster& roster, UnitHandle target)
{
    const UnitGroup* theirs = state.groupOf(target);
    std::vector<UnitHandle> seen = theirs != nullptr ? theirs->members : std::vector{target};
    std::erase_if(seen, [&](UnitHandle man) { return !state.isSeenBy(group.team, man); });
    const Vec2 point = state.units.position(target).flat();
    const Vec2 toMiddle = state.units.centreOf(seen) - point;
    const Fixed halfWidth = drawUp(roster, directionOf(group.facing), {}).halfWidth();
    constexpr Fixed overlap = 12_fx; ///< Metres by which it may miss him all the same.
    return Destination::at(
        state.units.position(state.units.nearestTo(point + limited(toMiddle, halfWidth + overlap), seen)));
}

/// Against a building the front rank goes up to the wall, and against men the whole formation into them.
Destination attackPost(const SimState& state, const UnitGroup& group, const Roster& roster, Order& order)
{
    const bool isAlive = state.units.contains(order.target);
    if (isAlive && (state.isSeenBy(group.team, order.target) || !order.goal.height)) {
        order.goal = Destination::at(state.units.position(order.target));
    }
    if (group.manoeuvre && !group.manoeuvre->hasStruck) {
        return group.manoeuvre->holdAt;
    }
    const UnitType& type = isAlive ? state.typeOf(order.target) : state.rules[order.building];
    if (type.isBuilding()) {
        constexpr Fixed standOff = 2_fx; ///< Metres.
        return {order.goal.point + limited(roster.centre() - order.goal.point, type.radius + standOff),
                order.goal.height};
    }
    return isAlive && state.isSeenBy(group.team, order.target) ? squareOn(state, group, roster, order.target)
                                                               : order.goal;
}

Vec3 whereItStands(const SimState& state, const Roster& roster, Order order)
{
    order.goal = {roster.centre()};
    order.gathers = false;
    return startingPoint(state, state.layerFor(roster.team), roster, order);
}

/// On the plot's own side of any wall. If they cannot get there, they stay where they are.
Destination besidePlot(const SimState& state, const Roster& roster, const Order& order)
{
    const Vec3 crew = whereItStands(state, roster, order);
    const auto doorstep = doorstepFor(state, order, roster.team, crew);
    if (!doorstep) {
        return Destination::at(crew);
    }
    const Vec3 step = footOf(*doorstep);
    const Vec2 plot =
        state.units.contains(order.target) ? state.units.position(order.target).flat() : order.goal.point;
    const Vec2 outward = directionOf(headingOf(step.flat() - plot));
    const Fixed room = 2_fx + Fixed::fromInt(integerRoot(std::ssize(roster.soldiers)) / 2);
    const NavLayer& layer = state.layerFor(roster.team);
    const Vec2 point =
        step.flat() + outward * std::max(0_fx, roomToward(layer, step, outward, room + 1_fx) - 1_fx);
    const auto height = heightAfterWalk(layer, step, point, 0_fx);
    return Destination::at(height ? atHeight(point, *height) : step);
}

Destination openWorksite(SimState& state, UnitGroup& group, const Roster& roster, const Order& order)
{
    constexpr int leastStandOff = 3; ///< Metres.
    const Vec3 crew = whereItStands(state, roster, order);
    const int standOff = leastStandOff + static_cast<int>(integerRoot(std::ssize(roster.soldiers)) / 2);
    group.worksite = surveyJob(state, order.job, group.team, crew, standOff);
    return Destination::at(group.worksite->exit);
}

} // namespace

Destination guardPost(const SimState& state, const Roster& roster, Order& order)
{
    const Vec3 ward = state.units.position(order.target);
    order.goal = Destination::at(ward);
    const Fixed depth = state.tunables.spacing * static_cast<int>(integerRoot(std::ssize(roster.soldiers)));
    const Fixed standOff = state.typeOf(order.target).radius + depth / 2 + 2.5_fx;
    const Vec2 back = limited(roster.centre() - ward.flat(), standOff);
    order.facing = headingOf(-back);
    return {ward.flat() + back, ward.y};
}

Order toItsPlot(const UnitGroup& group, Order order)
{
    if (group.plot && group.plot->isShared && (group.marchesApart || group.plot->asked == order.goal.point)) {
        order.sharedGoal = order.sharedGoal.value_or(order.goal);
        order.goal = Destination::at(group.plot->centre);
        order.facing = order.facing.value_or(group.plot->facing);
    }
    if (group.marchesApart) {
        order.pace = group.sharedPace;
        order.front = order.front
                          ? std::optional(std::min(Order::widestFront, group.plot->halfSize.x * 2 - 1_fx))
                          : std::nullopt;
    }
    return order;
}

Order objectiveOf(SimState& state, UnitGroup& group, const Roster& roster)
{
    Order order = state.groups.orderOf(group.handle);
    if (order.hasGoal()) {
        order.goal = walkwayFor(state, order.goal).value_or(order.goal);
        return toItsPlot(group, std::move(order));
    }
    if (order.isAttack()) {
        order.goal = attackPost(state, group, roster, group.orders.front());
    } else if (order.kind == OrderKind::Erect) {
        order.goal = besidePlot(state, roster, order);
    } else if (order.followsTarget()) {
        order.goal = guardPost(state, roster, group.orders.front());
        order.facing = group.orders.front().facing;
        order.goal = group.plot && group.plot->isShared ? Destination::at(group.plot->centre) : order.goal;
    } else if (isForEngines(state, roster, order)) {
        group.worksite = siteBattery(state, roster, order);
        order.facing = headingOf(markOf(state.world, order).flat() - group.worksite->exit.flat());
        order.goal = Destination::at(group.worksite->exit);
    } else if (order.isWork()) {
        order.goal = openWorksite(state, group, roster, order);
    }
    return order;
}

} // namespace echelon
