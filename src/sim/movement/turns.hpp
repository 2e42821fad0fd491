// Taking turns at a pass. The groups that are bound for one form a queue, nearest first, but with newcomers
// behind those who have waited long. From the men who are ahead of it each knows when the pass will be free.
// One that would be early marches up as far as it can without touching another, and waits there in its ranks.
// It sets off so that its head comes to the pass as the tail of the last goes in.
//
// It cannot lock. A group waits only in the queue for its next pass, for those before it in that queue, and
// never while it is in a pass itself.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Draws up the queue at each pass, and tells groups to wait or to go on. It does so a few times a second.
void takeTurns(SimState& state);

/// Wakes those who have gone to sleep in the ranks while their group waited.
void rouseHalted(SimState& state, const UnitGroup& group);

} // namespace echelon
