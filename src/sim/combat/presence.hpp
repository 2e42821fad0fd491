// What a leader gains by being there in person.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Whether a player on foot, whom this man is under, is near enough to be seen and heard.
bool isLedInPerson(const SimState& state, UnitIndex unit);

} // namespace echelon
