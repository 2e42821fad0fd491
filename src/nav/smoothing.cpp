#include "smoothing.hpp"

#include "tile_search.hpp"
#include "trace.hpp"

#include "echelon/nav/walk.hpp"

#include <cassert>

namespace echelon {
namespace {

/// Keeps the points from which `joins(from, to)` reaches furthest, found by doubling and then halving.
template <class Joins>
std::vector<Vec3> keepCorners(std::span<const Vec3> chain, std::size_t firstStride, Joins joins)
{
    assert(!chain.empty());
    const std::size_t last = chain.size() - 1;
    std::vector<Vec3> corners{chain.front()};
    for (std::size_t from = 0; from < last;) {
        std::size_t good = from + 1;
        std::size_t bad = last + 1;
        for (std::size_t stride = firstStride; good + 1 < bad; stride *= 2) {
            const std::size_t probe = bad > last ? std::min(from + stride, last) : (good + bad) / 2;
            (joins(from, probe) ? good : bad) = probe;
        }
        corners.push_back(chain[good]);
        from = good;
    }
    return corners;
}

/// Slides `corner` along its leg toward `anchor` for as long as `other` still sees it.
Vec3 slideCorner(const NavLayer& layer, Vec3 anchor, Vec3 corner, Vec3 other)
{
    constexpr Fixed bisectionTolerance = 2_fx; ///< Metres.
    Vec3 good = corner;
    for (Vec2 bad = anchor.flat(); !isWithin(good.flat() - bad, bisectionTolerance);) {
        const Vec2 probe = mix(good.flat(), bad, 0.5_fx);
        if (const auto height = heightAfterWalk(layer, other, probe, routeWallGap)) {
            good = atHeight(probe, *height);
        } else {
            bad = probe;
        }
    }
    // Seen from the other end it may be on another level than the leg.
    const bool isOnLeg = good == corner || layer.surfaceAt(good.x.floor(), good.z.floor()).isOnlyPlace ||
                         canWalk(layer, anchor, good, routeWallGap);
    return isOnLeg ? good : corner;
}

/// Sums up how cramped a way is, from the clearances along it.
struct Cramp {
    int wanted = 0;
    Cost cost = 0;
    int narrowest = maxClearance; ///< Only dips count, not starting or ending beside a wall.
    int widest = 0;
    int dip = maxClearance;

    void add(int clearance)
    {
        clearance = std::min(clearance, wanted);
        cost += crampCost(clearance, wanted);
        if (clearance > dip) {
            narrowest = std::min(narrowest, dip);
        } else if (clearance < widest) {
            dip = clearance;
        }
        widest = std::max(widest, clearance);
    }
};

Cost costOf(Fixed distance)
{
    return (distance * straightCost).round();
}

} // namespace

std::vector<Vec3> pullTaut(const NavLayer& layer, std::span<const Vec3> chain)
{
    constexpr std::size_t firstStride = 6; ///< Turns.
    std::vector<Vec3> points = keepCorners(chain, firstStride, [&](std::size_t from, std::size_t to) {
        return canWalk(layer, chain[from], chain[to], routeWallGap);
    });
    for (std::size_t i = points.size() - 1; i >= 2; --i) {
        if (canWalk(layer, points[i - 2], points[i], routeWallGap)) {
            points.erase(points.begin() + static_cast<std::ptrdiff_t>(i) - 1);
        } else {
            points[i - 1] = slideCorner(layer, points[i - 2], points[i - 1], points[i]);
        }
    }
    return points;
}

std::vector<Vec3> straightenWithRoom(const NavLayer& layer, std::span<const Vec3> chain, int wantedClearance,
                                     const Journey& journey)
{
    // A straight leg may be narrower by this much clearance, and dearer by one part in this many.
    constexpr int clearanceSlack = 1;
    constexpr int costSlackDivisor = 32;
    constexpr Fixed waitSlack = 2_fx; ///< Seconds.
    const auto arrival = [&](std::size_t from, std::size_t to, Fixed departure) {
        const Vec2 start = chain[from].flat();
        const Vec2 end = chain[to].flat();
        return journey.timeAfter(length(end - start), departure + journey.waitOn(start, end, departure));
    };
    std::vector<Fixed> arrivals(chain.size());
    for (std::size_t i = 1; i < chain.size() && journey.timetable != nullptr; ++i) {
        arrivals[i] = arrival(i - 1, i, arrivals[i - 1]);
    }
    const auto isAsRoomy = [&](std::size_t from, std::size_t to) {
        if (journey.timetable != nullptr && arrival(from, to, arrivals[from]) > arrivals[to] + waitSlack) {
            return false;
        }
        const Vec2 leg = chain[to].flat() - chain[from].flat();
        Cramp straight{wantedClearance};
        const auto height = LineTrace(layer, chain[from], chain[to].flat(), routeWallGap)
                                .run(wantedClearance, [&](int clearance) { straight.add(clearance); });
        if (height != chain[to].y || straight.cost == 0) {
            return height == chain[to].y;
        }
        Cramp winding{wantedClearance};
        for (std::size_t i = from; i <= to; ++i) {
            winding.add(layer.placeAt(blockAt(chain[i]))->clearance);
            winding.cost += i == from ? 0 : costOf(length(chain[i].flat() - chain[i - 1].flat()));
        }
        // The trace steps along the axes, so on a slant it has counted more places than the chain would.
        const int across = abs(leg.x).ceil();
        const int along = abs(leg.z).ceil();
        const Cost cramp = straight.cost * std::max(across, along) / std::max(1, across + along);
        return straight.narrowest >= std::min(winding.narrowest, wantedClearance) - clearanceSlack &&
               costOf(length(leg)) + cramp <= winding.cost + winding.cost / costSlackDivisor;
    };
    if (chain.size() > 2 && isAsRoomy(0, chain.size() - 1)) {
        return {chain.front(), chain.back()};
    }
    constexpr std::size_t firstStride = 16; ///< Places.
    return keepCorners(chain, firstStride, isAsRoomy);
}

} // namespace echelon
