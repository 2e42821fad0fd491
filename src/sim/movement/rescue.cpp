#include "rescue.hpp"

#include "trail_laying.hpp"
#include "wayfinding.hpp"

namespace echelon {

int rescue(SimState& state, RouteFinder& finder, UnitIndex unit)
{
    constexpr std::size_t mostTrails = 4096;
    March& march = *state.groups[state.units.assignments[unit].commander].march;
    if (findTrail(state, unit, march)) {
        return 4;
    }
    const Vec3 post = state.units.posts[unit];
    if (!canReach(state, unit, post) || march.trails.size() == mostTrails) {
        state.units.activities[unit] = Activity::Settling;
        return 1;
    }
    ++state.rescues;
    const NavLayer& layer = state.navigation.layer(state.typeOf(unit).body());
    const Vec3 start = footOf(blockAt(state.units.positions[unit]));
    const Route route = finder.find(
        layer,
        {start, Destination::at(canReach(state, unit, march.route.back()) ? march.route.back() : post)});
    march.trails.push_back(
        layTrail(layer, route.points, march.halfWidth, march.trails.front().lastDirection));
    takeTrail(state, unit, march, march.trails.size() - 1, 0);
    return route.work + march.trails.back().lastStation() / 4;
}

} // namespace echelon
