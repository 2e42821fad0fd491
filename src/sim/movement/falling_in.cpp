#include "falling_in.hpp"

#include "ladder.hpp"
#include "wayfinding.hpp"

namespace echelon {
namespace {

class FallingIn {
public:
    FallingIn(SimState& state, UnitGroup& group)
        : state_(state), units_(state.units), group_(group), march_(*group.march), goal_(march_.route.back())
    {
        for (const GroupHandle handle : state.groups.columnOf(group.handle)) {
            for (const UnitHandle member : state.groups[handle].members) {
                const UnitIndex unit = units_.indexOf(member);
                if (const Posting posting = units_.assignments[unit].posting; posting != Posting::Settled) {
                    (posting == Posting::Pencilled ? pencilled_ : displaced_).push_back(unit);
                }
            }
        }
    }

    int run(int budget)
    {
        constexpr int menListedPerWork = 200;
        int work = march_.strength / menListedPerWork;
        if (!pencilled_.empty()) {
            return work + confirmSpots(budget);
        }
        if (!displaced_.empty()) {
            work += findSpareGround(budget);
        }
        march_.isFallingIn = !displaced_.empty();
        return work;
    }

private:
    void settle(UnitIndex unit, Vec3 post)
    {
        units_.posts[unit] = post;
        units_.assignments[unit].posting = Posting::Settled;
        if (!units_.states[unit].is(Activity::Marching) && units_.states[unit].isEnRoute()) {
            joinMarch(state_, unit, march_);
        }
    }

    int confirmSpots(int budget)
    {
        constexpr int menPerWork = 3;
        const std::span men =
            std::span(pencilled_).first(std::min<std::size_t>(pencilled_.size(), budget * menPerWork));
        TakenGround taken;
        const Fixed reach = march_.halfWidth + march_.lead + march_.rear;
        forPostsNear(units_, goal_.flat(), reach, [&](UnitIndex other) {
            const Assignment& his = units_.assignments[other];
            const bool isInTheRanks = his.commander == group_.handle && his.hindrance == Hindrance::None;
            if (!isInTheRanks && !units_.states[other].isBuilding() &&
                !units_.states[other].is(Activity::Waiting)) {
                taken.take(units_.posts[other], state_.typeOf(other).radius);
            }
        });
        const NavLayer& layer = state_.layerFor(group_.team, march_.body);
        const Component component = layer.componentAt(blockAt(goal_));
        for (const UnitIndex unit : men) {
            const Vec3 spot = units_.posts[unit];
            auto place = placeFor(layer, Destination::at(spot));
            place = place ? place : placeFor(layer, {spot.flat()});
            const auto post = place && layer.componentAt(*place) == component
                                  ? std::optional(standingPoint(layer, *place, spot.flat()))
                                  : std::nullopt;
            // One who would have to stand aside from his spot might tread on a neighbour who has yet to come.
            if (post && post->flat() == spot.flat() && taken.isFree(*post, state_.typeOf(unit).radius)) {
                settle(unit, *post);
            } else {
                units_.assignments[unit].posting = Posting::Displaced;
            }
        }
        return static_cast<int>(men.size()) / menPerWork;
    }

    int findSpareGround(int budget)
    {
        constexpr std::size_t menInACompany = 100;
        constexpr int displacedOneIn = 10; ///< With more, the formation has lost its shape.
        march_.hasStrayPosts =
            march_.hasStrayPosts || std::ssize(displaced_) * displacedOneIn > march_.strength;
        const Vec2 forward = directionOf(group_.facing);
        CoarseAllotment allotment(
            state_, blockAt(goal_), state_.alliances.of(group_.team),
            [&](UnitIndex unit) { return units_.assignments[unit].posting != Posting::Settled; }, forward);
        int work = 0;
        do {
            const std::size_t left = displaced_.size() - std::min(displaced_.size(), menInACompany);
            work += postCompany(std::span(displaced_).subspan(left), allotment, forward);
            displaced_.resize(left);
        } while (!displaced_.empty() && work + allotment.work() < budget);
        return work + allotment.work();
    }

    int postCompany(std::span<const UnitIndex> men, CoarseAllotment& allotment, Vec2 forward)
    {
        std::vector<UnitHandle> handles;
        std::ranges::transform(men, std::back_inserter(handles),
                               [&](UnitIndex unit) { return units_.handleAt(unit); });
        Roster roster = Roster::ofUnits(state_, handles);
        roster.top.formation = Formation::Box;
        roster.body = march_.body;
        const Layout layout = drawUp(roster, forward, {});
        const Vec2 wish = units_.posts[men.front()].flat();
        const PlotRequest request{layout.halfSize(), wish, wish, march_.body, goal_};
        const auto centre = allotment.share({&request, 1}).front();
        TakenGround taken;
        Posts posts;
        if (centre) {
            taken.takePosts(state_, centre->flat(), reachOf(layout) * 2, roster.sortedUnits());
            posts = choosePosts(state_, roster, layout, *centre, forward, taken);
        }
        for (std::size_t i = 0; i < posts.points.size(); ++i) {
            settle(roster.soldiers[i].unit, posts.points[i]);
        }
        for (const UnitIndex unit : men) {
            if (std::exchange(units_.assignments[unit].posting, Posting::Settled) != Posting::Settled &&
                units_.states[unit].isOnHisFeet()) {
                leaveBehind(units_, unit, Hindrance::Blocked);
            }
        }
        return posts.work + static_cast<int>(men.size() + units_.size() / postsScannedPerWork);
    }

    SimState& state_;
    Units& units_;
    UnitGroup& group_;
    March& march_;
    Vec3 goal_;
    std::vector<UnitIndex> pencilled_;
    std::vector<UnitIndex> displaced_;
};

} // namespace

void pencilIn(SimState& state, March& march, const Roster& roster, const Layout& layout, Angle facing)
{
    const Vec3 goal = march.route.back();
    const Vec2 forward = directionOf(facing);
    for (std::size_t i = 0; i < roster.soldiers.size(); ++i) {
        const UnitIndex unit = roster.soldiers[i].unit;
        state.units.posts[unit] = atHeight(goal.flat() + turnedTo(layout.offsets[i], forward), goal.y);
        state.units.assignments[unit].postFacing = facing;
        state.units.assignments[unit].posting = Posting::Pencilled;
    }
    march.isFallingIn = true;
}

int fallIn(SimState& state, UnitGroup& group, int budget)
{
    return FallingIn(state, group).run(budget);
}

} // namespace echelon
