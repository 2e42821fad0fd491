#include "echelon/nav/tile_flood.hpp"

namespace echelon {

TileFlood::TileFlood(const NavLayer& layer, BlockPos origin)
    : layer_(layer), origin_(origin), latest_(layer.tileCount(), -1)
{
    if (const Place* place = layer.placeAt(origin)) {
        reach(layer.tileIndexAt(origin.x, origin.z), place->region, 0);
    }
}

bool TileFlood::leadsStraightTo(BlockPos place)
{
    constexpr int crossingsToSpare = 4; ///< And half as many again as in the open.
    const int inTheOpen = std::abs((place.x >> tileBits) - (origin_.x >> tileBits)) +
                          std::abs((place.z >> tileBits) - (origin_.z >> tileBits));
    const int most = inTheOpen + inTheOpen / 2 + crossingsToSpare;
    const int tile = layer_.tileIndexAt(place.x, place.z);
    const int region = layer_.placeAt(place)->region;
    while (find(tile, region) == nullptr && spreadFrom_ < reached_.size() &&
           reached_[spreadFrom_].crossings < most) {
        const Region from = reached_[spreadFrom_++];
        const std::vector<Gate>& gates = layer_.tile(from.tile).gates;
        for (int gate = 0; gate < std::ssize(gates); ++gate) {
            if (gates[gate].region == from.region) {
                const int beside = layer_.tileBeside(from.tile, gates[gate].side);
                reach(beside, layer_.tile(beside).gates[layer_.twinOf(from.tile, gate)].region,
                      from.crossings + 1);
            }
        }
    }
    const Region* found = find(tile, region);
    return found != nullptr && found->crossings <= most;
}

const TileFlood::Region* TileFlood::find(int tile, int region) const
{
    int index = latest_[tile];
    while (index >= 0 && reached_[index].region != region) {
        index = reached_[index].earlier;
    }
    return index < 0 ? nullptr : &reached_[index];
}

void TileFlood::reach(int tile, int region, int crossings)
{
    if (find(tile, region) == nullptr) {
        reached_.push_back({tile, region, crossings, latest_[tile]});
        latest_[tile] = static_cast<int>(reached_.size()) - 1;
    }
}

} // namespace echelon
