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

} // namespace echelon
