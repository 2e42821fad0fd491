#pragma once

#include "echelon/nav/route_finder.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// A lost member takes any trail that he can see, another's rescue included, before he searches himself.
/// Returns the work done.
int rescue(SimState& state, RouteFinder& finder, UnitIndex unit);

} // namespace echelon
