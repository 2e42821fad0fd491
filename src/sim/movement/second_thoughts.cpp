#include "second_thoughts.hpp"

#include "../groups/groups.hpp"
#include "passes.hpp"

namespace echelon {
namespace {

bool goesThrough(const Route& route, const Trail& trail, const Pass& pass)
{
    const Vec2 mouth = trail.stations[pass.entrance].position.flat();
    return std::ranges::adjacent_find(route.points, [&](Vec3 from, Vec3 to) {
               return isWithin(nearestOnSegment(mouth, from.flat(), to.flat()) - mouth, pass.width + 1_fx);
           }) != route.points.end();
}

} // namespace

int thinkAgain(SimState& state, RouteFinder& finder, Bookings& bookings, UnitGroup& group)
{
    constexpr unsigned ticksBetweenThoughts = 15 * ticksPerSecond;
    constexpr unsigned ticksBetweenLeaders = 53; ///< So that each sees what the last has chosen.
    constexpr int shortQueue = 2;                ///< Groups.
    if (!group.state.is(Phase::WaitingTurn) ||
        (state.tick + state.groups.indexOf(group.handle) * ticksBetweenLeaders) % ticksBetweenThoughts != 0) {
        return 0;
    }
    const March& march = *group.march;
    const Trail& trail = march.trails.front();
    const auto pass = std::ranges::max_element(march.passes, {}, &Pass::groupsAhead);
    if (pass == march.passes.end() || pass->groupsAhead <= shortQueue || march.isFallingIn) {
        return 0;
    }
    const Vec3 from = trail.stationAt(march.anchor).position;
    const Vec3 to = march.route.back();
    const Route route =
        finder.find(state.layerFor(group.team, march.body),
                    {from, Destination::at(to), march.strength, state.tunables.widthWeight,
                     bookings.journeyOf(group.team, march.strength, march.pace, from.flat(), to.flat())});
    const Fixed further = route.length() - (trail.end() - march.anchor);
    const std::int64_t ticksSaved =
        std::int64_t{pass->groupsAhead - shortQueue} * ticksToFile(march, *pass, march.strength);
    if (route.reached && !goesThrough(route, trail, *pass) && further.raw < ticksSaved * march.pace.raw) {
        replanMarch(state, group.handle);
    }
    return route.work;
}

} // namespace echelon
