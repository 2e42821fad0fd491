// A group in a fight: when it halts for one, when it breaks and rallies, and how it forms up afterwards.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// How much of a commander's following has found an enemy in this tick.
struct Contact {
    int melee = 0;
    int meleeFighting = 0;
    int shooters = 0;
    int shootersAiming = 0;
    MeanPoint towardEnemy;

    void count(const SimState& state, UnitIndex unit)
    {
        const UnitType& type = state.typeOf(unit);
        const Fighter& fighter = state.units.fighters[unit];
        const bool shoots = type.weapon.shoots();
        (shoots ? shooters : melee) += shoots || type.role == Role::Melee ? 1 : 0;
        if (fighter.foe && (shoots || state.units.states[unit].fights())) {
            ++(shoots ? shootersAiming : meleeFighting);
            towardEnemy.add(shoots ? Vec2{} : limited(fighter.aim - state.units.positions.flat(unit), 1_fx));
        }
    }
};

/// `contacts` is by group.
void followEngagements(SimState& state, std::span<const Contact> contacts);

} // namespace echelon
