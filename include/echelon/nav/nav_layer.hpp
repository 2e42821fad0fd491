#pragma once

#include "echelon/base/copy_on_write.hpp"
#include "echelon/nav/tile.hpp"

namespace echelon {

class Workers;
class World;

/// The room that a body needs, in whole blocks.
struct BodySize {
    int margin = 0; ///< Free columns on each side of its own.
    int height = 2;

    static BodySize of(Fixed radius, Fixed height)
    {
        return {(radius - 0.5_fx).ceil(), std::max(2, height.ceil())};
    }
    constexpr bool fitsWhere(BodySize other) const
    {
        return margin <= other.margin && height <= other.height;
    }
    friend constexpr auto operator<=>(BodySize, BodySize) = default;
};

/// What nearly every step and look needs of a column, in so few bytes that a battlefield stays in the cache.
/// It is of the topmost place.
struct alignas(4) Surface {
    std::uint8_t level = 0; ///< Blocks above the world's floor.
    std::uint8_t links = 0;
    std::uint8_t clearance : 4 = 0;
    bool isOnlyPlace : 1 = false; ///< Otherwise there are several or none, and the rest means nothing.
    bool isBare : 1 = false;      ///< It is also dry, under open sky, and not on masonry.

    friend bool operator==(const Surface&, const Surface&) = default;
};

/// Places that can reach each other share one of these. The numbers mean nothing else.
using Component = int;

/// Where bodies of one size can stand and walk. A wide body's layer simply lacks the places that are too near
/// a wall, so everything that reads a layer can treat the body as no wider than a block.
class NavLayer {
public:
    NavLayer(const BlockBox& bounds, BodySize body);

    BodySize body() const { return body_; }
    std::size_t tileCount() const { return tiles_.size(); }
    const Tile& tile(int index) const { return *tiles_[index]; }
    Tile& tileToEdit(int index) { return tiles_[index].edit(); }

    /// Calls `visit(block, place, component)` for each place in the columns of an area.
    template <class Visit>
    void forPlacesIn(const BlockBox& area, Visit visit) const
    {
        for (const int index : tilesIn(area)) {
            for (const Place& place : tiles_[index]->places) {
                if (const BlockPos block = tiles_[index]->positionOf(place);
                    place.exists() && area.coversColumn(block.x, block.z)) {
                    visit(block, place, componentOf(index, place.region));
                }
            }
        }
    }

    /// -1 outside the world.
    int tileIndexAt(int x, int z) const
    {
        const unsigned column = (x >> tileBits) - firstTileX_;
        const unsigned row = (z >> tileBits) - firstTileZ_;
        return column < tilesAcross_ && row < tilesDown_ ? static_cast<int>(row * tilesAcross_ + column) : -1;
    }

    /// The tile must have a neighbour on that side, as it does if it has a gate there.
    int tileBeside(int tile, int side) const
    {
        return tile + stepZ[side] * static_cast<int>(tilesAcross_) + stepX[side];
    }

    static int columnAt(int x, int z) { return (z & (tileSize - 1)) * tileSize + (x & (tileSize - 1)); }

    /// The place in this block's column that is within a step of its height.
    const Place* placeNear(BlockPos block) const
    {
        const int tile = tileIndexAt(block.x, block.z);
        return tile < 0 ? nullptr : tiles_[tile]->placeNear(columnAt(block.x, block.z), block.y);
    }

    /// The place whose feet are in exactly this block.
    const Place* placeAt(BlockPos block) const
    {
        const Place* place = placeNear(block);
        return place != nullptr && place->y == block.y ? place : nullptr;
    }

    const Place* topPlace(int x, int z) const
    {
        const int tile = tileIndexAt(x, z);
        const Place* place = tile < 0 ? nullptr : &tiles_[tile]->places[columnAt(x, z)];
        return place != nullptr && place->exists() ? place : nullptr;
    }

    /// One of nothing outside the world.
    const Surface& surfaceAt(int x, int z) const
    {
        static constexpr Surface nothing{};
        const unsigned column = x - firstTileX_ * tileSize;
        const unsigned row = z - firstTileZ_ * tileSize;
        return column < tilesAcross_ * tileSize && row < tilesDown_ * tileSize
                   ? (*surfaces_)[row * surfacesInARow() + column]
                   : nothing;
    }
    int heightOf(Surface surface) const { return floor_ + surface.level; }
    /// Whether this block is in the open air, over bare ground.
    bool isOverBareGround(BlockPos block) const
    {
        const Surface surface = surfaceAt(block.x, block.z);
        return surface.isBare && block.y >= heightOf(surface);
    }
    /// Call when the places of these tiles have their links and clearance.
    void noteSurfaces(std::span<const int> tiles, const World& world, const Workers& workers);
    /// Lets go of those of these tiles that another layer has too. Away from walls that is nearly all.
    void shareTiles(std::span<const int> tiles, const NavLayer& other);

    /// The highest place in this block's column that is not above it.
    const Place* placeUnder(BlockPos block) const;

    /// Follows a link of the place at `block`, and moves `block` along. The link must exist.
    const Place& step(BlockPos& block, int direction) const
    {
        if (direction >= sideCount) {
            step(block, direction - sideCount);
            direction = nextSide(direction - sideCount);
        }
        block.x += stepX[direction];
        block.z += stepZ[direction];
        const Place& place = *placeNear(block);
        block.y = place.y;
        return place;
    }

    /// -1 where nobody can stand.
    Component componentAt(BlockPos block) const;
    Component componentOf(int tile, int region) const { return numbers_[tile].components[region]; }

    /// Gates are numbered across the whole layer, for the searches' arrays. The numbers depend on past edits,
    /// so no result may depend on them.
    int gateCount() const { return gateCount_; }
    int gateNumber(int tile, int gate) const { return numbers_[tile].firstGate + gate; }

    /// The index, within the tile beside, of the gate that faces this one.
    int twinOf(int tile, int gate) const
    {
        const int side = tiles_[tile]->gates[gate].side;
        return tiles_[tileBeside(tile, side)]->firstGateOnSide[oppositeSide(side)] + gate -
               tiles_[tile]->firstGateOnSide[side];
    }

    /// The tiles that hold any column of the box.
    std::vector<int> tilesIn(const BlockBox& box) const;

    /// Which of the gates that lead out of some tiles can be reached from which, within those tiles.
    using Passages = std::vector<int>;
    Passages passagesThrough(std::span<const int> tiles) const;
    /// Numbers the gates and components of tiles that have changed. Only if the passages through them are not
    /// as they were `before` does it look at the others.
    void joinTiles(std::span<const int> changed, const Passages& before);

    /// Whether they are the same but for their numbering.
    friend bool operator==(const NavLayer& a, const NavLayer& b);

private:
    struct Numbers {
        int firstGate = 0;
        int roomForGates = 0;
        std::vector<Component> components; ///< By region.
    };

    /// An odd number of tiles. With a power of two, all of a column would compete for one set of the cache.
    unsigned surfacesInARow() const { return (tilesAcross_ | 1U) * tileSize; }

    BodySize body_;
    int floor_;
    int firstTileX_;
    int firstTileZ_;
    unsigned tilesAcross_;
    unsigned tilesDown_;
    std::vector<CopyOnWrite<Tile>> tiles_; ///< So that a copy for a faction or a player's view costs little.
    CopyOnWrite<std::vector<Surface>> surfaces_; ///< Row by row.
    std::vector<Numbers> numbers_;               ///< By tile.
    int gateCount_ = 0;
    Component nextComponent_ = 0;
};

} // namespace echelon
