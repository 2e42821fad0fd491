// A leader chooses his pass before he knows how long its queue will be. One who has waited long looks for
// another way.
#pragma once

#include "bookings.hpp"

#include "echelon/nav/route_finder.hpp"

namespace echelon {

/// Has the march planned again if another way is quicker than the queue. Returns the work done, which is
/// none unless it is the group's turn to think of it.
int thinkAgain(SimState& state, RouteFinder& finder, Bookings& bookings, UnitGroup& group);

} // namespace echelon
