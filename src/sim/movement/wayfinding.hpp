// A member's own small decisions about where to head next. They read the ground but never search it, and
// write only that member, so all members can decide at once.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// A marcher aims at where his slot will be this many ticks from now.
inline constexpr int aimTicks = 10;
/// One who has been lost this often stays with the trail that he has, so that he cannot go round and round.
inline constexpr int mostTrailsTried = 4;

/// How far a body keeps from edges on its own layer, which has taken its whole blocks into account already.
Fixed wallGapOf(const UnitType& type);

bool canReach(const SimState& state, UnitIndex unit, Vec3 point);
bool canSee(const SimState& state, UnitIndex unit, Vec3 point);

/// Starts a unit on the leader's trail.
void joinMarch(SimState& state, UnitIndex unit, const March& march);

/// Has a unit walk to a station and follow that trail from there.
void takeTrail(SimState& state, UnitIndex unit, const March& march, std::size_t trail, int station);

/// Takes the nearest station in sight of any trail, if there is one.
bool findTrail(SimState& state, UnitIndex unit, const March& march);

/// Checks that the way ahead is clear, and otherwise chooses a waypoint. `slot` is from the formation's
/// centre.
void lookAhead(SimState& state, UnitIndex unit, const March& march, Vec2 slot);

/// Cuts the corners of his own way that he can, and notices when he has come to its end or lost it.
void lookAlongDetour(SimState& state, UnitIndex unit);

} // namespace echelon
