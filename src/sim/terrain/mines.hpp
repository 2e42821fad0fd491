#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Fires each mine that its diggers have left, unless an enemy has got into it. All that is over its chamber
/// comes down, built or not, and a building with it. Those who dig under a roof are heard by enemies nearby.
void tendMines(SimState& state);

} // namespace echelon
