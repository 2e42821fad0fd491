#pragma once

#include "echelon/nav/route_finder.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// One tick of a group's work at its site. Returns whether the job is over: done, or done as far as it can
/// be.
bool labour(SimState& state, RouteFinder& finder, UnitGroup& group);

} // namespace echelon
