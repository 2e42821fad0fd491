#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Men come out of a pass or a wood in another order than they went in. Rather than shove past each other to
/// their old slots, those of one group and type swap slots and posts to suit where they now are.
/// It takes one man in `parts`, and which one `part` says.
void dressRanks(SimState& state, const UnitGroup& commander, std::size_t part, std::size_t parts);

} // namespace echelon
