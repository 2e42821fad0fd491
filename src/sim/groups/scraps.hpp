#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// In a battle, what is left of a subgroup that has lost three quarters of its men joins a sister or its
/// parent, if one of its own type is near and neither is busy.
void mergeScraps(SimState& state);

} // namespace echelon
