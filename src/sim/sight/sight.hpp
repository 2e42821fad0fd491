#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Works out what each team sees. A unit is known while he is in sight, and a building from when it is first
/// seen.
void updateSight(SimState& state);

} // namespace echelon
