#include "neighbour_grid.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace echelon {
namespace {

constexpr int droppedBits = 6;
constexpr std::uint32_t lanes = 8;

} // namespace

NeighbourGrid::Packed NeighbourGrid::pack(Vec2 point)
{
    return {static_cast<std::int16_t>(point.x.raw >> droppedBits),
            static_cast<std::int16_t>(point.z.raw >> droppedBits)};
}

unsigned NeighbourGrid::nearBits(const Packed* first, Packed centre, int limit)
{
#if defined(__SSE2__) && !defined(ECHELON_PORTABLE)
    const auto four = [&](const Packed* points) {
        const __m128i apart = _mm_sub_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(points)),
                                            _mm_set1_epi32(std::bit_cast<int>(centre)));
        return _mm_movemask_ps(
            _mm_castsi128_ps(_mm_cmplt_epi32(_mm_madd_epi16(apart, apart), _mm_set1_epi32(limit))));
    };
    return four(first) | four(first + 4) << 4;
#else
    unsigned bits = 0;
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
        const std::int64_t x = static_cast<std::int16_t>(first[lane].x - centre.x);
        const std::int64_t z = static_cast<std::int16_t>(first[lane].z - centre.z);
        bits |= (static_cast<std::int32_t>(x * x + z * z) < limit ? 1U : 0U) << lane;
    }
    return bits;
#endif
}

std::size_t NeighbourGrid::findNear(Vec2 point, Fixed reach, std::span<std::uint32_t, mostFound> found) const
{
    const Packed centre = pack(point);
    const int radius = (reach.raw >> droppedBits) + 2;
    std::size_t count = 0;
    const auto search = [&](std::uint32_t begin, std::uint32_t end) {
        for (; begin < end && count + lanes <= mostFound; begin += lanes) {
            const unsigned inStretch = (1U << std::min(lanes, end - begin)) - 1;
            for (unsigned bits = nearBits(&sorted_[begin], centre, radius * radius) & inStretch; bits != 0;
                 bits &= bits - 1) {
                found[count++] = begin + std::countr_zero(bits);
            }
        }
    };
    const std::uint32_t left = cellOf(point.x - reach);
    const std::uint32_t right = cellOf(point.x + reach);
    for (int row = (point.z - reach).raw >> cellBits_; row <= (point.z + reach).raw >> cellBits_; ++row) {
        const std::uint32_t* starts = &starts_[(static_cast<std::uint32_t>(row) & mask_) << sideBits_];
        search(starts[left], starts[left <= right ? right + 1 : mask_ + 1]);
        if (left > right) {
            search(starts[0], starts[right + 1]);
        }
    }
    return count;
}

void NeighbourGrid::sort(std::span<const Vec2> points, int cellBits)
{
    constexpr int leastSideBits = 5; // No query may wrap all the way round.
    cellBits_ = cellBits;
    sideBits_ = std::max(leastSideBits, (static_cast<int>(std::bit_width(points.size())) + 2) / 2);
    mask_ = (1U << sideBits_) - 1;

    // A counting sort. Each cell's count becomes its end, and filling from the back turns that into its
    // start.
    starts_.assign((std::size_t{1} << (2 * sideBits_)) + 1, 0);
    places_.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        places_[i] = cellOf(points[i].z) << sideBits_ | cellOf(points[i].x);
        ++starts_[places_[i]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(points.size() + lanes);
    for (std::size_t i = points.size(); i-- > 0;) {
        places_[i] = --starts_[places_[i]];
        sorted_[places_[i]] = pack(points[i]);
    }
}

} // namespace echelon
