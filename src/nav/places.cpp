#include "stages.hpp"

#include <cassert>

namespace echelon {
namespace {

/// Takes the places of one column, from the top down.
class ColumnWriter {
public:
    ColumnWriter(Tile& tile, int column) : tile_(tile), column_(static_cast<std::uint8_t>(column)) {}

    void add(int y, int headroom)
    {
        const Place place{.y = static_cast<std::int16_t>(y),
                          .column = column_,
                          .headroom = static_cast<std::uint8_t>(headroom)};
        if (!tile_.places[column_].exists()) {
            tile_.places[column_] = place;
            last_ = column_;
            return;
        }
        tile_.places.push_back(place);
        last_ = tile_.places[last_].below = static_cast<PlaceIndex>(tile_.places.size() - 1);
    }

private:
    Tile& tile_;
    std::uint8_t column_;
    PlaceIndex last_ = 0;
};

/// `blocks` runs up from `floor`.
void scanColumn(std::span<const Material> blocks, int floor, int bodyHeight, ColumnWriter& places)
{
    constexpr int wadingDepth = 1; ///< Blocks of water.
    const auto isWater = [&](int i) { return i < std::ssize(blocks) && blocks[i] == Material::Water; };
    int headroom = Place::openSky;
    for (int i = static_cast<int>(blocks.size()) - 1; i >= 0; --i) {
        if (!isSolid(blocks[i])) {
            headroom = std::min(headroom + 1, Place::openSky);
            continue;
        }
        if (headroom >= bodyHeight && givesFooting(blocks[i]) && !isWater(i + 1 + wadingDepth)) {
            places.add(floor + i + 1, headroom);
        }
        headroom = 0;
    }
}

} // namespace

void findPlaces(Tile& tile, const World& world, std::span<const BlockBox> obstacles, int bodyHeight)
{
    const BlockBox& bounds = world.bounds();
    const BlockBox area{{tile.x, bounds.low.y, tile.z},
                        {tile.x + tileSize - 1, bounds.high.y, tile.z + tileSize - 1}};
    std::vector<BlockBox> inTile;
    for (const BlockBox& obstacle : obstacles) {
        if (obstacle.overlaps(area)) {
            inTile.push_back(obstacle.clippedTo(area));
        }
    }

    assert(bounds.size().y <= World::maxHeight);
    std::array<Material, World::maxHeight> storage{};
    const auto blocks = std::span(storage).first(bounds.size().y);
    tile.places.assign(tileColumns, {});
    for (int column = 0; column < tileColumns; ++column) {
        const BlockPos bottom{tile.x + column % tileSize, bounds.low.y, tile.z + column / tileSize};
        world.readColumn(bottom, blocks);
        for (const BlockBox& obstacle : inTile) {
            if (obstacle.coversColumn(bottom.x, bottom.z)) {
                std::ranges::fill(blocks.subspan(obstacle.low.y - bottom.y, obstacle.size().y),
                                  Material::Crag);
            }
        }
        ColumnWriter writer(tile, column);
        scanColumn(blocks, bottom.y, bodyHeight, writer);
    }
}

void findWidePlaces(Tile& tile, const Tile& thinner)
{
    tile.places.assign(tileColumns, {});
    for (int column = 0; column < tileColumns; ++column) {
        ColumnWriter writer(tile, column);
        for (const Place* place = &thinner.places[column];; place = &thinner.places[place->below]) {
            if (place->links == Place::allLinks) {
                writer.add(place->y, place->headroom);
            }
            if (place->below == 0) {
                break;
            }
        }
    }
}

} // namespace echelon
