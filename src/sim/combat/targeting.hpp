// Whom each unit fights. It writes only that unit, so all can choose at once.
#pragma once

#include "enemy_grid.hpp"
#include "licence.hpp"

namespace echelon {

/// The point of a unit's ground that is nearest to `from`: his middle, or a building's wall.
Vec2 nearestPointOf(const SimState& state, UnitIndex unit, Vec2 from);

/// From a unit's edge to another's.
Fixed gapBetween(const SimState& state, UnitIndex unit, UnitIndex other);

/// Sets his foe, his aim and what he is doing about it.
void pickFoe(SimState& state, const EnemyGrid& grid, UnitIndex unit, const Licence& licence);

} // namespace echelon
