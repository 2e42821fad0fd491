#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Flags change hands, supply comes in, barracks turn out their batches, and a team without a keep has lost.
void runEconomy(SimState& state);

} // namespace echelon
