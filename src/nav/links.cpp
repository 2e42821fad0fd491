#include "stages.hpp"

namespace echelon {

void linkSides(Tile& tile, const NavLayer& layer)
{
    for (Place& place : tile.places) {
        unsigned links = 0;
        for (int side = 0; side < sideCount && place.exists(); ++side) {
            const Place* next =
                layer.placeNear(tile.positionOf(place) + BlockPos{stepX[side], 0, stepZ[side]});
            if (next == nullptr) {
                continue;
            }
            // Stepping up or down needs room over the lower place too.
            const int ceiling = std::min(place.y + place.headroom, next->y + next->headroom);
            if (ceiling - std::max(place.y, next->y) >= layer.body().height) {
                links |= 1U << side;
            }
        }
        place.links = static_cast<std::uint8_t>(links);
    }
}

std::vector<std::uint8_t> withDiagonals(const Tile& tile, const NavLayer& layer)
{
    std::vector<std::uint8_t> links;
    links.reserve(tile.places.size());
    for (const Place& place : tile.places) {
        std::array<BlockPos, sideCount> beside{};
        std::array<const Place*, sideCount> neighbours{};
        for (int side = 0; side < sideCount; ++side) {
            beside[side] = tile.positionOf(place);
            neighbours[side] = place.leads(side) ? &layer.step(beside[side], side) : nullptr;
        }
        // A diagonal is open when both ways round its corner lead to the same place: no corner is ever cut.
        unsigned found = place.links;
        for (int first = 0; first < sideCount; ++first) {
            const int second = nextSide(first);
            if (place.leads(first) && place.leads(second) && neighbours[first]->leads(second) &&
                neighbours[second]->leads(first)) {
                BlockPos oneWay = beside[first];
                BlockPos otherWay = beside[second];
                if (oneWay.y == otherWay.y || &layer.step(oneWay, second) == &layer.step(otherWay, first)) {
                    found |= 1U << (sideCount + first);
                }
            }
        }
        links.push_back(static_cast<std::uint8_t>(found));
    }
    return links;
}

} // namespace echelon
