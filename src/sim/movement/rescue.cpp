#include "rescue.hpp"

#include "../groups/groups.hpp"
#include "ladder.hpp"
#include "trail_laying.hpp"
#include "wayfinding.hpp"

namespace echelon {
namespace {

constexpr int workOfALook = 4;

void follow(SimState& state, UnitIndex unit, const Route& detour)
{
    state.units.detours[unit].assign(detour.points.rbegin(),
                                     detour.points.rend() - (detour.points.size() > 1 ? 1 : 0));
    state.units.states[unit].on(Cue::FindsWay);
}

Route findDetour(const SimState& state, RouteFinder& finder, UnitIndex unit, Vec3 to)
{
    constexpr int workOfSettingOut = 12; ///< A short search spends most of its time in its two ends.
    Route detour = finder.find(state.layerOf(unit), {state.units.positions[unit], Destination::at(to)});
    detour.work += workOfSettingOut;
    return detour;
}

int giveDetour(SimState& state, RouteFinder& finder, UnitIndex unit, Vec3 to)
{
    const Route detour = findDetour(state, finder, unit, to);
    follow(state, unit, detour);
    return detour.work;
}

void noteLostAgain(Headway& headway)
{
    headway.timesLost = static_cast<std::uint8_t>(std::min(mostWaysBack, headway.timesLost + 1));
}

int findWayToPost(SimState& state, RouteFinder& finder, UnitIndex unit)
{
    const int work = giveDetour(state, finder, unit, state.units.posts[unit]);
    state.units.posts[unit] = state.units.detours[unit].front(); // A new wall may have come too near it.
    return work;
}

int findWayAlongTrail(SimState& state, RouteFinder& finder, UnitIndex unit, const March& march)
{
    constexpr int stationsAhead = 12;
    Assignment& assignment = state.units.assignments[unit];
    const Trail& trail = march.trails[assignment.trail];
    // It leads beyond the furthest that he has been, and is a new route to judge his progress by, unless that
    // is where the last one led.
    Headway& headway = assignment.headway;
    const Fixed furthest = std::max(assignment.along, -headway.leastLeft);
    const int station =
        std::clamp(std::max(furthest.floor() + stationsAhead, assignment.isInFile ? assignment.station : 0),
                   0, trail.lastStation());
    if (assignment.along == Fixed::fromInt(station)) {
        noteLostAgain(headway);
    } else {
        headway.leastLeft = Headway::unmeasured;
    }
    assignment.station = station;
    assignment.along = Fixed::fromInt(station);
    assignment.fileUntil = trail.end(); // His lane has failed him once too often.
    return giveDetour(state, finder, unit, trail.stations[station].position);
}

int layRescueTrail(SimState& state, RouteFinder& finder, UnitIndex unit, March& march)
{
    ++state.rescues;
    const NavLayer& layer = state.layerFor(state.units.profiles[unit].team, march.body);
    const Vec3 start = footOf(blockAt(state.units.positions[unit]));
    // All who share it must fit, and so it keeps to the ground of the largest if it can.
    const bool suitsAll = layer.componentAt(blockAt(start)) == layer.componentAt(blockAt(march.route.back()));
    const NavLayer& own = suitsAll ? layer : state.layerOf(unit);
    const Route route = finder.find(own, {start, Destination::at(march.route.back())});
    march.trails.push_back(
        layTrail({own, own}, route.points, march.halfWidth, march.trails.front().lastDirection));
    takeTrail(state, unit, march, march.trails.size() - 1, 0);
    return route.work + march.trails.back().lastStation() / stationsPerWork;
}

/// Along a ragged wall he may not see even the trail that was laid for the man beside him.
int shareOrLayRescueTrail(SimState& state, RouteFinder& finder, UnitIndex unit, March& march)
{
    constexpr Fixed beside = 12_fx; ///< Metres.
    const std::size_t latest = march.trails.size() - 1;
    const Trail& trail = march.trails[latest];
    const Vec3 start = trail.stations.front().position;
    if (latest == 0 || !state.layerOf(unit).body().fitsWhere(trail.body) ||
        !isWithin(start.flat() - state.units.positions.flat(unit), beside)) {
        return layRescueTrail(state, finder, unit, march);
    }
    const Route detour = findDetour(state, finder, unit, start);
    if (!detour.reached || detour.length() > beside * 3 / 2) {
        return detour.work + layRescueTrail(state, finder, unit, march);
    }
    takeTrail(state, unit, march, latest, 0);
    state.units.states[unit].on(Cue::LosesWay); // He has a trail now, but cannot see it yet.
    follow(state, unit, detour);
    return detour.work;
}

} // namespace

int rescue(SimState& state, RouteFinder& finder, UnitIndex unit)
{
    constexpr std::size_t mostTrails = 256;
    Units& units = state.units;
    Assignment& assignment = units.assignments[unit];
    const bool isEnRoute = units.states[unit].isEnRoute();
    if (!canReach(state, unit, units.posts[unit])) {
        if (isEnRoute && !state.groups[assignment.commander].state.is(Phase::Following)) {
            // The ground has changed. A new plan finds how near he can get, and the ranks close over his
            // place.
            replanMarch(state, assignment.commander);
        } else {
            leaveBehind(units, unit, Hindrance::NoWay);
        }
        return 1;
    }
    if (!isEnRoute && ++assignment.headway.timesLost > mostWaysBack) {
        // Others keep pushing him off it, so there is no room for him there.
        leaveBehind(units, unit, Hindrance::Blocked);
        return 1;
    }
    if (isEnRoute && assignment.hasLeftTrail) {
        noteLostAgain(assignment.headway);
    }
    if (!isEnRoute || assignment.hasLeftTrail) {
        return findWayToPost(state, finder, unit);
    }

    March& march = *state.groups[assignment.commander].march;
    Headway& headway = assignment.headway;
    if (headway.rung >= Rung::Searches || headway.timesLost >= mostTrailsTried) {
        return findWayAlongTrail(state, finder, unit, march);
    }
    const std::uint16_t before = assignment.trail;
    int work = workOfALook * static_cast<int>(march.trails.size());
    if (!findTrail(state, unit, march)) {
        work += march.trails.size() < mostTrails ? shareOrLayRescueTrail(state, finder, unit, march)
                                                 : findWayAlongTrail(state, finder, unit, march);
    }
    if (assignment.trail != before) {
        ++headway.timesLost;
    }
    return work;
}

} // namespace echelon
