#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Works out what each alliance sees. A unit is known while he is in sight, and a building from when it is
/// first seen.
void updateSight(SimState& state);

/// When an alliance has grown: what any of its teams has explored or found, all have.
void shareDiscoveries(SimState& state, Team team);

} // namespace echelon
