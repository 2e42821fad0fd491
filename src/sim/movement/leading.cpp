#include "leading.hpp"

#include "../formation/formation.hpp"
#include "../groups/groups.hpp"
#include "ladder.hpp"
#include "trail_laying.hpp"
#include "wayfinding.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

/// Between him and the front rank.
constexpr Fixed gap = 2_fx;

std::vector<UnitIndex> followersOf(const SimState& state, const UnitGroup& group)
{
    std::vector<UnitIndex> followers;
    for (const UnitHandle member : state.groups.followersOf(group.handle)) {
        if (member != group.leader.unit) {
            followers.push_back(state.units.indexOf(member));
        }
    }
    return followers;
}

Fixed wantedAnchor(const March& march)
{
    return march.trails.front().end() - march.lead - gap;
}

void halt(SimState& state, UnitGroup& group)
{
    dropMarch(group);
    group.orders.front().facing.reset();
    for (const UnitHandle member : state.groups.followersOf(group.handle)) {
        const UnitIndex unit = state.units.indexOf(member);
        stop(state.units, unit);
        state.units.assignments[unit].standsFirm = state.isHeldByAvatar(group);
    }
}

/// A short, straight start in the way that he walks, if his men can get onto that; otherwise the way to him.
std::vector<Vec3> startOfTrail(SimState& state, RouteFinder& finder, const Roster& roster, const Order& order)
{
    constexpr Fixed wallGap = 0.3_fx;
    const NavLayer& layer = state.layerFor(roster.team, roster.body);
    const Vec3 middle = startingPoint(state, layer, roster, order);
    const Vec3 leader = atHeight(order.goal.point, order.goal.height.value());
    const Vec2 behind = leader.flat() - directionOf(*order.facing) * gap;
    const Fixed near = 8_fx + Fixed::fromInt(2 * integerRoot(std::ssize(roster.soldiers)));
    const auto height = heightAfterWalk(layer, leader, behind, wallGap);
    if (height && isWithin(behind - middle.flat(), near) &&
        canWalk(layer, middle, atHeight(behind, *height), wallGap)) {
        return {atHeight(behind, *height), leader};
    }
    ++state.searches;
    return finder
        .find(layer,
              {middle, order.goal, static_cast<int>(roster.soldiers.size()), state.tunables.widthWeight})
        .points;
}

class Leading {
public:
    Leading(SimState& state, UnitGroup& group)
        : state_(state), units_(state.units), group_(group), order_(group.orders.front()),
          leader_(state.units.position(group.leader.unit)), followers_(followersOf(state, group))
    {
    }

    void run()
    {
        const std::optional<Angle> walked = takeFootprint();
        if (followers_.empty() || state_.isHeldByAvatar(group_) || group_.planTicket != 0) {
            return;
        }
        if (!group_.march) {
            setOutIfHeHasLeft(walked);
            return;
        }
        if (walked) {
            followFootprint(*walked);
        }
        if (group_.march) {
            keepUp(*group_.march);
        }
    }

private:
    /// Notes each metre that he walks on firm ground, in the order's goal, and returns which way it went.
    std::optional<Angle> takeFootprint()
    {
        const NavLayer& layer = state_.layerFor(group_.team);
        const Place* place = layer.placeUnder(blockAt(leader_));
        const Vec2 step = leader_.flat() - order_.goal.point;
        if (place == nullptr || leader_.y.floor() - place->y > 2 || isWithin(step, 0.9_fx)) {
            return std::nullopt;
        }
        order_.goal = {leader_.flat(), Fixed::fromInt(place->y)};
        return headingOf(step);
    }

    void setOutIfHeHasLeft(std::optional<Angle> walked)
    {
        const bool isCalled = std::exchange(order_.gathers, false);
        if (!walked && !isCalled) {
            return;
        }
        const UnitIndex nearest = std::ranges::min(followers_, {}, [&](UnitIndex unit) {
            return squared(units_.positions.flat(unit) - leader_.flat());
        });
        const Vec2 away = leader_.flat() - units_.positions.flat(nearest);
        if (!isWithin(away, gap) && (isCalled || dot(directionOf(*walked), away) > 0_fx)) {
            order_.facing = isCalled ? headingOf(away) : *walked;
            requestPlan(state_, group_.handle);
        }
    }

    void followFootprint(Angle walked)
    {
        constexpr int longestTrail = 2000;
        March& march = *group_.march;
        Trail& trail = march.trails.front();
        const NavLayer& layer = state_.layerFor(group_.team, march.body);
        const bool areCloseBehind = wantedAnchor(march) - march.anchor < 8_fx;
        if (areCloseBehind && !isWithin(walked, headingOf(trail.lastDirection), Angle::fromDegrees(115))) {
            halt(state_, group_);
            return;
        }
        const Vec3 last = trail.stations.back().position;
        const auto place = placeFor(layer, order_.goal);
        if (!place || layer.componentAt(*place) != layer.componentAt(blockAt(last))) {
            return; // They cannot go where he is, and wait at the end of what they could.
        }
        order_.facing = walked;
        const Vec3 footprint = standingPoint(layer, *place, order_.goal.point);
        if (trail.lastStation() > longestTrail || !extendTrail(layer, trail, footprint, march.halfWidth)) {
            requestPlan(state_, group_.handle);
            return;
        }
        march.route = {footprint};
        group_.facing = trail.stationAt(march.anchor).course;
    }

    void keepUp(March& march)
    {
        Fixed slowest = 1000_fx;
        for (const UnitIndex unit : followers_) {
            slowest = std::min(slowest, state_.typeOf(unit).speed);
        }
        const Fixed fastest = slowest * (state_.tunables.hurry + 1_fx) / (2 * ticksPerSecond);
        march.pace = march.speed = std::clamp((wantedAnchor(march) - march.anchor) / 8, 0_fx, fastest);
        march.anchor += march.speed;
        for (const UnitIndex unit : followers_) {
            const SoldierState& soldier = units_.states[unit];
            if (march.speed < standingPace) {
                restIfInPlace(march, unit);
            } else if (!soldier.isEnRoute() && canReach(state_, unit, march.route.back())) {
                units_.states[unit].on(Cue::SetsOff);
                units_.assignments[unit].hindrance = Hindrance::None;
                units_.assignments[unit].mustLook = true;
            }
            if (soldier.isEnRoute()) {
                units_.posts[unit] = march.route.back();
            }
        }
    }

    void restIfInPlace(const March& march, UnitIndex unit)
    {
        Assignment& assignment = units_.assignments[unit];

        const Trail& trail = march.trails[assignment.trail];
        const Vec2 slot = march.leaderSlot + assignment.slot.offset();
        const Fixed slotAlong = march.anchor - slot.z;
        const Vec2 lane = trail.lanePoint(std::max(assignment.along, slotAlong), slot.x);
        // In a tunnel there are more men than places, and each stops behind the one in front.
        const bool isQueued =
            assignment.headway.ticksStalled > 0 &&
            (trail.stationAt(slotAlong).isSqueezed() || assignment.headway.rung >= Rung::Squeezes);
        if (units_.states[unit].is(Activity::Marching) &&
            (isQueued || isWithin(lane - units_.positions.flat(unit), 0.15_fx))) {
            stop(units_, unit);
            assignment.postFacing = trail.stationAt(assignment.along).course;
        }
    }

    SimState& state_;
    Units& units_;
    UnitGroup& group_;
    Order& order_;
    Vec3 leader_;
    std::vector<UnitIndex> followers_;
};

} // namespace

void keepAvatarsInCommand(SimState& state)
{
    const auto isLead = [](const Order& order) { return order.kind == OrderKind::Lead; };
    std::optional<Reorganisation> reorganisation;
    for (UnitGroup& group : state.groups.all()) {
        const bool isLed = state.avatarIn(group.leader.unit) != nullptr &&
                           std::ranges::none_of(group.orders, &Order::isCalled);
        if (isLed ? !group.orders.empty() && isLead(group.orders.front())
                  : std::ranges::none_of(group.orders, isLead)) {
            continue;
        }
        std::erase_if(group.orders, isLead);
        if (isLed) {
            group.orders.insert(
                group.orders.begin(),
                Order::to(OrderKind::Lead, Destination::at(state.units.position(group.leader.unit))));
            group.isOnItsOwn = static_cast<bool>(group.parent);
        }
        for (const UnitHandle member : state.groups.followersOf(group.handle)) {
            release(state, state.units.indexOf(member));
        }
        (reorganisation ? *reorganisation : reorganisation.emplace(state)).touch(group.handle);
    }
    if (reorganisation) {
        reorganisation->finish();
    }
}

int planFollowing(SimState& state, RouteFinder& finder, UnitGroup& group)
{
    const Order& order = group.orders.front();
    const std::vector<UnitIndex> followers = followersOf(state, group);
    if (!order.facing || followers.empty()) {
        halt(state, group);
        return 1;
    }
    const Roster roster = Roster::ofGroup(state, group.handle);
    const std::vector<Vec3> route = startOfTrail(state, finder, roster, order);
    const Vec2 heading =
        route.size() > 1 ? normalised(route[1].flat() - route[0].flat()) : directionOf(*order.facing);
    const Layout layout = drawUp(roster, dealingDirection(roster, group.facing, heading), {});

    // With a waypoint that is never passed, nobody leaves the trail for a post.
    March& march = group.march.emplace(March{.body = roster.body,
                                             .route = {route.back()},
                                             .halfWidth = layout.halfWidth(),
                                             .lead = -layout.low.z,
                                             .waypoint = 0_fx});
    const NavLayer& layer = state.layerFor(roster.team, roster.body);
    march.trails.push_back(layTrail({layer, layer}, route, march.halfWidth, heading));
    march.anchor = std::min(0_fx, wantedAnchor(march));
    group.facing = headingOf(heading);
    group.state.on(GroupCue::FollowsLeader);
    for (std::size_t i = 0; i < roster.soldiers.size(); ++i) {
        const UnitIndex unit = roster.soldiers[i].unit;
        state.units.assignments[unit].slot = Slot::at(layout.offsets[i]);
        state.units.posts[unit] = route.back();
        joinMarch(state, unit, march);
    }
    return static_cast<int>(roster.soldiers.size()) + march.trails.front().lastStation();
}

void advanceLead(SimState& state, UnitGroup& group)
{
    Leading(state, group).run();
}

} // namespace echelon
