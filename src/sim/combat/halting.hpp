// A commander's march stands while any of his groups fights, or while friends who fight are in its way.
#pragma once

#include "engagements.hpp"

namespace echelon {

/// `all` is the sum over those who march with him. Returns whether his orders have changed.
bool haltOrMarchOn(SimState& state, const EnemyGrid& grid, UnitGroup& commander, const Contact& all);

} // namespace echelon
