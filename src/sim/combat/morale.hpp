// Each man's fear and fatigue. What has shaken him sinks in twice a second, less what
// his comrades and his leader steady him.
#pragma once

#include "enemy_grid.hpp"

namespace echelon {

/// Lets shocks sink in and men rest, for those whose turn it is, and breaks and rallies them. `grid` is null
/// while there is nobody to fight.
void takeStockOfMen(SimState& state, const EnemyGrid* grid);

} // namespace echelon
