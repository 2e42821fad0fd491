#include "echelon/nav/route_finder.hpp"

#include "gate_search.hpp"
#include "smoothing.hpp"
#include "tile_search.hpp"
#include "trace.hpp"

#include <cassert>

namespace echelon {
namespace {

/// Whether the straight line is the answer: nothing in the way, and no less room on it than at its ends.
bool isPlainWalk(const NavLayer& layer, Vec3 from, Vec3 to, int wantedClearance)
{
    assert(layer.placeAt(blockAt(from)) != nullptr && layer.placeAt(blockAt(to)) != nullptr);
    const int needed = std::min<int>(
        {wantedClearance, layer.placeAt(blockAt(from))->clearance, layer.placeAt(blockAt(to))->clearance});
    if (needed < wantedClearance && !isWithin(to.flat() - from.flat(), Fixed::fromInt(tileSize))) {
        return false;
    }
    int least = maxClearance;
    const auto height =
        LineTrace(layer, from, to.flat(), routeWallGap).run(std::max(needed, 1), [&](int clearance) {
            least = std::min(least, clearance);
        });
    return height == to.y && least >= needed;
}

/// The timetable is coarse, and finds short waits even among groups that march side by side. They are no
/// reason to leave the straight line.
bool isHardlyHeldUp(const Journey& journey, Vec2 from, Vec2 to)
{
    constexpr Fixed shortWait = 4_fx; ///< Seconds,
    constexpr int walkDivisor = 6;    ///< and one part in this many of the walk.
    return journey.waitOn(from, to, 0_fx) <= shortWait + journey.timeAfter(length(to - from)) / walkDivisor;
}

/// Fills in the places between the gates: all for a group, and for one man those where he would turn.
void listPlaces(const NavLayer& layer, BlockPos start, BlockPos goal, std::span<const Entry> entries,
                int wantedClearance, std::vector<BlockPos>& out)
{
    const auto indexIn = [&](const Tile& tile, BlockPos block) {
        return static_cast<int>(layer.placeAt(block) - tile.places.data());
    };
    const Tile* tile = &layer.tile(layer.tileIndexAt(start.x, start.z));
    int place = indexIn(*tile, start);
    for (const Entry& entry : entries) {
        const int exit = layer.twinOf(entry.tile, entry.gate);
        const int room = std::min(tile->places[place].clearance, tile->gates[exit].clearance);
        if (wantedClearance == 0) {
            descendByTurns(*tile, place, tile->gates[exit].place, tile->distancesFrom(exit), out);
        } else if (tile->isOpen && room >= wantedClearance) {
            descend(*tile, place, tile->distancesFrom(exit), out);
        } else {
            findRoomyWay(*tile, place, tile->gates[exit].place, wantedClearance, out);
        }
        tile = &layer.tile(entry.tile);
        place = tile->gates[entry.gate].place;
    }
    if (wantedClearance > 0 || entries.empty()) {
        findRoomyWay(*tile, place, indexIn(*tile, goal), wantedClearance, out);
        return;
    }
    const auto lastLeg = std::ssize(out);
    descendByTurns(*tile, indexIn(*tile, goal), place, tile->distancesFrom(entries.back().gate), out);
    std::reverse(out.begin() + lastLeg, out.end());
}

} // namespace

Fixed Route::length() const
{
    constexpr Fixed longest = 30000_fx; ///< Metres. Only a maze could make a route overflow a Fixed.
    Fixed total;
    for (std::size_t i = 1; i < points.size(); ++i) {
        total += std::min(echelon::length(points[i].flat() - points[i - 1].flat()), longest - total);
    }
    return total;
}

Route RouteFinder::find(const NavLayer& layer, const RouteRequest& request)
{
    constexpr int offLedgeClearance = 2;
    constexpr int offLedgeMetresPerClearance = 4; ///< How far a goal may move, for the clearance wanted.
    // A unit of work is about a microsecond. A group's places cost one each, being weighed for room.
    constexpr int gatesPerWork = 16;
    constexpr int timedGatesPerWork = 4;
    constexpr int turnsPerWork = 3;

    const BlockPos start = blockAt(request.from);
    const Component component = layer.componentAt(start);
    if (component < 0) {
        return {{request.from}, false, 1};
    }
    const Breadth breadth = Breadth::of(request.walkers, request.widthWeight);
    BlockPos goal = nearestPlace(layer, request.to, component).value_or(start);
    if (placeFor(layer, request.to) != goal && breadth.wanted > 1) {
        // The very nearest ground is often a ledge, and no use to a company.
        goal = nearestRoomyPlace(layer, goal, component, offLedgeClearance,
                                 offLedgeMetresPerClearance * breadth.wanted)
                   .value_or(goal);
    }
    const Vec3 end = standingPoint(layer, goal, request.to.point);

    Route route{{request.from, end}, placeFor(layer, request.to) == goal, 1};
    const Journey journey = breadth.wanted > 0 ? request.journey : Journey{};
    if (isPlainWalk(layer, request.from, end, breadth.wanted) &&
        isHardlyHeldUp(journey, request.from.flat(), end.flat())) {
        return route;
    }
    const GatePath gates = searchGates(layer, start, goal, breadth, journey, scratch_);
    places_.clear();
    listPlaces(layer, start, goal, gates.entries, breadth.wanted, places_);

    std::vector<Vec3> chain{request.from};
    chain.reserve(places_.size() + 2);
    std::ranges::transform(places_, std::back_inserter(chain), footOf);
    chain.push_back(end);
    route.points = breadth.wanted == 0 ? pullTaut(layer, chain)
                                       : straightenWithRoom(layer, chain, breadth.wanted, journey);
    route.points.erase(std::unique(route.points.begin(), route.points.end()), route.points.end());
    route.work += gates.expanded / (journey.timetable == nullptr ? gatesPerWork : timedGatesPerWork) +
                  static_cast<int>(places_.size()) / (breadth.wanted == 0 ? turnsPerWork : 1);
    return route;
}

} // namespace echelon
