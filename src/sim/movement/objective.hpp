#pragma once

#include "../formation/formation.hpp"

namespace echelon {

/// A group's first order as a move to a point: beside a ward, up to an enemy, to the edge of a site, or to
/// its own plot. The order itself notes where its target was, and a job is given its worksite.
Order objectiveOf(SimState& state, UnitGroup& group, const Roster& roster);

/// The same order, to the plot that has been found for the group.
Order toItsPlot(const UnitGroup& group, Order order);

/// A guard stops short of its ward, so as not to jostle him. Notes in the order where he is, and the facing.
Destination guardPost(const SimState& state, const Roster& roster, Order& order);

} // namespace echelon
