// Which way a group faces when it meets the enemy, and how it comes round to him.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The way that its men face, by and large.
Angle frontOf(const SimState& state, const UnitGroup& group);
/// The way that it is first drawn up.
Angle frontOnMeeting(const SimState& state, const UnitGroup& group);

/// Each man turns where he stands, by right angles, so the ranks become files and none has to cross another.
Angle turnedOnTheSpot(Angle facing, Angle toward);

/// Fronts that have met at a slant would fight only with their corners. Nothing if its line has no need to
/// turn.
std::optional<Angle> squaredUp(const SimState& state, const UnitGroup& group, UnitIndex enemy);

/// For a line that is in a fight with nobody before it: a glance's worth of turning to those on its flank or
/// rear. That takes less time if they are too few to keep its men busy, or if it has been told to attack
/// them. Returns whether it is ready to face `bearing`.
bool comeRound(const SimState& state, UnitGroup& group, Angle bearing, std::size_t enemiesNear,
               bool isToldTo);

} // namespace echelon
