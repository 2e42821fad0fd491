#pragma once

#include "guidance.hpp"

namespace echelon {

/// Moves a group's anchor on, and gives its phase the cues that the march and the enemy call for.
void paceMarch(SimState& state, UnitGroup& group, const Tally& tally);

} // namespace echelon
