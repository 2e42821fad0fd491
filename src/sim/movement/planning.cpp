#include "planning.hpp"

#include "../formation/formation.hpp"
#include "../groups/groups.hpp"
#include "../works/works.hpp"
#include "leading.hpp"
#include "rescue.hpp"
#include "trail_laying.hpp"
#include "wayfinding.hpp"

namespace echelon {
namespace {

/// A guard stops short of its ward, so as not to jostle him.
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
    const Fixed standOff = type.isBuilding() ? type.radius + 2_fx : 0_fx;
    return {order.goal.point + limited(roster.centre() - order.goal.point, standOff), order.goal.height};
}

Destination besidePlot(const SimState& state, const Roster& roster, const Order& order)
{
    const bool mends = state.units.contains(order.target);
    const Vec2 plot = mends ? state.units.position(order.target).flat() : order.goal.point;
    const Fixed radius = (mends ? state.typeOf(order.target) : state.rules[order.building]).radius;
    const Fixed room = radius * 1.4_fx + 2_fx + Fixed::fromInt(integerRoot(std::ssize(roster.soldiers)) / 2);
    return {plot + directionOf(headingOf(roster.centre() - plot)) * room};
}

class MarchPlanner {
public:
    MarchPlanner(SimState& state, RouteFinder& finder, UnitGroup& group)
        : state_(state), finder_(finder), group_(group), roster_(Roster::ofGroup(state, group.handle))
    {
        state.navigation.require(state.world, roster_.body);
    }

    /// Returns the work done.
    int plan()
    {
        Order order = group_.orders.front();
        if (order.isAttack()) {
            order.goal = attackPost(state_, group_, roster_, group_.orders.front());
        } else if (order.kind == OrderKind::Erect) {
            order.goal = besidePlot(state_, roster_, order);
        } else if (order.followsTarget()) {
            order.goal = guardPost(state_, roster_, group_.orders.front());
            order.facing = group_.orders.front().facing;
        } else if (order.isWork()) {
            order.goal = openWorksite(order);
        }
        const Route route = search(startingPoint(state_, layer(), roster_, order), order);
        March& march = group_.march.emplace();
        march.body = roster_.body;
        march.route = route.points;

        const Vec2 firstLeg =
            route.points.size() > 1 ? route.points[1].flat() - route.points[0].flat() : Vec2{};
        const bool staysPut = order.gathers || route.length() < 1_fx;
        const Vec2 heading = staysPut ? directionOf(group_.facing) : normalised(firstLeg);
        const Vec2 finalHeading = order.facing ? directionOf(*order.facing) : heading;
        Layout layout = drawUp(roster_, dealingDirection(roster_, group_.facing, heading), order.front);

        // Over a few paces there is no time to form up on the way.
        march.keepsRanks = !staysPut && (route.points.size() > 2 || route.length() > reachOf(layout) + 2_fx);
        if (!march.keepsRanks) {
            layout = drawUp(roster_, dealingDirection(roster_, group_.facing, finalHeading), order.front);
            order.front.reset();
            order.facing.reset();
        }
        march.halfWidth = layout.halfWidth();
        march.lead = -layout.low.z;
        march.leaderSlot = layout.offsets[roster_.top.leader];
        march.trails.push_back(layTrail(layer(), march.route, march.halfWidth, heading));
        setPace(order);
        march.speed = march.pace;

        for (std::size_t i = 0; i < roster_.soldiers.size(); ++i) {
            state_.units.assignments[roster_.soldiers[i].unit].slot =
                Slot::at(layout.offsets[i] - march.leaderSlot);
            joinMarch(state_, roster_.soldiers[i].unit, march);
        }
        givePosts(layout, march.keepsRanks ? march.trails.front().lastDirection : finalHeading, order);
        return workOf(route);
    }

    int extend()
    {
        March& march = *group_.march;
        const Order order = *nextLeg(group_);
        const Route route = search(march.route.back(), order);
        march.waypoint = march.trails.front().end() - wheelingDistance(march.halfWidth) / 4;
        march.route.insert(march.route.end(), route.points.begin() + 1, route.points.end());
        march.trails.assign(
            1, layTrail(layer(), march.route, march.halfWidth, march.trails.front().lastDirection));
        march.waypoint = std::min(*march.waypoint, march.trails.front().end());
        setPace(order);

        Layout layout;
        for (const Roster::Soldier& soldier : roster_.soldiers) {
            const Assignment& assignment = state_.units.assignments[soldier.unit];
            layout.offsets.push_back(march.leaderSlot + assignment.slot.offset());
            layout.high = {std::max(layout.high.x, abs(layout.offsets.back().x)),
                           std::max(layout.high.z, abs(layout.offsets.back().z))};
            if (assignment.trail != 0 || state_.units.activities[soldier.unit] != Activity::Marching) {
                joinMarch(state_, soldier.unit, march);
            }
        }
        givePosts(layout, march.trails.front().lastDirection, order);
        return workOf(route);
    }

private:
    const NavLayer& layer() const { return state_.navigation.layer(roster_.body); }

    Destination openWorksite(Order order)
    {
        order.goal = {roster_.centre()};
        const Vec3 crew = startingPoint(state_, state_.navigation.layer(), roster_, order);
        const int standOff = 3 + static_cast<int>(integerRoot(std::ssize(roster_.soldiers)) / 2);
        group_.worksite = surveyJob(state_, order.job, crew, standOff);
        return Destination::at(group_.worksite->exit);
    }

    Route search(Vec3 from, const Order& order)
    {
        constexpr Fixed worthTelling = 3_fx;
        ++state_.searches;
        Route route = finder_.find(layer(), {from, order.goal, static_cast<int>(roster_.soldiers.size()),
                                             state_.tunables.widthWeight});
        const bool isFarOff = !isWithin(route.points.back().flat() - order.goal.point, worthTelling);
        if (!route.reached && order.hasGoal() && !order.gathers && !group_.morale.isBroken &&
            !group_.wasSentOut && order.kind != OrderKind::Patrol &&
            (isFarOff || placeFor(layer(), order.goal))) {
            state_.events.push_back({Event::Kind::GoalUnreachable, group_.handle, group_.team});
        }
        return route;
    }

    void setPace(const Order& order)
    {
        March& march = *group_.march;
        march.waitsForStragglers = group_.matchesSpeed;
        march.pace = (group_.matchesSpeed ? std::min(roster_.slowest, order.pace.value_or(roster_.slowest))
                                          : roster_.fastest) /
                     ticksPerSecond;
    }

    void givePosts(const Layout& marching, Vec2 arrival, const Order& order)
    {
        March& march = *group_.march;
        const Vec3 goal = march.route.back();
        const Angle facing = order.facing.value_or(headingOf(arrival));
        for (const GroupHandle follower : state_.groups.followingOf(group_.handle)) {
            state_.groups[follower].facing = facing;
        }
        std::vector<UnitIndex> own;
        for (const Roster::Soldier& soldier : roster_.soldiers) {
            own.push_back(soldier.unit);
        }
        std::ranges::sort(own);
        if (layer().placeAt(blockAt(goal)) == nullptr) { // There is nowhere at all for a body so large.
            std::ranges::for_each(
                own, [&](UnitIndex unit) { state_.units.activities[unit] = Activity::Settling; });
            return;
        }

        const Layout layout = layoutAtGoal(roster_, marching, arrival, order);
        TakenGround taken;
        taken.takePosts(state_, goal.flat(), reachOf(layout) + 4_fx, own);
        for (const Task& task : group_.worksite ? std::span(group_.worksite->tasks) : std::span<Task>{}) {
            taken.take(footOf(task.change.block), 0.7_fx);
        }
        Posts posts = choosePosts(state_, roster_, layout, goal, directionOf(facing), taken);
        march.approaches = std::move(posts.approaches);
        for (std::size_t i = 0; i < roster_.soldiers.size(); ++i) {
            const UnitIndex unit = roster_.soldiers[i].unit;
            state_.units.posts[unit] = posts.posts[i].position;
            state_.units.assignments[unit].approach = posts.posts[i].approach;
            state_.units.assignments[unit].postFacing = facing;
            if (!canReach(state_, unit, posts.posts[i].position)) {
                state_.units.activities[unit] = Activity::Settling;
            }
        }
    }

    int workOf(const Route& route) const
    {
        return route.work +
               static_cast<int>(roster_.soldiers.size() + group_.march->trails.front().stations.size() / 4 +
                                state_.units.size() / 1000);
    }

    SimState& state_;
    RouteFinder& finder_;
    UnitGroup& group_;
    Roster roster_;
};

} // namespace

void planRoutes(SimState& state, RouteFinder& finder)
{
    std::vector<UnitGroup*> waiting;
    for (UnitGroup& group : state.groups.all()) {
        if (group.planTicket != 0) {
            waiting.push_back(&group);
        }
    }
    std::ranges::sort(waiting, {}, &UnitGroup::planTicket);

    int budget = state.tunables.searchBudget;
    for (UnitGroup* group : waiting) {
        const Order& order = group->orders.front();
        if (budget <= 0 ||
            (order.followsTarget() && !state.units.contains(order.target) && !order.seeksRemembered())) {
            continue;
        }
        group->planTicket = 0;
        if (order.kind == OrderKind::Lead) {
            budget -= planFollowing(state, finder, *group);
        } else if (!group->march) {
            budget -= MarchPlanner(state, finder, *group).plan();
        } else if (shouldExtendMarch(*group)) {
            budget -= MarchPlanner(state, finder, *group).extend();
        }
    }

    const auto& activities = state.units.activities;
    for (auto lost = activities.begin();
         budget > 0 && (lost = std::find(lost, activities.end(), Activity::Lost)) != activities.end();
         ++lost) {
        budget -= rescue(state, finder, static_cast<UnitIndex>(lost - activities.begin()));
    }
}

bool shouldExtendMarch(const UnitGroup& group)
{
    constexpr int longestTrail = 3000;
    constexpr Angle sharpestWheel = Angle::fromDegrees(110);
    const March& march = *group.march;
    const Trail& trail = march.trails.front();
    const Fixed beforeWheel = trail.end() - march.anchor - march.lead - wheelingDistance(march.halfWidth);
    if (!march.keepsRanks || march.waypoint || beforeWheel > 12_fx || beforeWheel < 0_fx ||
        trail.lastStation() > longestTrail) {
        return false;
    }
    const auto next = nextLeg(group);
    return next && isWithin(headingOf(next->goal.point - march.route.back().flat()),
                            headingOf(trail.lastDirection), sharpestWheel);
}

} // namespace echelon
