// Turns any body of men into companies of one type each, and those into divisions and an army.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// How many of an arm make a company in a force of this size.
std::size_t companySizeFor(std::size_t force, Arm arm);

/// Cuts men into so many bodies of nearly one size, each of men who stand together.
std::vector<std::vector<UnitHandle>> cutByPosition(const Units& units, std::vector<UnitHandle> men,
                                                   std::size_t bodies);

/// Returns the root, which is idle. A standing group that would do as a company is kept, with its name.
GroupHandle organise(SimState& state, std::span<const UnitHandle> units);

/// Who is to take a new company into a command: its leader while he has room, and then one under him, of the
/// same arm if there is one.
GroupHandle superiorFor(const SimState& state, GroupHandle command, Arm arm);

} // namespace echelon
