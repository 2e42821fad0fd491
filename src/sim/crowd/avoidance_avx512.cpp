// Avoidance with AVX-512: sixteen lanes. `avoidance_plain.cpp` says what each function is for.
#include "avoidance.hpp"

#ifdef ECHELON_HAS_VECTOR_CODE

// All that other files share comes first, or the linker might keep a copy of it that needs AVX-512.
#include <immintrin.h>

#include <bit>
#include <cstring>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,avx512bw,avx512vl,bmi,bmi2,popcnt"))),  \
                             apply_to = function)
#else
#pragma GCC target("avx512f,avx512dq,avx512bw,avx512vl,bmi,bmi2,popcnt")
#endif

namespace echelon {
namespace {

constexpr std::size_t laneCount = 16;

} // namespace
} // namespace echelon

#include "vector_lanes.hpp"

namespace echelon {
namespace {

Floats root(Floats value)
{
    return _mm512_maskz_sqrt_ps(0xffff, value);
}

unsigned bitsOf(Mask mask)
{
    return _mm512_movepi32_mask(reinterpret_cast<__m512i>(mask));
}

void storeChosen(std::int32_t* out, Ints values, unsigned chosen)
{
    const auto all = reinterpret_cast<__m512i>(values);
    _mm512_storeu_si512(out, _mm512_mask_compress_epi32(all, static_cast<__mmask16>(chosen), all));
}

inline void unzip(Ints first, Ints second, Ints& even, Ints& odd)
{
    even = __builtin_shufflevector(first, second, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    odd = __builtin_shufflevector(first, second, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
}

inline void loadAgents(const Agent* agents, const std::int32_t* places, std::size_t stride, Ints* words)
{
    // Two agents to a vector. Each of three rounds then sorts them by one bit of the word's number.
    Ints rows[8];
    for (std::size_t row = 0; row < 8; ++row) {
        const auto* first = reinterpret_cast<const __m256i*>(&agents[places[2 * row * stride]]);
        const auto* second = reinterpret_cast<const __m256i*>(&agents[places[(2 * row + 1) * stride]]);
        rows[row] = reinterpret_cast<Ints>(_mm512_inserti32x8(_mm512_castsi256_si512(*first), *second, 1));
    }
    for (int round = 0; round < 3; ++round) {
        for (std::size_t pair = 0; pair < 4; ++pair) {
            unzip(rows[2 * pair], rows[2 * pair + 1], words[pair], words[pair + 4]);
        }
        std::memcpy(rows, words, sizeof(rows));
    }
}

inline void loadPoints(const Vec2* points, const std::int32_t* indices, Ints& x, Ints& z)
{
    const auto at = [&](int lane) { return std::bit_cast<long long>(points[indices[lane]]); };
    unzip(reinterpret_cast<Ints>(_mm512_setr_epi64(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7))),
          reinterpret_cast<Ints>(
              _mm512_setr_epi64(at(8), at(9), at(10), at(11), at(12), at(13), at(14), at(15))),
          x, z);
}

} // namespace
} // namespace echelon

#include "batch.hpp"

#ifdef __clang__
#pragma clang attribute pop
#endif

echelon::Avoidance echelon::avx512Avoidance()
{
    return {layOut, chooseSteps, part};
}

#endif
