// Value noise in fixed point: the terrain is part of the match, so it too must be the same everywhere.
#pragma once

#include "echelon/base/random.hpp"
#include "echelon/base/vec.hpp"

#include <algorithm>
#include <cassert>

namespace echelon {

/// Rises from 0 to 1 as `value` goes from `from` to `to`, gently at both ends.
constexpr Fixed smoothStep(Fixed from, Fixed to, Fixed value)
{
    assert(from < to);
    const Fixed t = std::clamp((value - from) / (to - from), 0_fx, 1_fx);
    return t * t * (3_fx - t * 2);
}

constexpr Fixed mix(Fixed from, Fixed to, Fixed share)
{
    return from + (to - from) * share;
}

class Noise {
public:
    explicit Noise(std::uint64_t seed) : seed_(scramble(seed)) {}

    /// Unrelated from one cell to the next.
    std::uint64_t bitsAt(int x, int z) const
    {
        return scramble(seed_ + (std::uint64_t{static_cast<std::uint32_t>(x)} << 32) +
                        static_cast<std::uint32_t>(z));
    }

    /// Between about -1 and 1, with features `wavelength` metres across and finer ones on top.
    Fixed at(Vec2 point, int wavelength, int octaves) const
    {
        constexpr Fixed turnCosine = 0.8_fx;
        constexpr Fixed turnSine = 0.6_fx;
        constexpr Vec2 shiftPerOctave{17.3_fx, 5.7_fx}; ///< Cells, so that the octaves share no origin.
        constexpr Fixed amplitude = 0.75_fx;            ///< Of the first octave.
        assert(wavelength > 0);
        Fixed sum;
        Vec2 scaled = point / wavelength;
        for (int octave = 0; octave < octaves; ++octave) {
            // Turned and doubled for each octave, which hides the lattice.
            scaled = Vec2{scaled.x * turnCosine - scaled.z * turnSine,
                          scaled.x * turnSine + scaled.z * turnCosine};
            sum += smoothAt(scaled + shiftPerOctave * octave) / (1 << octave);
            scaled = scaled * 2;
        }
        return sum * amplitude;
    }

private:
    Fixed cornerAt(int x, int z) const
    {
        return Fixed::fromRaw(static_cast<std::int64_t>(bitsAt(x, z) >> 47)) - 1_fx;
    }

    Fixed smoothAt(Vec2 point) const
    {
        const int x = point.x.floor();
        const int z = point.z.floor();
        const Fixed across = smoothStep(0_fx, 1_fx, point.x.fraction());
        return mix(mix(cornerAt(x, z), cornerAt(x + 1, z), across),
                   mix(cornerAt(x, z + 1), cornerAt(x + 1, z + 1), across),
                   smoothStep(0_fx, 1_fx, point.z.fraction()));
    }

    std::uint64_t seed_;
};

} // namespace echelon
