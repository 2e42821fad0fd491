// A charge is a run that ends in a blow. It adds to that blow and throws the man back, unless it meets braced
// polearms, which turn it on the one who charges.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Metres from the enemy at which he breaks into a run.
inline Fixed chargeRangeOf(const UnitType& type)
{
    constexpr int secondsAway = 3;
    return type.speed * secondsAway;
}

/// Once at each glance, for one who fights. It writes only him.
void keepCountOfRun(SimState& state, UnitIndex unit);

/// Spends a man's run. Returns what it adds to his blow, in blows.
Fixed spendRun(SimState& state, UnitIndex unit, UnitIndex victim);

void throwBack(SimState& state, UnitIndex victim, Vec2 from, Fixed impact);

} // namespace echelon
