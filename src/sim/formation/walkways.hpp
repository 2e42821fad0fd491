// Men who are sent onto a rampart man it: they stand along its parapet, whatever their formation.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The place on a walkway that a destination means, if it is on one or on its parapet.
std::optional<Destination> walkwayFor(const SimState& state, const Destination& goal);

/// The places of the walkway within `reach` steps of one, the best first: those that are near, and right at
/// the parapet.
std::vector<BlockPos> postsAlongWalkway(const World& world, const NavLayer& layer, BlockPos middle,
                                        int reach);

} // namespace echelon
