// How a match ends.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The last alliance that has a keep has won.
void judgeVictory(SimState& state);
/// After a keep has fallen: if it was the last of all, nobody has won.
void judgeDraw(SimState& state);

/// Who has a keep is not saved, so a match that is resumed must count them before anyone asks who has lost.
void countKeeps(SimState& state);

} // namespace echelon
