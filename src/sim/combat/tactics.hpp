// A leader's flank attack. He sends wings round by ways that the ground allows, holds the enemy's front with
// the rest, has all strike together, and takes the wings back afterwards.
#pragma once

#include "echelon/nav/route_finder.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon {

void useTactics(SimState& state, RouteFinder& finder);

} // namespace echelon
