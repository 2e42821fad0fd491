// What a blow does to a man, and to the nerve of his comrades.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

inline int scaled(int amount, Fixed factor)
{
    return static_cast<int>((std::int64_t{amount} * factor.raw + Fixed::one / 2) >> Fixed::fractionBits);
}

struct Blow {
    UnitHandle striker; ///< He may be dead by the time an arrow lands.
    TypeId strikerType{};
    Vec2 from;
    int damage = 0;
};

/// His weapon's damage, and more for his rank.
int strengthOf(const SimState& state, UnitIndex unit);

/// Those whose health is gone stay until the end of the tick, so that two can kill each other.
void wound(SimState& state, UnitIndex victim, const Blow& blow);

/// Strikes or shoots, and starts to reload.
void attack(SimState& state, UnitIndex unit, UnitIndex foe);
void reload(SimState& state, UnitIndex unit);

} // namespace echelon
