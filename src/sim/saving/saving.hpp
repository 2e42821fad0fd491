// Taking up a state that has come from a file. The checks and comparisons are declared with the state.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

// For a state that was loaded without its working layer, in this order:

/// Has everyone stand where he is. Nothing has been checked yet.
void standEveryoneStill(MatchState& state);
/// Once navigation is built: those who were in the air fall on.
void findEveryonesFooting(SimState& state);
/// Once the state is known to be valid: each group starts on its first order afresh.
void planOrdersAgain(SimState& state);

} // namespace echelon
