#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Men come out of a pass or a wood in another order than they went in. Rather than shove past each other to
/// their old slots, those of one group and type swap slots and posts to suit where they now are.
void dressRanks(SimState& state, const UnitGroup& commander);

} // namespace echelon
