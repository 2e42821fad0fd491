// Whom a unit shoots at, and where he goes if he cannot hit from where he is.
#pragma once

#include "missiles.hpp"
#include "targeting.hpp"

namespace echelon {

Targeting chooseMark(const SimState& state, const EnemyGrid& grid, UnitIndex unit,
                     const EngagementRules& rules);

/// Whether the other is so near that a shooter has to strike him with what he has.
bool isAtArmsLength(const SimState& state, UnitIndex shooter, UnitIndex other);

} // namespace echelon
