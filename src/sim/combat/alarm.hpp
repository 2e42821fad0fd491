// In a sandbox men heed nobody until they are attacked. By the first blow it would be too late to brace, or
// to shoot, so those who go in give themselves away.
#pragma once

#include "frontage.hpp"
#include "lookout.hpp"

namespace echelon {

/// By a line that has broken into a run.
void alarmThoseAhead(SimState& state, const BattleLine& line, const Frontage& frontage,
                     const Encounter& encounter);
/// By a group that has been sent in, and has come within their range.
void alarmShooters(SimState& state, const EnemyGrid& grid, const UnitGroup& group);

} // namespace echelon
