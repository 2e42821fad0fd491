#include "march_planner.hpp"

#include "../groups/groups.hpp"
#include "falling_in.hpp"
#include "filing.hpp"
#include "ladder.hpp"
#include "objective.hpp"
#include "passes.hpp"
#include "plots.hpp"
#include "toil.hpp"
#include "trail_laying.hpp"
#include "wayfinding.hpp"

namespace echelon {
namespace {

class MarchPlanner {
public:
    MarchPlanner(SimState& state, RouteFinder& finder, Bookings& bookings, UnitGroup& group)
        : state_(state), finder_(finder), bookings_(bookings), group_(group),
          roster_(Roster::ofColumn(state, group.handle)), strength_(roster_.soldiers.size())
    {
    }

    int plan()
    {
        Order order = objectiveOf(state_, group_, roster_);
        isHost_ = isHost(order);
        if (isHost_ && mayDisperse(order)) {
            return disperseAtOnce(order);
        }
        takeThoseWhoCanGo(order);
        const Route route = search(startingPoint(state_, layer(), roster_, order), order);
        March& march = group_.march.emplace();
        march.body = roster_.body;
        march.route = route.points;
        march.mayExtend = outliers_.empty() && !group_.marchesApart;
        group_.state.on(GroupCue::SetsOff);
        noteIfUnreachable(order);

        const Vec2 firstLeg =
            route.points.size() > 1 ? route.points[1].flat() - route.points[0].flat() : Vec2{};
        const bool staysPut = order.gathers || route.length() < 1_fx;
        const Vec2 heading = staysPut ? directionOf(group_.facing) : normalised(firstLeg);
        const Vec2 finalHeading = order.facing ? directionOf(*order.facing) : heading;
        Layout layout = drawUp(roster_, dealingDirection(roster_, group_.facing, heading), order.front);
        setPace(order);

        // Over a few paces there is no time to form up on the way.
        constexpr Fixed fewPaces = 2_fx; ///< Metres.
        march.keepsRanks =
            !staysPut && (route.points.size() > 2 || route.length() > reachOf(layout) + fewPaces);
        if (!march.keepsRanks) {
            layout = drawUp(roster_, dealingDirection(roster_, group_.facing, finalHeading), order.front);
            order.facing.reset();
        }
        formUp(layout, heading);
        const Vec2 arrival = march.keepsRanks ? march.trails.front().lastDirection : finalHeading;
        if (march.keepsRanks) {
            layout = layoutAtGoal(roster_, layout, arrival, order);
        }
        order.facing = order.facing.value_or(headingOf(arrival));

        if (!(mayDisperse(order) && hasToFile())) {
            givePosts(layout, *order.facing);
        }
        if (mayDisperse(order) && (hasToFile() || march.hasStrayPosts)) {
            const int work = workOf(route);
            return work + disperse(state_, group_, roster_, layout, order, march.pace, route.points.back());
        }
        bookings_.add(group_.team, march);
        return workOf(route);
    }

    int extend()
    {
        March& march = *group_.march;
        const Order order = toItsPlot(group_, *nextLeg(group_));
        isHost_ = isHost(order);
        takeThoseWhoCanGo(order);
        if (!outliers_.empty() || roster_.body != march.body) {
            march.mayExtend = false;
            return static_cast<int>(strength_);
        }
        const Route route = search(march.route.back(), order);
        march.waypoint = march.trails.front().end() - wheelingDistance(march.halfWidth) / 4;
        march.route.insert(march.route.end(), route.points.begin() + 1, route.points.end());
        layLeadersTrail(going(), march, march.trails.front().lastDirection);
        march.waypoint = std::min(*march.waypoint, march.trails.front().end());
        noteIfUnreachable(order);
        setPace(order);

        Layout layout;
        for (const Roster::Soldier& soldier : roster_.soldiers) {
            const Assignment& assignment = state_.units.assignments[soldier.unit];
            layout.offsets.push_back(march.leaderSlot + assignment.slot.offset());
            layout.high = {std::max(layout.high.x, abs(layout.offsets.back().x)),
                           std::max(layout.high.z, abs(layout.offsets.back().z))};
            if (assignment.trail != 0 || assignment.hasLeftTrail ||
                !state_.units.states[soldier.unit].is(Activity::Marching)) {
                joinMarch(state_, soldier.unit, march);
            }
        }
        const Vec2 arrival = march.trails.front().lastDirection;
        givePosts(layoutAtGoal(roster_, layout, arrival, order), order.facing.value_or(headingOf(arrival)));
        return workOf(route);
    }

private:
    const NavLayer& layer() const { return state_.layerFor(roster_.team, roster_.body); }

    /// Whether it is too many, or too wide, to be planned in one tick.
    bool isHost(const Order& order) const
    {
        constexpr std::size_t mostInACompany = 400;
        const std::size_t men = roster_.soldiers.size();
        return men > mostPlannedAtOnce || (men > mostInACompany && state_.units.size() > mostPlannedAtOnce &&
                                           reachOf(drawUp(roster_, directionOf(group_.facing), order.front)) >
                                               widestPlannedAtOnce(state_));
    }

    /// No way is wide enough for so large a tree to keep its shape on it.
    int disperseAtOnce(Order order)
    {
        const Vec2 way = order.goal.point - roster_.centre();
        order.facing = order.facing.value_or(order.gathers ? group_.facing : headingOf(way));
        const Layout layout = drawUp(
            roster_, dealingDirection(roster_, group_.facing, directionOf(*order.facing)), order.front);
        const NavLayer& onFoot = state_.layerFor(group_.team);
        const Vec3 start = groundOfColumn(state_, onFoot, roster_, order.goal);
        const Component own = onFoot.componentAt(blockAt(start));
        const auto goal = nearestPlace(onFoot, order.goal, own >= 0 ? std::optional(own) : std::nullopt);
        return disperse(state_, group_, roster_, layout, order, paceFor(order), goal ? footOf(*goal) : start);
    }

    Going going() const
    {
        if (roster_.body == BodySize{}) {
            return {layer(), layer()};
        }
        std::vector<BodySize> bodies;
        std::ranges::transform(
            roster_.soldiers, std::back_inserter(bodies),
            [&](const Roster::Soldier& soldier) { return state_.typeOf(soldier.unit).body(); });
        const auto median = bodies.begin() + std::ssize(bodies) / 2;
        std::ranges::nth_element(bodies, median);
        return {layer(), state_.layerFor(group_.team, *median)};
    }

    void takeThoseWhoCanGo(const Order& order)
    {
        Reachability sorted = sortByReach(state_, std::move(roster_), order.goal);
        roster_ = std::move(sorted.column);
        outliers_ = std::move(sorted.outliers);
    }

    Route search(Vec3 from, const Order& order)
    {
        // A patrol keeps to its beat, and over a few paces there is no other way to choose.
        constexpr Fixed shortWay = 30_fx; ///< Metres.
        const bool heedsTraffic =
            order.kind != OrderKind::Patrol && !isWithin(order.goal.point - from.flat(), shortWay);
        const int men = static_cast<int>(roster_.soldiers.size());
        ++state_.searches;
        return finder_.find(layer(), {from, order.goal, men, state_.tunables.widthWeight,
                                      heedsTraffic ? bookings_.journeyOf(group_.team, men, paceFor(order),
                                                                         from.flat(), order.goal.point)
                                                   : Journey{}});
    }

    void noteIfUnreachable(const Order& order)
    {
        constexpr Fixed worthTelling = 3_fx; ///< Metres.
        const Destination asked = order.sharedGoal.value_or(order.goal);
        const Component own = layer().componentAt(blockAt(group_.march->route.back()));
        const auto place = placeFor(layer(), asked);
        const auto nearest = own < 0 ? std::nullopt : nearestPlace(layer(), asked, own);
        group_.march->unreachedGoal.reset();
        if (nearest &&
            (nearest == place || (!place && isWithin(footOf(*nearest).flat() - asked.point, worthTelling)))) {
            return;
        }
        group_.march->unreachedGoal = asked;
        if (group_.followsParent()) {
            noteWhyItLags(asked);
        } else if (order.hasGoal() && !order.gathers && !group_.morale.isBroken &&
                   !group_.isPlacedByLeader() && order.kind != OrderKind::Patrol) {
            state_.events.push_back({Event::Kind::GoalUnreachable, group_.handle, group_.team});
        }
    }

    /// For one group of a tree that cannot get there, unless its commander cannot either and has said so.
    void noteWhyItLags(const Destination& asked)
    {
        const NavLayer& onFoot = state_.layerFor(group_.team);
        const auto place = nearestPlace(onFoot, asked);
        const auto leadsThere = [&](Vec3 from) {
            return place && onFoot.componentAt(blockAt(from)) == onFoot.componentAt(*place);
        };
        const bool isTooLarge = roster_.body != BodySize{} && leadsThere(group_.march->route.back());
        const bool isCutOff =
            !leadsThere(group_.march->route.back()) &&
            leadsThere(state_.groups[state_.groups.commanderOf(group_.handle)].plot->centre);
        for (const Roster::Soldier& soldier : roster_.soldiers) {
            // Those who only keep the catapults company could get there.
            const bool isBarred = isTooLarge && !canReach(state_, soldier.unit, footOf(*place));
            state_.units.assignments[soldier.unit].hindrance =
                isBarred ? Hindrance::TooLarge : (isCutOff ? Hindrance::NoWay : Hindrance::None);
        }
    }

    Fixed quickstepFor(const Order& order) const
    {
        return order.isFlight ? fleeingPace(state_.tunables, group_.morale.fatigue)
                              : roster_.quickstep(state_.tunables, order);
    }

    /// Metres a tick.
    Fixed paceFor(const Order& order) const
    {
        const Fixed own = (group_.matchesSpeed ? roster_.slowest : roster_.fastest) * quickstepFor(order);
        return (group_.matchesSpeed ? std::min(own, order.pace.value_or(own)) : own) / ticksPerSecond;
    }

    void setPace(const Order& order)
    {
        March& march = *group_.march;
        march.waitsForStragglers = group_.matchesSpeed && !order.isFlight;
        march.quickstep = quickstepFor(order);
        march.pace = paceFor(order);
    }

    void formUp(const Layout& layout, Vec2 heading)
    {
        March& march = *group_.march;
        march.halfWidth = layout.halfWidth();
        march.head = march.lead = -layout.low.z;
        march.rear = layout.high.z;
        march.strength = static_cast<int>(roster_.soldiers.size());
        march.leaderSlot = layout.offsets[roster_.top.leader];
        MeanPoint spacing;
        std::ranges::for_each(roster_.soldiers,
                              [&](const Roster::Soldier& soldier) { spacing.add({soldier.spacing}); });
        march.spacing = spacing.value().x;
        layLeadersTrail(going(), march, heading);
        march.anchor = march.trails.front().alongAt(march.trails.front().depthAt(march.lead) - march.lead);
        march.speed = march.pace;
        for (std::size_t i = 0; i < roster_.soldiers.size(); ++i) {
            state_.units.assignments[roster_.soldiers[i].unit].slot =
                Slot::at(layout.offsets[i] - march.leaderSlot);
            if (!isHost_) {
                joinMarch(state_, roster_.soldiers[i].unit, march);
            }
        }
    }

    bool mayDisperse(const Order& order) const
    {
        return !roster_.top.followers.empty() && order.hasGoal() && order.kind != OrderKind::Patrol &&
               !order.gathers && !walkwayFor(state_, order.goal);
    }

    /// Whether a pass would break up the blocks.
    bool hasToFile() const
    {
        constexpr int shortDelay = 5 * ticksPerSecond;
        const March& march = *group_.march;
        return march.keepsRanks && std::ranges::any_of(march.passes, [&](const Pass& pass) {
                   return pass.width < march.halfWidth * 3 / 2 &&
                          ticksToFile(march, pass, march.strength) > shortDelay;
               });
    }

    std::vector<UnitIndex> sortedUnits() const
    {
        std::vector<UnitIndex> units = roster_.sortedUnits();
        for (const Outliers& outliers : outliers_) {
            std::ranges::transform(outliers.roster.soldiers, std::back_inserter(units),
                                   &Roster::Soldier::unit);
        }
        if (!outliers_.empty()) {
            std::ranges::sort(units);
        }
        return units;
    }

    /// Then nobody will get to his post, and it need not be free.
    bool meetsEnemyFirst() const
    {
        const Order& order = state_.groups.orderOf(group_.handle);
        return order.isAttack() && !group_.manoeuvre && !group_.march->unreachedGoal &&
               state_.units.contains(order.target) && !state_.units.isBuilding(order.target);
    }

    void givePosts(const Layout& layout, Angle facing)
    {
        constexpr Fixed besideTheGoal = 4_fx; ///< Metres.
        constexpr Fixed roundATask = 0.7_fx;  ///< Metres.
        const Vec3 goal = group_.march->route.back();
        for (const GroupHandle follower : state_.groups.columnOf(group_.handle)) {
            state_.groups[follower].facing = facing;
        }
        TakenGround taken;
        const std::vector<UnitIndex> everyone =
            isHost_ && outliers_.empty() ? std::vector<UnitIndex>{} : sortedUnits();
        if (!isHost_ && !meetsEnemyFirst()) {
            taken.takePosts(state_, goal.flat(), reachOf(layout) + besideTheGoal, everyone);
        }
        for (const Task& task : group_.worksite && !group_.worksite->isForEngines
                                    ? std::span(group_.worksite->tasks)
                                    : std::span<Task>{}) {
            taken.take(footOf(task.change.block), roundATask);
        }
        if (isHost_) {
            pencilIn(state_, *group_.march, roster_, layout, facing);
        } else {
            group_.march->hasStrayPosts = post(roster_, layout, goal, facing, taken);
        }

        for (const Outliers& outliers : outliers_) {
            const NavLayer& own = state_.layerFor(outliers.roster.team, outliers.roster.body);
            const auto nearest = outliers.component < 0
                                     ? std::nullopt
                                     : nearestPlace(own, Destination::at(goal), outliers.component);
            const Vec3 near =
                nearest ? footOf(*nearest) : state_.units.positions[outliers.roster.soldiers.front().unit];
            // A catapult that stands just outside the wood is with its group, and a man beyond a wall is not.
            const bool isWithThem =
                outliers.why == Hindrance::TooLarge && isWithin(near.flat() - goal.flat(), reachOf(layout));
            for (const Roster::Soldier& soldier : outliers.roster.soldiers) {
                Assignment& assignment = state_.units.assignments[soldier.unit];
                state_.units.states[soldier.unit].on(Cue::SetsOff);
                assignment.hasLeftTrail = assignment.mustLook = true;
                assignment.hindrance = isWithThem ? Hindrance::None : outliers.why;
            }
            const Layout together = drawUp(outliers.roster, directionOf(facing), {});
            taken.takePosts(state_, near.flat(), reachOf(together) + besideTheGoal, everyone);
            post(outliers.roster, together, near, facing, taken);
        }
    }

    /// Returns whether the posts are stray.
    bool post(const Roster& roster, const Layout& layout, Vec3 goal, Angle facing, TakenGround& taken)
    {
        // There may be nowhere at all for a body so large.
        const bool hasGround = state_.layerFor(roster.team, roster.body).placeAt(blockAt(goal)) != nullptr;
        const Posts posts =
            hasGround ? choosePosts(state_, roster, layout, goal, directionOf(facing), taken) : Posts{};
        for (std::size_t i = 0; i < roster.soldiers.size(); ++i) {
            const UnitIndex unit = roster.soldiers[i].unit;
            state_.units.assignments[unit].postFacing = facing;
            if (hasGround && canReach(state_, unit, posts.points[i])) {
                state_.units.posts[unit] = posts.points[i];
                if (const auto embrasure = embrasureAt(state_, posts.points[i])) {
                    state_.units.assignments[unit].postFacing = headingOf(embrasure->outward);
                }
            } else {
                leaveBehind(state_.units, unit, Hindrance::NoWay);
            }
        }
        workOnPosts_ += posts.work;
        return posts.areStray;
    }

    int workOf(const Route& route) const
    {
        return route.work + workOnPosts_ +
               static_cast<int>(strength_ + group_.march->trails.front().stations.size() / stationsPerWork +
                                state_.units.size() / postsScannedPerWork);
    }

    SimState& state_;
    RouteFinder& finder_;
    Bookings& bookings_;
    UnitGroup& group_;
    Roster roster_;        ///< Those who take the route.
    std::size_t strength_; ///< With the outliers.
    std::vector<Outliers> outliers_;
    bool isHost_ = false;
    int workOnPosts_ = 0;
};

} // namespace

int planMarch(SimState& state, RouteFinder& finder, Bookings& bookings, UnitGroup& group)
{
    return MarchPlanner(state, finder, bookings, group).plan();
}

int extendMarch(SimState& state, RouteFinder& finder, Bookings& bookings, UnitGroup& group)
{
    return MarchPlanner(state, finder, bookings, group).extend();
}

} // namespace echelon
