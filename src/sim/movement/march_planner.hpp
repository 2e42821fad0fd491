#pragma once

#include "bookings.hpp"

namespace echelon {

/// Gives a group its route, its trail and each of its men a slot and a post, for its first order. The march
/// is added to `bookings`. Returns the work done.
int planMarch(SimState& state, RouteFinder& finder, Bookings& bookings, UnitGroup& group);
/// Lays the trail of a march on to the next queued goal.
int extendMarch(SimState& state, RouteFinder& finder, Bookings& bookings, UnitGroup& group);

} // namespace echelon
