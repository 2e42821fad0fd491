// How the men of a roster set out and arrive. A march and its preview share this, so that they agree.
#pragma once

#include "posts.hpp"

namespace echelon {

/// The way to look at a formation while dealing its slots. If the new heading is a quarter turn and a little
/// from the old, the men turn by the quarter where they stand, and the block as a whole turns by the little.
Vec2 dealingDirection(const Roster& roster, Angle facing, Vec2 heading);

/// The layout in which to stand at the goal, dealt from the one in which they arrive.
Layout layoutAtGoal(Roster roster, const Layout& marching, Vec2 arrival, const Order& order);

/// Where the search starts: the middle of those who can get to the goal, or as near it as one of them stands.
Vec3 startingPoint(const SimState& state, const NavLayer& layer, const Roster& roster, const Order& order);

/// Where the men would end if they went straight to the order's goal. `facing` is the way they face now.
std::vector<Vec3> foreseePosts(const SimState& state, Roster roster, Angle facing, const Order& order,
                               TakenGround& taken);

} // namespace echelon
