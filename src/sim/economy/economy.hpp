#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Flags change hands, supply comes in, and barracks turn out their batches.
void runEconomy(SimState& state);

/// Before these are removed: the supply for what they had yet to turn out comes back.
void closeBarracks(SimState& state, std::span<const UnitHandle> fallen);

} // namespace echelon
