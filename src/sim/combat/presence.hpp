// What a leader gains by being there in person.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Whether a player on foot, whom this man is under, is near enough to be seen and heard.
bool isLedInPerson(const SimState& state, UnitIndex unit);

/// The one of his bodyguard who would step into a blow at this man, if he is a leader on foot and has one.
std::optional<UnitIndex> shieldOf(const SimState& state, UnitIndex unit, Vec2 blowFrom);

} // namespace echelon
