// Whom each unit fights. Choosing changes nothing, so all can choose at once.
#pragma once

#include "enemy_grid.hpp"
#include "engagement_rules.hpp"

namespace echelon {

/// Whom a unit is to fight, and what he is to do about it.
struct Targeting {
    UnitHandle foe;
    Cue cue = Cue::StandsDown;
    Vec2 aim;
    std::optional<Vec2> place; ///< Where he is to go, unless he is in the ranks.
    Fixed pace;                ///< Metres a tick.
};

Targeting chooseTarget(const SimState& state, const EnemyGrid& grid, UnitIndex unit,
                       const EngagementRules& rules);
/// Writes only that unit.
void takeTarget(SimState& state, UnitIndex unit, const Targeting& targeting);

} // namespace echelon
