#pragma once

#include <cstdint>

namespace echelon {

/// Scrambles a number so that neighbouring inputs give unrelated outputs (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

/// A seeded generator with the same sequence everywhere, which the standard distributions do not promise.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }

    /// From `low` to `high`, both included.
    constexpr int between(int low, int high)
    {
        return low + static_cast<int>(next() % static_cast<std::uint64_t>(high - low + 1));
    }

    constexpr bool oneIn(int chances) { return between(1, chances) == 1; }

    template <class AnyArchive>
    void traverse(AnyArchive& archive)
    {
        archive.field("state", state_);
    }

private:
    std::uint64_t state_;
};

} // namespace echelon
