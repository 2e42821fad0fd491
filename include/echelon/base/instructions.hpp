#pragma once

#include <array>
#include <cstdint>

#if defined(__x86_64__) && defined(__GNUC__) && !defined(ECHELON_PORTABLE)
#define ECHELON_HAS_VECTOR_CODE
#endif

namespace echelon {

/// The sets of instructions that hot loops are written for, the widest last. All give the same answers.
enum class Instructions { Plain, Avx2, Avx512 };

/// The widest that both this build and this processor have.
inline Instructions bestInstructions()
{
#ifdef ECHELON_HAS_VECTOR_CODE
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                       __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")
                   ? Instructions::Avx512
                   : Instructions::Avx2;
    }
#endif
    return Instructions::Plain;
}

/// For each mask of eight bits, the numbers of the set ones, a byte each.
inline constexpr auto lanesWithBits = [] {
    constexpr unsigned lanes = 8;
    std::array<std::uint64_t, 1U << lanes> table{};
    for (unsigned mask = 0; mask < table.size(); ++mask) {
        for (unsigned lane = lanes; lane-- > 0;) {
            table[mask] = (mask >> lane & 1) != 0 ? table[mask] << 8 | lane : table[mask];
        }
    }
    return table;
}();

} // namespace echelon
