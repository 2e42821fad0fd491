#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

void moveAvatar(SimState& state);

} // namespace echelon
