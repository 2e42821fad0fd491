#include "orders.hpp"

#include "reorganisation.hpp"

namespace echelon {
namespace {

bool extendsPatrol(const UnitGroup& group, const Order& order, bool queue)
{
    return queue && order.kind == OrderKind::Patrol && !group.orders.empty() &&
           group.orders.back().kind == OrderKind::Patrol;
}

void takeOffMarch(UnitGroup& group)
{
    group.march.reset();
    group.worksite.reset();
    group.planTicket = 0;
}

Destination placeOf(const SimState& state, GroupHandle commander)
{
    constexpr Fixed furthestFromCentre = 3_fx; ///< Metres. With nobody as near, the centre may be no place.
    const auto members = state.groups.followersOf(commander);
    const Vec2 centre = state.units.centreOf(members);
    const Vec3 position = state.units.position(state.units.nearestTo(centre, members));
    return {isWithin(position.flat() - centre, furthestFromCentre) ? centre : position.flat(), position.y};
}

void begin(SimState& state, UnitGroup& group)
{
    group.manoeuvre.reset();
    Order& order = group.orders.front();
    order.isUnderWay = true;
    if (order.kind == OrderKind::Patrol) {
        const auto members = state.groups.followersOf(group.handle);
        order.beat.push_back({state.units.centreOf(members), state.units.position(group.leader.unit).y});
    }
}

void alignCommander(SimState& state, UnitGroup& commander)
{
    const auto members = state.groups.followersOf(commander.handle);
    const bool holds = !commander.orders.empty() && commander.orders.front().kind == OrderKind::Hold;
    if (commander.orders.empty() || holds) {
        takeOffMarch(commander);
        for (const UnitHandle member : members) {
            release(state, state.units.indexOf(member));
            state.units.assignments[state.units.indexOf(member)].standsFirm = holds;
        }
        return;
    }
    const bool isNew = !commander.orders.front().isUnderWay;
    if (isNew) {
        begin(state, commander);
    }
    const auto isNewcomer = [&](UnitHandle unit) {
        return state.units.assignments[state.units.indexOf(unit)].commander != commander.handle;
    };
    if (isNew || std::ranges::any_of(members, isNewcomer)) {
        requestPlan(state, commander.handle);
    }
}

} // namespace

bool hasRoomFor(const UnitGroup& group, const Order& order, bool queue)
{
    if (!queue || order.kind == OrderKind::Stop) {
        return true;
    }
    if (extendsPatrol(group, order, queue)) {
        // Its goal is a stop, and the starting point that it gains on setting off is not.
        const Order& patrol = group.orders.back();
        return patrol.beat.size() + (patrol.isUnderWay ? 0 : 1) < maxQueuedOrders;
    }
    const auto given = std::ranges::count_if(
        group.orders, [](const Order& queued) { return queued.kind != OrderKind::Lead; });
    return given < maxQueuedOrders || group.orders.back().kind == OrderKind::Hold;
}

void giveOrder(SimState& state, GroupHandle handle, const Order& order, bool queue)
{
    UnitGroup& group = state.groups[handle];
    if (queue && group.followsParent()) {
        group.orders = state.groups[state.groups.commanderOf(handle)].orders;
    }
    group.isOnItsOwn = static_cast<bool>(group.parent);
    group.wasSentOut = false;
    if (extendsPatrol(group, order, queue)) {
        Order& patrol = group.orders.back();
        // A patrol under way has its starting point last, and the new stop comes before the return to it.
        patrol.beat.insert(patrol.beat.end() - (patrol.isUnderWay ? 1 : 0), order.goal);
        if (group.orders.size() == 1 && group.march && group.march->waypoint) {
            requestPlan(state, handle);
        }
        return;
    }
    const auto isHold = [](const Order& queued) { return queued.kind == OrderKind::Hold; };
    if (!queue || order.kind == OrderKind::Stop) {
        group.orders.clear();
    } else if (!group.orders.empty() && isHold(group.orders.back())) {
        group.orders.pop_back(); // A hold lasts only until there is something else to do.
    } else if (group.orders.size() == 1 && group.march && group.march->waypoint) {
        requestPlan(state, handle); // The trail already leads round the patrol, which is now to end.
    }
    if (order.kind != OrderKind::Stop) {
        group.orders.push_back(order);
    }
}

void alignWithOrders(SimState& state, GroupHandle root)
{
    for (const GroupHandle handle : state.groups.treeOf(root)) {
        UnitGroup& group = state.groups[handle];
        if (group.followsParent()) {
            takeOffMarch(group);
        } else {
            alignCommander(state, group);
        }
    }
}

void requestPlan(SimState& state, GroupHandle commander)
{
    UnitGroup& group = state.groups[commander];
    group.march.reset();
    group.worksite.reset();
    if (group.planTicket == 0) {
        group.planTicket = ++state.lastPlanTicket;
    }
    for (const UnitHandle member : state.groups.followersOf(commander)) {
        const UnitIndex unit = state.units.indexOf(member);
        state.units.activities[unit] = Activity::Waiting;
        state.units.assignments[unit] = {.commander = commander,
                                         .postFacing = state.units.assignments[unit].postFacing};
    }
}

void callBack(SimState& state, Reorganisation& reorganisation, std::span<const GroupHandle> away,
              GroupHandle home)
{
    const GroupHandle commander = state.groups.commanderOf(home);
    const Destination place = placeOf(state, commander);
    for (const GroupHandle group : away) {
        reorganisation.rejoin(group);
    }
    // Those who come back need a route to it, and it to make room for them.
    if (UnitGroup& group = state.groups[commander];
        group.orders.empty() || group.orders.front().kind == OrderKind::Hold) {
        group.orders.insert(group.orders.begin(), {.goal = place, .facing = group.facing, .gathers = true});
    }
    reorganisation.touch(commander);
}

void release(SimState& state, UnitIndex unit)
{
    Assignment& assignment = state.units.assignments[unit];
    if (isOnTheMove(state.units.activities[unit])) {
        state.units.activities[unit] = Activity::Settling;
        assignment.postFacing = state.units.bodies[unit].facing;
    }
    assignment = {.postFacing = assignment.postFacing};
}

std::optional<Order> nextLeg(const UnitGroup& group)
{
    const Order& present = group.orders.front();
    if (!present.hasGoal()) {
        return std::nullopt;
    }
    if (group.orders.size() > 1) {
        return group.orders[1].hasGoal() ? std::optional(group.orders[1]) : std::nullopt;
    }
    if (present.kind != OrderKind::Patrol) {
        return std::nullopt;
    }
    Order onward = present;
    onward.beat.push_back(present.goal);
    onward.goal = onward.beat.front();
    onward.beat.erase(onward.beat.begin());
    return onward;
}

} // namespace echelon
