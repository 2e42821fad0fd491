#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Men come out of a pass or a wood in another order than they went in. Rather than shove past each other to
/// their old slots, those of one group and type swap slots and posts to suit where they now are.
void dressRanks(SimState& state, const UnitGroup& commander);

/// A latecomer who cannot get past a comrade takes his post, and the comrade goes on to the latecomer's. That
/// is how a group fills a corridor or a ledge, where nobody can get past at all. If the comrade has given up
/// getting any further, the latecomer stops behind him.
void askToMoveUp(SimState& state, UnitIndex latecomer, UnitIndex comrade);

} // namespace echelon
