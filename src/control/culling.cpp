// Nearly every unit is either well inside the volume or well outside it, which his position at the last tick
// is enough to show. So a quick pass sorts them eight at a time, and only those near a plane get the exact
// test.
#include "echelon/control/culling.hpp"

#include <bit>

#ifdef ECHELON_HAS_VECTOR_CODE
#include <immintrin.h>
#endif

namespace echelon {
namespace {

constexpr UnitIndex lanes = 8;

struct Sorting {
    UnitIndex* inside;
    UnitIndex* doubtful;
};

void sortPortably(const Units& units, const Volume& volume, float margin, UnitIndex first, Sorting& out)
{
    for (UnitIndex unit = first; unit < units.size(); ++unit) {
        const glm::vec3 base = toGlm(units.positions[unit]);
        float baseDepth = std::numeric_limits<float>::max();
        float bestDepth = baseDepth;
        for (const glm::vec4& plane : volume.planes) {
            const float depth = plane.x * base.x + plane.y * base.y + plane.z * base.z + plane.w;
            baseDepth = std::min(baseDepth, depth);
            bestDepth = std::min(bestDepth, depth + std::max(plane.y, 0.0F) * units.heights[unit].toFloat());
        }
        *out.inside = *out.doubtful = unit;
        out.inside += baseDepth > margin ? 1 : 0;
        out.doubtful += baseDepth <= margin && bestDepth >= -margin ? 1 : 0;
    }
}

#ifdef ECHELON_HAS_VECTOR_CODE
// NOLINTBEGIN(portability-simd-intrinsics): `sortPortably` serves other processors.

[[gnu::target("avx2,fma")]] __m256 loadRaw(const Fixed* values)
{
    return _mm256_cvtepi32_ps(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(values)));
}

[[gnu::target("avx2,fma")]] UnitIndex* appendLanes(UnitIndex* out, UnitIndex first, int mask)
{
    const __m256i offsets =
        _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(lanesWithBits[mask])));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out),
                        _mm256_add_epi32(offsets, _mm256_set1_epi32(static_cast<int>(first))));
    return out + std::popcount(static_cast<unsigned>(mask));
}

/// Works in raw fixed-point units throughout. Returns how many units it has sorted.
[[gnu::target("avx2,fma")]] UnitIndex sortEightAtATime(const Units& units, const Volume& volume, float margin,
                                                       Sorting& out)
{
    struct WidePlane {
        __m256 x, y, z, w;
    };
    std::array<WidePlane, 4> planes{};
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const glm::vec4 plane = volume.planes[i];
        planes[i] = {_mm256_set1_ps(plane.x), _mm256_set1_ps(plane.y), _mm256_set1_ps(plane.z),
                     _mm256_set1_ps((plane.w - margin) * Fixed::one)};
    }
    const __m256 outerLimit = _mm256_set1_ps(-2 * margin * Fixed::one);
    const __m256 limitForTallest = _mm256_sub_ps(outerLimit, _mm256_set1_ps(UnitType::tallest.raw));
    const Fixed* xs = units.positions.x.data();
    const Fixed* ys = units.positions.y.data();
    const Fixed* zs = units.positions.z.data();
    const Fixed* heights = units.heights.data();
    Sorting sorted = out;

    const UnitIndex count = units.size() / lanes * lanes;
    for (UnitIndex first = 0; first < count; first += lanes) {
        const __m256 x = loadRaw(xs + first);
        const __m256 y = loadRaw(ys + first);
        const __m256 z = loadRaw(zs + first);
        const auto depthBehind = [&](const WidePlane& plane) __attribute__((target("avx2,fma")))
        {
            return _mm256_fmadd_ps(plane.x, x,
                                   _mm256_fmadd_ps(plane.y, y, _mm256_fmadd_ps(plane.z, z, plane.w)));
        };
        const __m256 shallowest =
            _mm256_min_ps(_mm256_min_ps(depthBehind(planes[0]), depthBehind(planes[1])),
                          _mm256_min_ps(depthBehind(planes[2]), depthBehind(planes[3])));
        const int notInside = _mm256_movemask_ps(shallowest);
        sorted.inside = appendLanes(sorted.inside, first, notInside ^ 0xff);
        // Heights are read only where they could matter, which saves a quarter of the memory traffic.
        if (const int near =
                notInside & _mm256_movemask_ps(_mm256_cmp_ps(shallowest, limitForTallest, _CMP_GE_OQ))) {
            const __m256 highest = _mm256_add_ps(shallowest, loadRaw(heights + first));
            sorted.doubtful =
                appendLanes(sorted.doubtful, first,
                            near & _mm256_movemask_ps(_mm256_cmp_ps(highest, outerLimit, _CMP_GE_OQ)));
        }
    }
    out = sorted;
    return count;
}

// NOLINTEND(portability-simd-intrinsics)
#endif

} // namespace

void CulledUnits::rebuild(const Units& units, const Volume& volume, float blend,
                          [[maybe_unused]] Instructions instructions)
{
    constexpr float roundingError = 0.01F;
    const float margin = longestStride.toFloat() * (1 - blend) + roundingError;
    storage_.resize(units.size() + lanes);
    doubtful_.resize(units.size() + lanes);

    Sorting sorting{storage_.data(), doubtful_.data()};
    UnitIndex sorted = 0;
#ifdef ECHELON_HAS_VECTOR_CODE
    if (instructions != Instructions::Plain) {
        sorted = sortEightAtATime(units, volume, margin, sorting);
    }
#endif
    sortPortably(units, volume, margin, sorted, sorting);

    for (const UnitIndex unit : std::span(doubtful_.data(), sorting.doubtful)) {
        *sorting.inside = unit;
        sorting.inside +=
            volume.touches(drawnPosition(units, unit, blend), units.heights[unit].toFloat()) ? 1 : 0;
    }
    count_ = sorting.inside - storage_.data();
}

} // namespace echelon
