#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The nearest place to `crew`, right beside the building of this order, that can be walked to from there.
std::optional<BlockPos> doorstepFor(const SimState& state, const Order& order, Team team, Vec3 crew);

/// One tick of raising or mending a building, once the group is there. Returns whether the order is over.
bool erect(SimState& state, UnitGroup& group);

} // namespace echelon
