#include "echelon/nav/nav_layer.hpp"

#include <numeric>

namespace echelon {

NavLayer::NavLayer(const BlockBox& bounds, BodySize body)
    : body_(body), firstTileX_(bounds.low.x >> tileBits), firstTileZ_(bounds.low.z >> tileBits),
      tilesAcross_((bounds.high.x >> tileBits) - firstTileX_ + 1),
      tilesDown_((bounds.high.z >> tileBits) - firstTileZ_ + 1),
      tiles_(std::size_t{tilesAcross_} * tilesDown_)
{
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        tiles_[i].x = (firstTileX_ + static_cast<int>(i % tilesAcross_)) * tileSize;
        tiles_[i].z = (firstTileZ_ + static_cast<int>(i / tilesAcross_)) * tileSize;
    }
}

const Place* NavLayer::placeUnder(BlockPos block) const
{
    const Place* place = topPlace(block.x, block.z);
    while (place != nullptr && place->y > block.y) {
        place = place->below == 0 ? nullptr : &tiles_[tileIndexAt(block.x, block.z)].places[place->below];
    }
    return place;
}

Component NavLayer::componentAt(BlockPos block) const
{
    const Place* place = placeAt(block);
    return place == nullptr ? -1 : componentOf(tileIndexAt(block.x, block.z), place->region);
}

std::vector<int> NavLayer::tilesIn(const BlockBox& box) const
{
    std::vector<int> found;
    for (int z = box.low.z >> tileBits; z <= box.high.z >> tileBits; ++z) {
        for (int x = box.low.x >> tileBits; x <= box.high.x >> tileBits; ++x) {
            if (const int tile = tileIndexAt(x * tileSize, z * tileSize); tile >= 0) {
                found.push_back(tile);
            }
        }
    }
    return found;
}

void NavLayer::joinTiles()
{
    firstGate_.assign(1, 0);
    firstRegion_.assign(1, 0);
    for (const Tile& tile : tiles_) {
        firstGate_.push_back(firstGate_.back() + static_cast<int>(tile.gates.size()));
        firstRegion_.push_back(firstRegion_.back() + tile.regionCount);
    }

    // Union-find in which the lower number always wins, so that one last pass flattens every chain.
    components_.resize(firstRegion_.back());
    std::iota(components_.begin(), components_.end(), 0);
    const auto rootOf = [&](int tile, int gate) {
        int region = firstRegion_[tile] + tiles_[tile].gates[gate].region;
        while (components_[region] != region) {
            region = components_[region] = components_[components_[region]];
        }
        return region;
    };
    for (int tile = 0; tile < std::ssize(tiles_); ++tile) {
        for (int gate = 0; gate < tiles_[tile].firstGateOnSide[2]; ++gate) { // Two sides cover every border.
            const int here = rootOf(tile, gate);
            const int there = rootOf(tileBeside(tile, tiles_[tile].gates[gate].side), twinOf(tile, gate));
            components_[std::max(here, there)] = std::min(here, there);
        }
    }
    for (Component& component : components_) {
        component = components_[component];
    }
}

} // namespace echelon
