// Avoidance with AVX2: eight lanes. `avoidance_plain.cpp` says what each function is for.
#include "avoidance.hpp"

#ifdef ECHELON_HAS_VECTOR_CODE

// All that other files share comes first, or the linker might keep a copy of it that needs AVX2.
#include <immintrin.h>

#include <bit>
#include <cstring>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

namespace echelon {
namespace {

constexpr std::size_t laneCount = 8;

} // namespace
} // namespace echelon

#include "vector_lanes.hpp"

namespace echelon {
namespace {

Floats root(Floats value)
{
    return _mm256_sqrt_ps(value);
}

unsigned bitsOf(Mask mask)
{
    return _mm256_movemask_ps(reinterpret_cast<Floats>(mask));
}

void storeChosen(std::int32_t* out, Ints values, unsigned chosen)
{
    const __m256i order =
        _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(lanesWithBits[chosen])));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out),
                        _mm256_permutevar8x32_epi32(reinterpret_cast<__m256i>(values), order));
}

inline void loadAgents(const Agent* agents, const std::int32_t* places, std::size_t stride, Ints* words)
{
    for (std::size_t half = 0; half < 2; ++half) {
        __m256i rows[4];
        for (std::size_t row = 0; row < 4; ++row) {
            rows[row] = _mm256_loadu2_m128i(
                reinterpret_cast<const __m128i*>(&agents[places[(row + 4) * stride]]) + half,
                reinterpret_cast<const __m128i*>(&agents[places[row * stride]]) + half);
        }
        const __m256i low01 = _mm256_unpacklo_epi32(rows[0], rows[1]);
        const __m256i low23 = _mm256_unpacklo_epi32(rows[2], rows[3]);
        const __m256i high01 = _mm256_unpackhi_epi32(rows[0], rows[1]);
        const __m256i high23 = _mm256_unpackhi_epi32(rows[2], rows[3]);
        words[4 * half] = reinterpret_cast<Ints>(_mm256_unpacklo_epi64(low01, low23));
        words[4 * half + 1] = reinterpret_cast<Ints>(_mm256_unpackhi_epi64(low01, low23));
        words[4 * half + 2] = reinterpret_cast<Ints>(_mm256_unpacklo_epi64(high01, high23));
        words[4 * half + 3] = reinterpret_cast<Ints>(_mm256_unpackhi_epi64(high01, high23));
    }
}

inline void loadPoints(const Vec2* points, const std::int32_t* indices, Ints& x, Ints& z)
{
    const auto at = [&](int lane) { return std::bit_cast<long long>(points[indices[lane]]); };
    const auto first = reinterpret_cast<Floats>(_mm256_setr_epi64x(at(0), at(1), at(4), at(5)));
    const auto second = reinterpret_cast<Floats>(_mm256_setr_epi64x(at(2), at(3), at(6), at(7)));
    x = reinterpret_cast<Ints>(_mm256_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0)));
    z = reinterpret_cast<Ints>(_mm256_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1)));
}

} // namespace
} // namespace echelon

#include "batch.hpp"

#ifdef __clang__
#pragma clang attribute pop
#endif

echelon::Avoidance echelon::avx2Avoidance()
{
    return {layOut, chooseSteps, part};
}

#endif
