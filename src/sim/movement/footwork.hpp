#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

void moveAvatars(SimState& state);

} // namespace echelon
