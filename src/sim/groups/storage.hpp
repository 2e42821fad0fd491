#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Moves the men of a few groups next to each other in the units' arrays. Comrades stand together and read
/// the same trail and ground, so in a large army every pass over the arrays is then quicker. Deaths and
/// reorganising scatter them again, which is why it never ends.
void storeComradesTogether(SimState& state);

} // namespace echelon
