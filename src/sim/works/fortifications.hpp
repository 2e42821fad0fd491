// Seen from the side, with the enemy on the left:
//
//     M            M  merlon, on every other column
//     P . .        P  parapet
//     # # #        .  walkway
//     # # # #
//     # # # # #    steps, here and there
//     # # # # # #
#pragma once

#include "echelon/sim/job.hpp"

namespace echelon {

/// The drag is the line of its outer face.
Job layOutRampart(const World& world, BlockPos from, BlockPos to, Vec2 inside);

/// A gatehouse at the middle of the drag, cut through any wall that is there, with rampart from it to both
/// ends.
Job layOutGate(const World& world, BlockPos from, BlockPos to, Vec2 inside);

} // namespace echelon
