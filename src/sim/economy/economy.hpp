#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Flags change hands, supply comes in, and barracks turn out their batches.
void runEconomy(SimState& state);

} // namespace echelon
