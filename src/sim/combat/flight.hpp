// A broken group's flight. It is a move that goes before its orders, which wait for it to rally.
#pragma once

#include "enemy_grid.hpp"

namespace echelon {

bool isEnemyAtHeels(const SimState& state, const EnemyGrid& grid, const UnitGroup& group);

/// Sets a broken group running, and one that has rallied back to its orders. Returns whether those have
/// changed.
bool fleeOrReturn(SimState& state, const EnemyGrid* grid, UnitGroup& group);

} // namespace echelon
