#pragma once

#include "echelon/nav/route_finder.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Finds the way for a man who is lost. One who is cut off from the trail takes any that he can see, a
/// comrade's included, before he searches for a new one. One who is stuck on it, or is looking for his post,
/// is given a detour of his own. Returns the work done.
int rescue(SimState& state, RouteFinder& finder, UnitIndex unit);

} // namespace echelon
