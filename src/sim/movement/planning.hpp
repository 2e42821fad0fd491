#pragma once

#include "../formation/posts.hpp"

#include "echelon/nav/route_finder.hpp"

namespace echelon {

/// Gives routes to the groups that wait for one, oldest first, and then to members who are lost, until the
/// tick's budget of work is spent. A search is never left half done.
void planRoutes(SimState& state, RouteFinder& finder);

/// Whether it is time to lay the trail on to the next queued goal, so that the group wheels round the
/// present one without a pause.
bool shouldExtendMarch(const UnitGroup& group);

/// Where the muster would end if it went straight to the order's goal. `facing` is the way it faces now.
std::vector<Vec3> foreseePosts(const SimState& state, Muster muster, Angle facing, const Order& order, TakenGround& taken);

} // namespace echelon
