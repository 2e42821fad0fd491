#include "echelon/nav/nav_layer.hpp"

#include "echelon/base/workers.hpp"
#include "echelon/world/world.hpp"

namespace echelon {

NavLayer::NavLayer(const BlockBox& bounds, BodySize body)
    : body_(body), floor_(bounds.low.y), firstTileX_(bounds.low.x >> tileBits),
      firstTileZ_(bounds.low.z >> tileBits), tilesAcross_((bounds.high.x >> tileBits) - firstTileX_ + 1),
      tilesDown_((bounds.high.z >> tileBits) - firstTileZ_ + 1),
      tiles_(std::size_t{tilesAcross_} * tilesDown_)
{
    surfaces_.edit().resize(std::size_t{surfacesInARow()} * tilesDown_ * tileSize);
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        tiles_[i].edit().x = (firstTileX_ + static_cast<int>(i % tilesAcross_)) * tileSize;
        tiles_[i].edit().z = (firstTileZ_ + static_cast<int>(i / tilesAcross_)) * tileSize;
    }
}

void NavLayer::noteSurfaces(std::span<const int> tiles, const World& world, const Workers& workers)
{
    constexpr std::size_t tilesAtATime = 32;
    const auto across = static_cast<int>(surfacesInARow());
    std::vector<Surface>& surfaces = surfaces_.edit();
    workers.forEach(tiles.size(), tilesAtATime, [&](std::size_t i) {
        const Tile& tile = *tiles_[tiles[i]];
        Surface* corner =
            &surfaces[(tile.z - firstTileZ_ * tileSize) * across + tile.x - firstTileX_ * tileSize];
        for (int column = 0; column < tileColumns; ++column) {
            const Place& place = tile.places[column];
            Surface& surface = corner[column / tileSize * across + column % tileSize] = {};
            if (place.exists() && place.below == 0) {
                const BlockPos feet = tile.positionOf(place);
                surface = {static_cast<std::uint8_t>(place.y - floor_), place.links,
                           static_cast<std::uint8_t>(place.clearance & 0xfU), true,
                           place.headroom == Place::openSky && world.at(feet) == Material::Air &&
                               !isMasonry(world.at(feet - BlockPos{0, 1, 0}))};
            }
        }
    });
}

void NavLayer::shareTiles(std::span<const int> tiles, const NavLayer& other)
{
    for (const int tile : tiles) {
        if (tiles_[tile] == other.tiles_[tile]) {
            tiles_[tile] = other.tiles_[tile];
        }
    }
}

const Place* NavLayer::placeUnder(BlockPos block) const
{
    const Place* place = topPlace(block.x, block.z);
    while (place != nullptr && place->y > block.y) {
        place = place->below == 0 ? nullptr : &tiles_[tileIndexAt(block.x, block.z)]->places[place->below];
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
