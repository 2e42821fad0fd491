// Ground of its own for each group, whichever way it was sent.
#pragma once

#include "../formation/formation.hpp"

namespace echelon {

/// Finds a plot for a group that is about to plan, if it is going somewhere to stay. Any others of `waiting`
/// who were sent to the same point get theirs with it, and those already on their way there may be given
/// another so that no two cross. Returns the work done.
int claimPlot(SimState& state, UnitGroup& group, std::span<UnitGroup* const> waiting);

/// Has each group of a tree march by itself to its block of `layout`, or to the best ground near that. The
/// order is the commander's objective. Returns the work done.
int disperse(SimState& state, UnitGroup& commander, const Roster& roster, const Layout& layout,
             const Order& order, Fixed pace, Vec3 goal);

} // namespace echelon
