// A group's leader in a fight: at each glance he looks out, draws his men up or dismisses them, and moves the
// line.
#pragma once

#include "engagements.hpp"

namespace echelon {

/// `men` are those of the group who have a place in a battle line.
void commandInFight(SimState& state, const EnemyGrid& grid, UnitGroup& group, const EngagementRules& rules,
                    const Contact& contact, std::span<const UnitIndex> men, Frontage& frontage);

} // namespace echelon
