#pragma once

#include "echelon/sim/sim_state.hpp"
#include "echelon/view/memory.hpp"

namespace echelon {

/// The time, the terms, the players and the result.
void takeWhatAllKnow(const SimState& truth, SimState& known);

/// Copies into `known` what a team may know of the truth, but for the rules, the world and the navigation.
/// Whatever this leaves out stays at its default, so a new field is secret until it is added here.
void takeExcerpt(const SimState& truth, Team team, std::span<const Memory::Building> remembered,
                 SimState& known);

} // namespace echelon
