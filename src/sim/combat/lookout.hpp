// Which enemy a group heeds, and what it means to do about him.
#pragma once

#include "enemy_grid.hpp"
#include "engagement_rules.hpp"

namespace echelon {

enum class CombatIntent { Skirmish, Stand, Advance, Pursue };

struct Encounter {
    CombatIntent intent = CombatIntent::Skirmish;
    UnitIndex enemy = 0;
    UnitIndex foremost = 0; ///< Whoever of the group is nearest to him.
    Fixed gap;              ///< Between the two.
};

/// For a group whose `men` have places in a battle line. Nothing if it has no call to fight.
std::optional<Encounter> lookOut(const SimState& state, const EnemyGrid& grid, const UnitGroup& group,
                                 std::span<const UnitIndex> men, const EngagementRules& rules);

/// The room to the left and the right of the foremost, if walls leave the group much less than it needs.
std::optional<std::pair<Fixed, Fixed>> narrowsAt(const SimState& state, const UnitGroup& group,
                                                 const Encounter& encounter);

} // namespace echelon
