// Men who could not go where their group went.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The leader says who could not get to the goal, and why, unless he has said so on this order already.
void reportStragglers(SimState& state, UnitGroup& commander);

/// After an edit: those who were left behind, or were sent where there was no way, go on if they now can.
void followOpenedWays(SimState& state);

} // namespace echelon
