// How a match ends.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The last alliance that has a keep has won, or where a rout decides, the last that has not broken. So has
/// one that has held nearly all the flags for long enough.
void judgeVictory(SimState& state);

void resign(SimState& state, Team team);
/// After a keep has fallen: if it was the last of all, nobody has won.
void judgeDraw(SimState& state);

/// That is not saved, so a match that is resumed must find it before anyone asks who has lost.
void findWhoHoldsOut(SimState& state);

} // namespace echelon
