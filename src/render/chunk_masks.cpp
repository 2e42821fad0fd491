#include "chunk_masks.hpp"

#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace echelon {
namespace {

static_assert(Material::Air < Material::Water && Material::Water < Material::Stone &&
                  static_cast<int>(Material::Stone) == 2,
              "All that comes after water is taken to be solid.");

template <bool OfWater>
std::uint64_t bitOf(Material material)
{
    return (OfWater ? material == Material::Water : material > Material::Water) ? 1 : 0;
}

/// A bit for each block of a chunk's column that is water, or else solid.
template <bool OfWater>
std::uint32_t bitsOf(const Material* column)
{
#if defined(__SSE2__) && !defined(ECHELON_PORTABLE)
    const auto sixteen = [&](const Material* first) -> std::uint32_t {
        const __m128i blocks = _mm_loadu_si128(reinterpret_cast<const __m128i*>(first));
        const __m128i water = _mm_set1_epi8(static_cast<char>(Material::Water));
        return _mm_movemask_epi8(OfWater ? _mm_cmpeq_epi8(blocks, water) : _mm_cmpgt_epi8(blocks, water));
    };
    return sixteen(column) | sixteen(column + 16) << 16;
#else
    std::uint64_t bits = 0;
    for (int y = 0; y < chunkSize; ++y) {
        bits |= bitOf<OfWater>(column[y]) << y;
    }
    return static_cast<std::uint32_t>(bits);
#endif
}

/// The cells along one axis that lie in the chunk itself, or in its neighbour on one side.
std::pair<int, int> stretchIn(int aside)
{
    return aside == 0 ? std::pair{0, chunkSize}
                      : (aside < 0 ? std::pair{-1, 0} : std::pair{chunkSize, chunkSize + 1});
}

template <bool OfWater>
void readMask(const World& world, ChunkPos chunk, BlockMask& mask)
{
    for (int stack = 0; stack < 9; ++stack) {
        const ChunkPos middle{chunk.x + stack % 3 - 1, chunk.y, chunk.z + stack / 3 - 1};
        const Chunk::Columns below = world.chunkAt({middle.x, middle.y - 1, middle.z}).columns();
        const Chunk::Columns level = world.chunkAt(middle).columns();
        const Chunk::Columns above = world.chunkAt({middle.x, middle.y + 1, middle.z}).columns();
        const auto [firstX, endX] = stretchIn(stack % 3 - 1);
        const auto [firstZ, endZ] = stretchIn(stack / 3 - 1);
        for (int z = firstZ; z < endZ; ++z) {
            BlockPos cell = cellOf({firstX, 0, z});
            for (int index = BlockMask::columnAt(firstX, z); index < BlockMask::columnAt(endX, z);
                 ++index, ++cell.x) {
                const std::uint32_t bits = bitsOf<OfWater>(level.at(cell));
                mask.level[index] = bits;
                mask.tall[index] = ((bitOf<OfWater>(above.at(cell)[0]) << chunkSize) + bits) * 2 +
                                   bitOf<OfWater>(below.at(cell)[chunkSize - 1]);
            }
        }
    }
}

bool holdsWater(const Chunk& chunk)
{
    const std::span stored = chunk.columns().stored;
    return std::memchr(stored.data(), static_cast<int>(Material::Water), stored.size_bytes()) != nullptr;
}

void keepLowest(BlockMask& mask, int tallBits)
{
    const std::uint64_t kept = (std::uint64_t{1} << tallBits) - 1;
    for (std::size_t column = 0; column < BlockMask::columnCount; ++column) {
        mask.tall[column] &= kept;
        mask.level[column] &= static_cast<std::uint32_t>(kept >> 1);
    }
}

} // namespace

void ChunkMasks::read(const World& world, ChunkPos chunk, int ceiling)
{
    readMask<false>(world, chunk, solid);
    hasWater = holdsWater(world.chunkAt(chunk));
    if (hasWater) {
        readMask<true>(world, chunk, water);
    }
    const int shown = std::clamp(ceiling, -1024, 1024) - cornerOf(chunk).y;
    cutLevel = shown > 0 && shown <= chunkSize ? 1U << (shown - 1) : 0;
    if (cutLevel != 0) {
        uncut = solid;
        keepLowest(solid, shown + 1);
        keepLowest(water, shown + 1);
    }
}

std::uint32_t columnsWith(const RowOfColumns& row, std::uint32_t bits)
{
#if defined(__SSE2__) && !defined(ECHELON_PORTABLE)
    const auto four = [&](int first) {
        return _mm_and_si128(_mm_loadu_si128(reinterpret_cast<const __m128i*>(&row[first])),
                             _mm_set1_epi32(static_cast<int>(bits)));
    };
    const auto sixteen = [&](int first) -> std::uint32_t {
        // Packing saturates, so nothing but 0 becomes 0.
        const __m128i bytes = _mm_packs_epi16(_mm_packs_epi32(four(first), four(first + 4)),
                                              _mm_packs_epi32(four(first + 8), four(first + 12)));
        return _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128()));
    };
    return ~(sixteen(0) | sixteen(16) << 16);
#else
    std::uint32_t columns = 0;
    for (int x = 0; x < chunkSize; ++x) {
        columns |= ((row[x] & bits) != 0 ? 1U : 0U) << x;
    }
    return columns;
#endif
}

} // namespace echelon
