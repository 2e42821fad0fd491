// What a leader makes of a rampart round the place that he defends.
#pragma once

#include "situation.hpp"

namespace echelon {

/// The place on a walkway, near the goal and within his reach, that is nearest to the enemy; or with none in
/// sight, to the way that he is to face.
std::optional<Vec3> chooseBattlement(const Situation& situation);

/// Inside the wall there, and facing it, to meet whoever gets through.
Plan lineBehind(const Situation& situation, Vec3 battlement);

/// The point itself, or `berth` metres short of the first masonry on the way to it. A gate counts, by the
/// arch over it.
Vec2 withinWalls(const SimState& state, Vec2 from, Vec2 point, Fixed berth);

} // namespace echelon
