#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Looks at the ground as it will be when the job is done, to learn which side of it is outside and which
/// blocks would by then be out of reach. `crew` is where the group stands, and `standOff` the room that it
/// needs.
Worksite surveyJob(SimState& state, const Job& job, Team team, Vec3 crew, int standOff);

} // namespace echelon
