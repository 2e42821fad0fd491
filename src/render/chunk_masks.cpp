#include "chunk_masks.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace echelon {
namespace {

/// A bit for each block of a chunk's column that is of this material.
std::uint64_t bitsOf(const Material* column, Material material)
{
#if defined(__SSE2__) && !defined(ECHELON_PORTABLE)
    const auto sixteen = [&](const Material* first) -> std::uint64_t {
        return _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(first)),
                                                _mm_set1_epi8(static_cast<char>(material))));
    };
    return sixteen(column) | sixteen(column + 16) << 16;
#else
    std::uint64_t bits = 0;
    for (int y = 0; y < chunkSize; ++y) {
        bits |= std::uint64_t{column[y] == material ? 1U : 0U} << y;
    }
    return bits;
#endif
}

/// The cells along one axis that lie in the chunk itself, or in its neighbour on one side.
std::pair<int, int> stretchIn(int aside)
{
    return aside == 0 ? std::pair{0, chunkSize}
                      : (aside < 0 ? std::pair{-1, 0} : std::pair{chunkSize, chunkSize + 1});
}

} // namespace

void ChunkMasks::read(const World& world, ChunkPos chunk, int ceiling)
{
    const int shown = std::clamp(ceiling, -1024, 1024) - cornerOf(chunk).y + 1;
    const std::uint64_t underCeiling = (std::uint64_t{1} << std::clamp(shown, 0, side)) - 1;
    std::uint64_t anyWater = 0;
    for (int stack = 0; stack < 9; ++stack) {
        const ChunkPos middle{chunk.x + stack % 3 - 1, chunk.y, chunk.z + stack / 3 - 1};
        const Chunk::Columns below = world.chunkAt({middle.x, middle.y - 1, middle.z}).columns();
        const Chunk::Columns level = world.chunkAt(middle).columns();
        const Chunk::Columns above = world.chunkAt({middle.x, middle.y + 1, middle.z}).columns();
        const auto [firstX, endX] = stretchIn(stack % 3 - 1);
        const auto [firstZ, endZ] = stretchIn(stack / 3 - 1);
        for (int z = firstZ; z < endZ; ++z) {
            for (int x = firstX; x < endX; ++x) {
                const BlockPos cell = cellOf({x, 0, z});
                const Material* column = level.at(cell);
                const Material under = below.at(cell)[chunkSize - 1];
                const Material over = above.at(cell)[0];
                const auto maskOf = [&](Material material) {
                    return (under == material ? 1U : 0U) | bitsOf(column, material) << 1 |
                           std::uint64_t{over == material ? 1U : 0U} << (side - 1);
                };
                const std::uint64_t wet = maskOf(Material::Water);
                const int index = columnAt(x, z);
                uncut[index] = ~(maskOf(Material::Air) | wet);
                solid[index] = uncut[index] & underCeiling;
                water[index] = wet & underCeiling;
                anyWater |= wet;
            }
        }
    }
    hasWater = anyWater != 0;
}

} // namespace echelon
