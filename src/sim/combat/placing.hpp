// Where each man of a battle line stands. Files that reach beyond the enemy's end turn in, and lap his side.
#pragma once

#include "frontage.hpp"

namespace echelon {

/// `pace` is the line's, in metres a tick. Returns whether any file laps.
bool placeMen(SimState& state, UnitGroup& group, const Frontage& frontage, Fixed pace, bool barsWay);

} // namespace echelon
