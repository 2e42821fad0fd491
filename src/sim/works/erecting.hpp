#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// One tick of raising or mending a building, once the group is there. Returns whether the order is over.
bool erect(SimState& state, UnitGroup& group);

} // namespace echelon
