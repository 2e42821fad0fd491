#include "orders.hpp"

#include "delegation.hpp"

namespace echelon {
namespace {

bool extendsPatrol(const UnitGroup& group, const Order& order, bool queue)
{
    return queue && order.kind == OrderKind::Patrol && !group.orders.empty() &&
           group.orders.back().kind == OrderKind::Patrol;
}

void takeOffMarch(UnitGroup& group)
{
    dropMarch(group);
    group.worksite.reset();
    group.plot.reset();
    group.marchesApart = false;
}

/// Where nobody has joined a group its men are all in step with its leader, so he can answer for them.
std::span<const UnitHandle> menToCheck(const UnitGroup& group, Changed changed)
{
    return !changed || std::ranges::binary_search(*changed, group.handle) ? std::span(group.members)
                                                                          : std::span(&group.leader.unit, 1);
}

/// Whether everyone under a commander is on the march that serves his order.
bool isInStep(const SimState& state, const UnitGroup& commander, Changed changed)
{
    return std::ranges::all_of(state.groups.followingOf(commander.handle), [&](GroupHandle handle) {
        const UnitGroup& group = state.groups[handle];
        const GroupHandle column = commander.marchesApart ? handle : commander.handle;
        const bool hasItsPart =
            !commander.marchesApart || (group.marchesApart && group.plot->asked == commander.plot->asked);
        return hasItsPart && std::ranges::all_of(menToCheck(group, changed), [&](UnitHandle unit) {
                   return state.units.assignments[state.units.indexOf(unit)].commander == column;
               });
    });
}

void begin(SimState& state, UnitGroup& group)
{
    Order& order = group.orders.front();
    if (order.kind != OrderKind::Lead) {
        group.manoeuvre.reset();
    }
    group.plot.reset();
    group.menReportedLeft = 0;
    group.unmetGoal.reset();
    group.engagement.orderedAt = state.tick;
    order.isUnderWay = true;
    if (order.kind == OrderKind::Patrol) {
        const auto members = state.groups.followersOf(group.handle);
        order.beat.push_back({state.units.centreOf(members), state.units.position(group.leader.unit).y});
    }
}

void standDown(SimState& state, const UnitGroup& group, bool holds, Changed changed)
{
    Units& units = state.units;
    const Assignment& leaders = units.assignments[units.indexOf(group.leader.unit)];
    const bool isNews = leaders.commander || leaders.standsFirm != holds;
    for (const UnitHandle member : isNews ? std::span(group.members) : menToCheck(group, changed)) {
        release(state, units.indexOf(member));
        units.assignments[units.indexOf(member)].standsFirm = holds;
    }
}

void alignCommander(SimState& state, UnitGroup& commander, Changed changed)
{
    if (!commander.orders.empty() && commander.orders.front().isMission()) {
        takeUpMission(commander);
    }
    const bool holds = !commander.orders.empty() && commander.orders.front().kind == OrderKind::Hold;
    if (commander.orders.empty() || holds) {
        takeOffMarch(commander);
        for (const GroupHandle follower : state.groups.followingOf(commander.handle)) {
            standDown(state, state.groups[follower], holds, changed);
        }
        return;
    }
    const bool isNew = !commander.orders.front().isUnderWay;
    if (isNew) {
        begin(state, commander);
    }
    if (isNew || commander.overshootsOrders() || !isInStep(state, commander, changed)) {
        requestPlan(state, commander.handle);
    }
}

} // namespace

bool hasRoomFor(const UnitGroup& group, const Order& order, bool queue)
{
    if (!queue || order.kind == OrderKind::Stop) {
        return true;
    }
    if (group.mission) {
        return std::ssize(group.mission->later) + 1 < maxQueuedOrders;
    }
    if (extendsPatrol(group, order, queue)) {
        // Its goal is a stop, and the starting point that it gains on setting off is not.
        const Order& patrol = group.orders.back();
        return patrol.beat.size() + (patrol.isUnderWay ? 0 : 1) < maxQueuedOrders;
    }
    const auto given = std::ranges::count_if(group.orders, &Order::takesPlaceInQueue);
    return given < maxQueuedOrders || group.orders.back().kind == OrderKind::Hold;
}

void giveOrder(SimState& state, GroupHandle handle, const Order& order, bool queue)
{
    UnitGroup& group = state.groups[handle];
    group.unmetGoal.reset();
    if (group.mission) {
        group.mission->later.push_back(order);
        return;
    }
    if (queue && group.followsParent()) {
        group.orders = state.groups[state.groups.commanderOf(handle)].orders;
    }
    group.isOnItsOwn = static_cast<bool>(group.parent);
    group.wasSentOut = false;
    if (extendsPatrol(group, order, queue)) {
        Order& patrol = group.orders.back();
        // A patrol under way has its starting point last, and the new stop comes before the return to it.
        patrol.beat.insert(patrol.beat.end() - (patrol.isUnderWay ? 1 : 0), order.goal);
        if (group.marchesPastLastOrder()) {
            requestPlan(state, handle);
        }
        return;
    }
    const auto isHold = [](const Order& queued) { return queued.kind == OrderKind::Hold; };
    if (!queue || order.kind == OrderKind::Stop) {
        group.orders.clear();
    } else if (!group.orders.empty() && isHold(group.orders.back())) {
        group.orders.pop_back(); // A hold lasts only until there is something else to do.
    } else if (group.marchesPastLastOrder()) {
        requestPlan(state, handle); // The trail already leads round the patrol, which is now to end.
    }
    if (order.kind != OrderKind::Stop) {
        group.orders.push_back(order);
    }
}

void alignWithOrders(SimState& state, GroupHandle root, Changed changed)
{
    for (const GroupHandle handle : state.groups.treeOf(root)) {
        UnitGroup& group = state.groups[handle];
        if (!group.followsParent()) {
            alignCommander(state, group, changed);
        } else if (!state.groups[state.groups.commanderOf(handle)].marchesApart) {
            takeOffMarch(group);
        }
    }
}

void requestPlan(SimState& state, GroupHandle commander)
{
    for (const GroupHandle handle : state.groups.followingOf(commander)) {
        if (UnitGroup& group = state.groups[handle]; handle != commander || group.marchesApart) {
            takeOffMarch(group);
        }
    }
    replanMarch(state, commander);
}

void replanMarch(SimState& state, GroupHandle handle)
{
    UnitGroup& group = state.groups[handle];
    group.march.reset();
    group.worksite.reset();
    group.state.on(GroupCue::IsOrdered);
    if (group.planTicket == 0) {
        group.planTicket = ++state.lastPlanTicket;
    }
    for (const UnitHandle member : state.groups.membersOf(state.groups.columnOf(handle))) {
        const UnitIndex unit = state.units.indexOf(member);
        state.units.states[unit].on(Cue::IsOrdered);
        state.units.detours[unit] = {};
        state.units.assignments[unit] = {.commander = handle,
                                         .postFacing = state.units.assignments[unit].postFacing};
    }
}

void dropMarch(UnitGroup& group)
{
    group.march.reset();
    group.planTicket = 0;
    group.state.on(GroupCue::IsDismissed);
}

Destination placeOf(const SimState& state, std::span<const UnitHandle> men)
{
    constexpr Fixed furthestFromCentre = 3_fx; ///< Metres. With nobody as near, the centre may be no place.
    const Vec2 centre = state.units.centreOf(men);
    const Vec3 position = state.units.position(state.units.nearestTo(centre, men));
    return {isWithin(position.flat() - centre, furthestFromCentre) ? centre : position.flat(), position.y};
}

void gatherAt(UnitGroup& commander, const Destination& place)
{
    if (commander.orders.empty() || commander.orders.front().kind == OrderKind::Hold) {
        commander.orders.insert(commander.orders.begin(),
                                {.goal = place, .facing = commander.facing, .gathers = true});
    }
}

void callBack(SimState& state, Reorganisation& reorganisation, std::span<const GroupHandle> away,
              GroupHandle home)
{
    const GroupHandle commander = state.groups.commanderOf(home);
    const Destination place = placeOf(state, state.groups.followersOf(commander));
    for (const GroupHandle group : away) {
        reorganisation.rejoin(group);
    }
    gatherAt(state.groups[commander], place);
    reorganisation.touch(commander);
}

void stop(Units& units, UnitIndex unit)
{
    units.states[unit].on(Cue::Stops);
    units.posts[unit] = units.positions[unit];
    units.detours[unit] = {};
    units.assignments[unit].headway = {};
}

void interrupt(Units& units, UnitIndex unit, Cue cue)
{
    SoldierState& soldier = units.states[unit];
    if (!soldier.isEnRoute() && (soldier.is(Activity::Asleep) || soldier.is(Activity::Settling))) {
        units.posts[unit] = units.positions[unit];
    }
    if (!soldier.fights() || cue == Cue::StandsDown) {
        units.assignments[unit].headway = {};
    }
    soldier.on(cue);
}

void release(SimState& state, UnitIndex unit)
{
    Assignment& assignment = state.units.assignments[unit];
    if (state.units.states[unit].isEnRoute()) {
        stop(state.units, unit);
        assignment.postFacing = state.units.bodies[unit].facing;
    }
    assignment = {.postFacing = assignment.postFacing, .hindrance = assignment.hindrance};
}

std::optional<Order> nextLeg(const UnitGroup& group)
{
    const Order& present = group.orders.front();
    if (!present.hasGoal() || present.isFlight) {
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
    onward.sharedGoal.reset();
    onward.beat.erase(onward.beat.begin());
    return onward;
}

bool awaitsFlag(const SimState& state, const UnitGroup& group)
{
    const Order& order = group.orders.front();
    if (order.kind != OrderKind::AttackMove || group.orders.size() < 2 || group.march->waypoint) {
        return false;
    }
    const bool hasArrived = group.state.is(Phase::Deployed);
    return std::ranges::any_of(state.flags, [&](const Flag& flag) {
        const auto isAtFlag = [&](UnitHandle man) {
            return flag.isWithinReachOf(state.world, state.units.position(man));
        };
        const std::optional<Team> holder = flag.holderAsKnownTo(group.team);
        return isWithin(order.sharedGoal.value_or(order.goal).point - flag.position.flat(), Flag::radius) &&
               !(holder && state.alliances.areAllied(*holder, group.team)) &&
               (!hasArrived || std::ranges::any_of(state.groups.followersOf(group.handle), isAtFlag));
    });
}

} // namespace echelon
