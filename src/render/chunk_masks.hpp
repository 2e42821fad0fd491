#pragma once

#include "echelon/world/world.hpp"

namespace echelon {

/// A chunk and a layer of its neighbours all round, as a mask of bits for each column. Bit 0 is below the
/// chunk.
struct ChunkMasks {
    static constexpr int side = chunkSize + 2;
    using Columns = std::array<std::uint64_t, std::size_t{side} * side>;

    static constexpr int columnAt(int x, int z) { return (z + 1) * side + x + 1; }

    Columns solid{};
    Columns water{};
    Columns uncut{}; ///< Solid, with the blocks that the ceiling hides.
    bool hasWater = false;

    /// Blocks from `ceiling` up count as air.
    void read(const World& world, ChunkPos chunk, int ceiling);
};

} // namespace echelon
