// Whom each unit fights. Choosing changes nothing, so all can choose at once.
#pragma once

#include "enemy_grid.hpp"
#include "engagement_rules.hpp"

namespace echelon {

/// The point of a unit's ground that is nearest to `from`: his middle, or a building's wall.
Vec2 nearestPointOf(const SimState& state, UnitIndex unit, Vec2 from);

/// From a unit's edge to another's.
Fixed gapBetween(const SimState& state, UnitIndex unit, UnitIndex other);

/// Whom a unit is to fight, and what he is to do about it.
struct Targeting {
    UnitHandle foe;
    Cue cue = Cue::StandsDown;
    std::optional<Vec2> aim; ///< If he may attack that foe.
};

Targeting chooseTarget(const SimState& state, const EnemyGrid& grid, UnitIndex unit,
                       const EngagementRules& engagementRules);
/// Reads and writes only that unit.
void takeTarget(Units& units, UnitIndex unit, const Targeting& targeting);

} // namespace echelon
