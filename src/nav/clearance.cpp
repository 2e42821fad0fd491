// A flood outward from every edge, one ring of clearance at a time.
#include "stages.hpp"

#include <cassert>

namespace echelon {
namespace {

struct Visit {
    int tile = 0;
    int place = 0;
};

using Rings = std::array<std::vector<Visit>, maxClearance + 1>;

Visit neighbourOf(const NavLayer& layer, Visit from, int direction)
{
    assert(layer.tile(from.tile).places[from.place].leads(direction));
    const Tile& tile = layer.tile(from.tile);
    if (const int inside = tile.neighbour(tile.places[from.place], direction); inside >= 0) {
        return {from.tile, inside};
    }
    BlockPos block = tile.positionOf(tile.places[from.place]);
    const Place& place = layer.step(block, direction);
    const int other = layer.tileIndexAt(block.x, block.z);
    return {other, static_cast<int>(&place - layer.tile(other).places.data())};
}

/// What is known of a place before the flood: it is an edge, or it touches a tile that has not changed.
int initialClearance(const NavLayer& layer, Visit visit, std::span<const int> changed)
{
    const Place& place = layer.tile(visit.tile).places[visit.place];
    if (place.links != Place::allLinks) {
        return 0;
    }
    int clearance = maxClearance;
    const auto isOnRim = [](int offset) { return offset == 0 || offset == tileSize - 1; };
    if (changed.size() < layer.tileCount() &&
        (isOnRim(place.column % tileSize) || isOnRim(place.column / tileSize))) {
        for (int direction = 0; direction < directionCount; ++direction) {
            const Visit next = neighbourOf(layer, visit, direction);
            if (next.tile != visit.tile && !std::ranges::binary_search(changed, next.tile)) {
                clearance = std::min(clearance, layer.tile(next.tile).places[next.place].clearance + 1);
            }
        }
    }
    return clearance;
}

} // namespace

void measureClearance(NavLayer& layer, std::span<const int> changed)
{
    assert(std::ranges::is_sorted(changed));
    const auto placeOf = [&](Visit visit) -> Place& {
        return layer.tileToEdit(visit.tile).places[visit.place];
    };
    Rings rings;
    for (const int tile : changed) {
        for (Visit visit{tile, 0}; visit.place < std::ssize(layer.tile(tile).places); ++visit.place) {
            Place& place = placeOf(visit);
            place.clearance = static_cast<std::uint8_t>(initialClearance(layer, visit, changed));
            if (place.exists() && place.clearance < maxClearance) {
                rings[place.clearance].push_back(visit);
            }
        }
    }
    for (int ring = 0; ring + 1 < maxClearance; ++ring) {
        for (const Visit visit : rings[ring]) {
            const Place& place = placeOf(visit);
            for (int direction = 0; direction < directionCount && place.clearance == ring; ++direction) {
                if (!place.leads(direction)) {
                    continue;
                }
                if (const Visit next = neighbourOf(layer, visit, direction);
                    placeOf(next).clearance > ring + 1) {
                    placeOf(next).clearance = static_cast<std::uint8_t>(ring + 1);
                    rings[ring + 1].push_back(next);
                }
            }
        }
    }
}

} // namespace echelon
