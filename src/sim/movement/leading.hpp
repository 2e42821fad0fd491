// A leader on foot. His group's first order is then Lead, behind which the others wait. The men stand until
// he walks out of their ranks; from there his footsteps are their trail. If he turns back they stand again.
#pragma once

#include "echelon/nav/route_finder.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Gives the order Lead to each group whose leader is possessed, and takes it from any other.
void keepAvatarsInCommand(SimState& state);

/// Returns the work done.
int planFollowing(SimState& state, RouteFinder& finder, UnitGroup& group);

void advanceLead(SimState& state, UnitGroup& group);

} // namespace echelon
