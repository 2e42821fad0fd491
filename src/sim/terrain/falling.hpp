#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Metres a tick. With a step sideways it stays within `longestStride`.
inline constexpr Fixed fastestFall = 1.5_fx;

inline Fixed gravityPerTick(const SimTunables& tunables)
{
    return tunables.gravity / (ticksPerSecond * ticksPerSecond);
}

/// One who is not on a place to stand starts to fall, if there is one straight below. Otherwise, from inside
/// a block or from deep water, he scrambles to the nearest.
void findFooting(SimState& state, UnitIndex unit);

/// One tick of a fall. It writes only that unit.
void fall(SimState& state, UnitIndex unit);

} // namespace echelon
