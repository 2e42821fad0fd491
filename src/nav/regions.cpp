#include "stages.hpp"

namespace echelon {

void findRegions(Tile& tile)
{
    for (Place& place : tile.places) {
        place.region = unreachable;
    }
    tile.regionCount = 0;
    int links = 0;
    std::vector<int> open;
    for (int seed = 0; seed < std::ssize(tile.places); ++seed) {
        if (!tile.places[seed].exists() || tile.places[seed].region != unreachable) {
            continue;
        }
        const auto region = static_cast<std::uint16_t>(tile.regionCount++);
        tile.places[seed].region = region;
        for (open.push_back(seed); !open.empty();) {
            const Place& place = tile.places[open.back()];
            open.pop_back();
            for (int side = 0; side < sideCount; ++side) {
                const int next = tile.neighbour(place, side);
                links += next >= 0 ? 1 : 0;
                if (next >= 0 && tile.places[next].region == unreachable) {
                    tile.places[next].region = region;
                    open.push_back(next);
                }
            }
        }
    }
    constexpr int linksWhenOpen = sideCount * tileSize * (tileSize - 1);
    tile.isOpen = tile.places.size() == tileColumns && links == linksWhenOpen;
}

} // namespace echelon
