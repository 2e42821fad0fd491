// Each unbroken opening in a border gets a gate at its roomiest point, for groups, and one beside each wall
// that bounds it, for the lone soldier whose shortest way hugs the corner.
#include "stages.hpp"

#include <cassert>

namespace echelon {
namespace {

/// Two linked places on either side of a border.
struct Doorstep {
    BlockPos near;
    BlockPos far;
    int clearance = 0;
};

using Opening = std::vector<Doorstep>;

bool continues(const NavLayer& layer, Doorstep previous, const Doorstep& next, int along)
{
    if (!layer.placeAt(previous.near)->leads(along) || !layer.placeAt(previous.far)->leads(along)) {
        return false;
    }
    layer.step(previous.near, along);
    layer.step(previous.far, along);
    return previous.near == next.near && previous.far == next.far;
}

/// Both tiles of a border ask from the same side of it, so they get the same list.
std::vector<Opening> findOpenings(const NavLayer& layer, const Tile& tile, int side)
{
    assert(side == 0 || side == 1);
    const int along = 1 - side;
    std::vector<Opening> openings;
    for (int offset = 0; offset < tileSize; ++offset) {
        const int column = side == 0 ? offset * tileSize + tileSize - 1 : tileColumns - tileSize + offset;
        for (const Place* place = &tile.places[column]; place != nullptr;
             place = place->below == 0 ? nullptr : &tile.places[place->below]) {
            if (!place->leads(side)) {
                continue;
            }
            Doorstep doorstep{tile.positionOf(*place), tile.positionOf(*place)};
            doorstep.clearance = std::min(place->clearance, layer.step(doorstep.far, side).clearance);
            const auto opening = std::ranges::find_if(openings, [&](const Opening& known) {
                return continues(layer, known.back(), doorstep, along);
            });
            if (opening == openings.end()) {
                openings.push_back({doorstep});
            } else {
                opening->push_back(doorstep);
            }
        }
    }
    return openings;
}

std::vector<Doorstep> chooseGates(const Opening& opening)
{
    constexpr int leastApart = 4;    ///< Columns between two gates.
    constexpr int openClearance = 4; ///< An end with this much has no wall beside it to hug.
    assert(!opening.empty());
    const int last = static_cast<int>(opening.size()) - 1;
    const auto merit = [&](int i) { return opening[i].clearance * 2 * tileSize - std::abs(2 * i - last); };
    int best = 0;
    for (int i = 1; i <= last; ++i) {
        best = merit(i) > merit(best) ? i : best;
    }
    std::vector<Doorstep> chosen{opening[best]};
    for (const int end : {0, last}) {
        if (std::abs(end - best) >= leastApart && opening[end].clearance < openClearance) {
            chosen.push_back(opening[end]);
        }
    }
    return chosen;
}

} // namespace

void placeGates(Tile& tile, const NavLayer& layer)
{
    tile.gates.clear();
    for (int side = 0; side < sideCount; ++side) {
        tile.firstGateOnSide[side] = static_cast<int>(tile.gates.size());
        const int beside =
            layer.tileIndexAt(tile.x + stepX[side] * tileSize, tile.z + stepZ[side] * tileSize);
        if (beside < 0) {
            continue;
        }
        const bool isNear = side < 2;
        for (const Opening& opening : findOpenings(layer, isNear ? tile : layer.tile(beside), side % 2)) {
            for (const Doorstep& doorstep : chooseGates(opening)) {
                const Place& place = *layer.placeAt(isNear ? doorstep.near : doorstep.far);
                tile.gates.push_back({.place = static_cast<PlaceIndex>(&place - tile.places.data()),
                                      .region = place.region,
                                      .side = static_cast<std::uint8_t>(side),
                                      .column = place.column,
                                      .clearance = static_cast<std::uint8_t>(doorstep.clearance)});
            }
        }
    }
}

} // namespace echelon
