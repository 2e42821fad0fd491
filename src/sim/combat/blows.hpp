// What a blow does to a man.
#pragma once

#include "enemy_grid.hpp"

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
    Fixed force = 1_fx; ///< What the striker's state and the ground make of that.
    Fixed impact;       ///< What a charge adds, in blows.
    bool isMissile = false;
    bool isOfABody = false; ///< He is in the front of a battle line, and neither laps nor fights alone.
};

/// He and his group know who is after them, hurt or not.
void noteAttack(SimState& state, UnitIndex victim, UnitHandle attacker);

/// His weapon's damage, and more for his rank.
int strengthOf(const SimState& state, UnitIndex unit);

/// Those whose health is gone stay until the end of the tick, so that two can kill each other.
void wound(SimState& state, UnitIndex aimedAt, const Blow& blow);
/// The same from a fall of masonry, which nobody wards off.
void crush(SimState& state, UnitIndex victim, int damage);

/// Strikes or shoots, and starts to reload.
/// `aim` is what a player's aim makes of a blow.
void attack(SimState& state, UnitIndex unit, UnitIndex foe, Fixed aim = 1_fx);
void reload(SimState& state, UnitIndex unit);

} // namespace echelon
