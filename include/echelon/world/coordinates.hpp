// A block is one metre, y is up, and block (x, y, z) fills [x, x + 1) on each axis. Coordinates go negative,
// so chunk and cell come from floor division, which a shift and a mask give.
#pragma once

#include "echelon/base/archive.hpp"

#include <algorithm>
#include <array>

namespace echelon {

inline constexpr int chunkBits = 5;
inline constexpr int chunkSize = 1 << chunkBits;

/// A file may name no block further than this from the origin, along any axis.
inline constexpr int furthestBlock = 16000;

struct BlockPos {
    int x = 0;
    int y = 0;
    int z = 0;

    friend constexpr auto operator<=>(BlockPos, BlockPos) = default;
    friend constexpr BlockPos operator+(BlockPos a, BlockPos b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr BlockPos operator-(BlockPos a, BlockPos b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr BlockPos operator*(BlockPos a, int b) { return {a.x * b, a.y * b, a.z * b}; }

    void traverse(Archive& archive)
    {
        archive.field("x", x, -furthestBlock, furthestBlock);
        archive.field("y", y, -furthestBlock, furthestBlock);
        archive.field("z", z, -furthestBlock, furthestBlock);
    }
};

/// From a block to its neighbour across each face.
inline constexpr std::array<BlockPos, 6> faceSteps{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

/// Counted in chunks, not blocks.
struct ChunkPos {
    int x = 0;
    int y = 0;
    int z = 0;

    friend constexpr auto operator<=>(ChunkPos, ChunkPos) = default;
};

constexpr ChunkPos chunkOf(BlockPos block)
{
    return {block.x >> chunkBits, block.y >> chunkBits, block.z >> chunkBits};
}

/// Where a block lies within its chunk.
constexpr BlockPos cellOf(BlockPos block)
{
    return {block.x & (chunkSize - 1), block.y & (chunkSize - 1), block.z & (chunkSize - 1)};
}

constexpr BlockPos cornerOf(ChunkPos chunk)
{
    return {chunk.x * chunkSize, chunk.y * chunkSize, chunk.z * chunkSize};
}

constexpr BlockPos blockAt(Vec3 point)
{
    return {point.x.floor(), point.y.floor(), point.z.floor()};
}

/// The middle of a block's bottom face: where a unit stands in it.
constexpr Vec3 footOf(BlockPos block)
{
    return {Fixed::fromInt(block.x) + 0.5_fx, Fixed::fromInt(block.y), Fixed::fromInt(block.z) + 0.5_fx};
}

/// The blocks from `low` to `high`, both included.
struct BlockBox {
    BlockPos low;
    BlockPos high;

    static constexpr BlockBox between(BlockPos a, BlockPos b)
    {
        return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
                {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
    }

    static constexpr BlockBox of(ChunkPos chunk)
    {
        return {cornerOf(chunk), cornerOf(chunk) + BlockPos{chunkSize - 1, chunkSize - 1, chunkSize - 1}};
    }

    constexpr BlockPos size() const { return high - low + BlockPos{1, 1, 1}; }
    constexpr bool isEmpty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
    constexpr bool coversColumn(int x, int z) const
    {
        return x >= low.x && x <= high.x && z >= low.z && z <= high.z;
    }
    constexpr bool contains(BlockPos p) const
    {
        return coversColumn(p.x, p.z) && p.y >= low.y && p.y <= high.y;
    }
    constexpr BlockBox grownBy(int n) const { return {low - BlockPos{n, n, n}, high + BlockPos{n, n, n}}; }

    constexpr BlockBox clippedTo(const BlockBox& other) const
    {
        return {
            {std::max(low.x, other.low.x), std::max(low.y, other.low.y), std::max(low.z, other.low.z)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y), std::min(high.z, other.high.z)}};
    }

    constexpr BlockBox joinedTo(const BlockBox& other) const
    {
        return {
            {std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y), std::max(high.z, other.high.z)}};
    }
    constexpr BlockPos middle() const
    {
        return {(low.x + high.x) >> 1, (low.y + high.y) >> 1, (low.z + high.z) >> 1};
    }
    constexpr bool overlaps(const BlockBox& other) const { return !clippedTo(other).isEmpty(); }
    friend constexpr bool operator==(const BlockBox&, const BlockBox&) = default;

    void traverse(Archive& archive)
    {
        archive.field("low", low);
        archive.field("high", high);
    }
};

template <class Visit>
void forBlocksIn(const BlockBox& box, Visit visit)
{
    for (int z = box.low.z; z <= box.high.z; ++z) {
        for (int x = box.low.x; x <= box.high.x; ++x) {
            for (int y = box.low.y; y <= box.high.y; ++y) {
                visit(BlockPos{x, y, z});
            }
        }
    }
}

} // namespace echelon
