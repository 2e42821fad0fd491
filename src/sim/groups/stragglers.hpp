// Men who could not go where their group went.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The leader says who could not get to the goal, and why, unless he has said so on this order already.
void reportStragglers(SimState& state, UnitGroup& commander);

/// For a move that is about to end. If it has fallen short, the group goes on should a way open soon.
void keepGoalInMind(const SimState& state, UnitGroup& commander);

/// For groups whose marches an edit has broken. One whose plot is now a long way round from where it was sent
/// gives it up.
void replanThwarted(SimState& state, std::span<const GroupHandle> thwarted);

/// After an edit: those who were left behind, or were sent where there was no way, go on if they now can.
void followOpenedWays(SimState& state);

} // namespace echelon
