// Passes: where a trail is so narrow that two groups cannot go abreast.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The narrow stretches of a trail, for a march of this many.
std::vector<Pass> findPasses(const Trail& trail, int strength);

/// How long this many men of a march take to enter a pass.
int ticksToFile(const March& march, const Pass& pass, int men);
/// How long its head takes to get there. 0 if it has.
int ticksToReach(const March& march, const Pass& pass);

} // namespace echelon
