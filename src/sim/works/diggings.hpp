// The works that only take blocks away. `layOutBreach` is among them.
#pragma once

#include "echelon/sim/job.hpp"

namespace echelon {

/// A pit between two corners, as deep as it must be to get at rock, with steps down from the side of the
/// first.
Result<Job> layOutQuarry(const World& world, BlockPos from, BlockPos to);

/// Steps down, a gallery under the ground, and a chamber beneath its end.
Result<Job> layOutMine(const World& world, BlockPos from, BlockPos to);

/// Steps down, a tunnel under a rampart, and steps up. None unless there is a rampart between the two, with
/// room for the steps on both sides.
std::optional<Job> layOutUnderpass(const World& world, BlockPos from, BlockPos to);

} // namespace echelon
