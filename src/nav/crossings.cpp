#include "stages.hpp"
#include "tile_search.hpp"

namespace echelon {

void measureCrossings(Tile& tile)
{
    const std::size_t placeCount = tile.places.size();
    tile.distances.resize(tile.gates.size() * placeCount);
    tile.crossings.clear();
    for (std::size_t i = 0; i < tile.gates.size(); ++i) {
        const Gate& from = tile.gates[i];
        const auto distances = std::span(tile.distances).subspan(i * placeCount, placeCount);
        measureDistances(tile, from.place, distances);
        const bool mayNarrow = !tile.isOpen && from.clearance > 0;
        const auto widths = mayNarrow ? measureWidestWays(tile, from.place) : std::vector<std::uint8_t>{};
        for (const Gate& to : tile.gates) {
            const std::uint8_t atEnds = std::min(from.clearance, to.clearance);
            tile.crossings.push_back(
                {distances[to.place], mayNarrow ? std::min(atEnds, widths[to.place]) : atEnds});
        }
    }
}

} // namespace echelon
