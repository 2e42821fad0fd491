// What a climb or a ford takes out of men: their speed, and their strength.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// As against standing, or shuffling in his place.
inline bool isOnTheMove(const Units& units, UnitIndex unit)
{
    constexpr Fixed shuffle = 0.03_fx; ///< Metres a tick.
    return !isWithin(units.bodies[unit].drift, shuffle);
}

inline bool isWading(const SimState& state, Vec3 feet)
{
    return !state.navigation.layer().isOverBareGround(blockAt(feet)) &&
           state.world.at(blockAt(feet)) == Material::Water;
}

/// The share of their speed at which men go from one point to another.
Fixed paceOverGround(const SimState& state, Vec3 from, Vec3 to);
/// The same for those who cover `reach` metres of a trail each way. They slow as one, and so keep their
/// ranks.
Fixed paceOverGround(const SimState& state, const Trail& trail, Fixed along, Fixed reach);

/// How many times as fast as they march men run who are this tired.
inline Fixed runningPace(const SimTunables& tunables, Fixed fatigue)
{
    return 1_fx + (tunables.runPace - 1_fx) * (1_fx - fatigue);
}

/// Fugitives stumble over each other, so that fresher men catch the hindmost.
inline Fixed fleeingPace(const SimTunables& tunables, Fixed fatigue)
{
    return (1_fx + runningPace(tunables, fatigue)) / 2;
}

/// For one who has just stepped up a block. It writes only him.
void tireByClimbing(SimState& state, UnitIndex unit);

} // namespace echelon
