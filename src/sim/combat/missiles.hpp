#pragma once

#include "enemy_grid.hpp"

namespace echelon {

/// Height gives range, up to half as much again.
Fixed rangeFrom(const SimState& state, const Weapon& weapon, Fixed above);
Fixed rangeAgainst(const SimState& state, UnitIndex shooter, Fixed targetHeight);

/// Whether the terrain would let a shot through. A catapult does not care: it shoots at what is in the way.
bool hasClearShot(const SimState& state, UnitIndex shooter, Vec3 feet, UnitIndex target);

void shootAt(SimState& state, UnitIndex shooter, UnitIndex target);
void shootAt(SimState& state, UnitIndex shooter, Vec3 point);
/// The same, but it strays as a shot at a man does.
void shootAround(SimState& state, UnitIndex shooter, Vec3 point);

void flyMissiles(SimState& state, const EnemyGrid& grid);

} // namespace echelon
