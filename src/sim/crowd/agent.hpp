#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Some bits of a word.
struct BitField {
    int shift = 0;
    int width = 0;

    constexpr int mask() const { return (1 << width) - 1; }
    constexpr std::int32_t holding(unsigned value) const
    {
        return static_cast<std::int32_t>((value & static_cast<unsigned>(mask())) << shift);
    }
};

/// A unit as the crowd sees him. He is eight words, so that vector code can load several men side by side.
struct alignas(32) Agent {
    // In `conduct`.
    static constexpr BitField mannerBits{0, 16};
    static constexpr BitField squeezeBits{16, 8};
    static constexpr BitField levelBits{24, 8}; ///< His height in blocks.
    // In `identity`.
    static constexpr BitField radiusBits{0, 16};
    static constexpr BitField allianceBits{16, 3};
    static constexpr BitField marchBits{19, 13};
    static constexpr int radiusStepsInAMetre = 1 << 14;

    Vec2 position;
    Vec2 velocity; ///< Last tick's.
    Vec2 wish;     ///< This tick's, if nobody were in the way.
    std::int32_t conduct = 0;
    std::int32_t identity = 0;
};

/// In place, since a copy would wait for each of its fields to reach memory.
inline void describe(Agent& agent, const MatchState& state, UnitIndex unit, const Steering& steering)
{
    constexpr int rawInARadiusStep = Fixed::one / Agent::radiusStepsInAMetre;
    const Units& units = state.units;
    agent.position = units.positions.flat(unit);
    agent.velocity = units.bodies[unit].velocity;
    agent.wish = steering.velocity;
    agent.conduct = Agent::mannerBits.holding(steering.manners.bits()) |
                    Agent::squeezeBits.holding(steering.squeeze) |
                    Agent::levelBits.holding(units.positions.y[unit].floor());
    agent.identity = Agent::radiusBits.holding(state.typeOf(unit).radius.raw / rawInARadiusStep) |
                     Agent::allianceBits.holding(static_cast<unsigned>(state.allianceOf(unit))) |
                     Agent::marchBits.holding(steering.march);
}

} // namespace echelon
