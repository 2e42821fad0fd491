// All that shakes men. It is gathered as shock, which `morale.hpp` lets sink in.
#pragma once

#include "enemy_grid.hpp"

namespace echelon {

enum class Harm { Blow, Outflanking, Missile };

/// Tells his group, if he has one.
void noteInfluence(SimState& state, UnitIndex unit, Influence influence);

/// A wound shakes the man, and all his group by its share of their health.
void shakeByWound(SimState& state, UnitIndex victim, int lost, Harm harm);
void shakeByCharge(SimState& state, UnitIndex victim, Fixed impact);
/// Shakes those who stand by a man who has just fallen.
void shakeByDeath(SimState& state, const EnemyGrid& grid, UnitIndex fallen);
/// For one glance, in which that many enemies were behind the group or had come on its flank.
void shakeByEnemiesBehind(const SimState& state, UnitGroup& group, int enemies);
/// For one glance, in which it fought crowded into a narrow place.
void shakeByCrush(UnitGroup& group);
/// For one glance, in which that share of its front was pushed back.
void shakeByGivingGround(UnitGroup& group, Fixed share);
void shakeByPullingOut(UnitGroup& group);
/// Each block that has come loose shakes those who stand on masonry near it.
void shakeByCollapse(SimState& state, std::span<const BlockPos> blocks);

/// Loose men share the fear of their wounds as a group does, with whoever is near, and those answer the
/// attack.
void cryOut(SimState& state, const EnemyGrid& grid, UnitIndex unit);
/// A group that breaks is seen from some way off. Afterwards it shakes only those whom it runs through.
enum class Rout { Begins, GoesOn };
/// Friends who see men run lose heart, by how many those are beside themselves.
void spreadPanic(SimState& state, const EnemyGrid& grid, std::span<const UnitHandle> fugitives, Rout rout);

} // namespace echelon
