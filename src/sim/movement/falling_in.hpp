// A march of tens of thousands cannot give every man his post in one tick. Each is pencilled in for the very
// spot that his slot has at the goal, and over the next second or two they fall in by thousands: first those
// whose spots are good, and then the others, a company's worth at a time, on the nearest free ground.
#pragma once

#include "../formation/formation.hpp"

namespace echelon {

void pencilIn(SimState& state, March& march, const Roster& roster, const Layout& layout, Angle facing);

/// Does about `budget` of work for a group whose march `isFallingIn`, and returns how much.
int fallIn(SimState& state, UnitGroup& group, int budget);

} // namespace echelon
