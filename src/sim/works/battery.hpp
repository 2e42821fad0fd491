#pragma once

#include "../formation/formation.hpp"

namespace echelon {

/// Whether engines are to carry out this order, and not sappers.
bool isForEngines(const SimState& state, const Roster& roster, const Order& order);

/// With its `exit` where they are all in range, and no nearer than that.
Worksite siteBattery(const SimState& state, const Roster& roster, const Order& order);

/// What they face.
Vec3 markOf(const World& world, const Order& order);

/// One tick of it. Returns whether it is over: the breach is open or comes no nearer to that, or a
/// bombardment has had a volley and another order is waiting.
bool fireBattery(SimState& state, UnitGroup& group);

/// Whether men can walk through nearly all of its width.
bool isOpen(const NavLayer& layer, const Passage& passage);

} // namespace echelon
