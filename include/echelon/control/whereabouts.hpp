// Where a man is meant to be, and how he is to get there. The fog hides both for an enemy.
#pragma once

#include "echelon/view/player_view.hpp"

namespace echelon {

/// His place in the battle line, in the marching formation, or at its goal. A loose man has none.
std::optional<Vec3> slotOf(const PlayerView& known, UnitIndex unit);
/// The corners of his own detour, or else of his leader's route. Empty unless he is on his way.
std::vector<Vec3> routeOf(const PlayerView& known, UnitIndex unit);

} // namespace echelon
