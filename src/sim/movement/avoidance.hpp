// How one unit behaves among his neighbours. Three things work together, and each alone fails: he does not walk
// into anyone, he steps right of whoever comes toward him, and those who overlap all the same are pushed apart.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

enum class Bearing : std::uint8_t { Moving, Yielding, Firm };

/// A unit as the crowd sees him.
struct Agent {
    Vec2 position;
    Vec2 velocity; ///< Last tick's.
    Vec2 wish;     ///< This tick's, if nobody were in the way.
    Fixed radius;
    std::int16_t level = 0;
    std::uint8_t squeeze = 0; ///< From 0 to 255: how far he has given up keeping his distance.
    Bearing bearing = Bearing::Moving;
};



struct Neighbours {
    static constexpr std::size_t capacity = 14;

    std::array<std::uint32_t, capacity> agents;
    std::uint16_t count = 0;
    std::uint16_t disturbed = 0; ///< A bit for each that would have to wake.
    bool anyMoving = false;
    bool anyClose = false; ///< Near enough that this tick's steps could make them overlap.

    std::span<const std::uint32_t> all() const { return std::span(agents).first(count); }
};

/// The step that an agent takes this tick. Fills in what `neighbours` says about them.
Vec2 chooseStep(const Agent& self, std::span<const Agent> agents, Neighbours& neighbours, Fixed sidestep);

/// How far to move an agent, who would end at `ends[self]`, to part him from those he would overlap.
Vec2 separation(std::uint32_t self, std::span<const Agent> agents, std::span<const Vec2> ends, const Neighbours& neighbours);

} // namespace echelon
