#pragma once

#include "echelon/world/world.hpp"

namespace echelon {

/// Where a kind of block is in a chunk and a layer of its neighbours all round, as bits for each column.
struct BlockMask {
    static constexpr int side = chunkSize + 2;
    static constexpr std::size_t columnCount = std::size_t{side} * side;

    static constexpr int columnAt(int x, int z) { return (z + 1) * side + x + 1; }

    std::array<std::uint64_t, columnCount> tall{}; ///< Bit 0 is below the chunk.
    std::array<std::uint32_t, columnCount>
        level{}; ///< Only the chunk's own height, which is quicker to scan.
};

struct ChunkMasks {
    BlockMask solid;
    BlockMask water; ///< Stale unless there is any.
    bool hasWater = false;
    /// A bit for the blocks just under the ceiling, if it is at this chunk's height. Only then is `uncut`
    /// read.
    std::uint32_t cutLevel = 0;
    BlockMask uncut; ///< Solid, with the blocks that the ceiling hides.

    /// Blocks from `ceiling` up count as air.
    void read(const World& world, ChunkPos chunk, int ceiling);
};

using RowOfColumns = std::array<std::uint32_t, chunkSize>;

/// A bit for each column that has any of these bits.
std::uint32_t columnsWith(const RowOfColumns& row, std::uint32_t bits);

} // namespace echelon
