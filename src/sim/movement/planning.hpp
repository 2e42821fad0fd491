#pragma once

#include "echelon/nav/route_finder.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Gives routes to the groups that wait for one, oldest first, and then to members who are lost, until the
/// tick's budget of work is spent. A search is never left half done.
void planRoutes(SimState& state, RouteFinder& finder);

/// Whether it is time to lay the trail on to the next queued goal, so that the group wheels round the
/// present one without a pause.
bool shouldExtendMarch(const SimState& state, const UnitGroup& group);

} // namespace echelon
