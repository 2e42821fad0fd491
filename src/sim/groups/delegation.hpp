// Who has a mission, and who is under his plan. What the plan asks of them is in `missions`.
#pragma once

#include "reorganisation.hpp"

namespace echelon {

/// The mission at the head of its queue becomes the group's own, with all that waits behind it.
void takeUpMission(UnitGroup& group);

/// Those below a group whom a plan has given orders of their own, parents first.
std::vector<GroupHandle> partsUnder(const Groups& groups, GroupHandle top);

/// For an order of the player's: the group drops its mission, or is excused from the one that it serves, and
/// the parts under it follow it again. A queued order leaves its own mission alone.
void takeOverFromPlan(SimState& state, Reorganisation& reorganisation, GroupHandle handle, bool queue);

/// It is done, and the orders behind it come next. Without any, everyone stays where the plan has put him.
void completeMission(SimState& state, Reorganisation& reorganisation, GroupHandle holder);

/// The parts under a group follow it again, but for those who are in flight.
void gatherParts(SimState& state, Reorganisation& reorganisation, GroupHandle top);

/// Has those follow `top` again whom a flight or a manoeuvre has parted from it, for a new order of the
/// player's.
void gatherStrays(SimState& state, Reorganisation& reorganisation, GroupHandle top);

} // namespace echelon
