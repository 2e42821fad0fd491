// Missions: the player says what, and the leader works out how. docs/missions.md explains them.
//
// Four times a second a leader with a mission takes stock of his companies and of the enemy that his side can
// see (`troops`, `situation`), and decides what stage his plan is at (`assault`, `defence`, `withdrawal`).
// Drawing it (`dispositions`) gives each company a role and a sector. From then on each leader under him
// looks after his own reserve (`reserves`), and each company's own leader decides what its role asks of it
// (`parts`).
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Whether leaders take stock in this tick. To survey a host is slow work, and it is slow to change.
inline bool isTimeForReview(const SimState& state)
{
    constexpr UnitIndex menOfTwoHosts = 40'000;
    const std::uint32_t ticksBetween = state.units.size() < menOfTwoHosts ? 5 : 10;
    return state.tick % ticksBetween == 0;
}

void conductMissions(SimState& state);
/// Makes the first plan for each mission that has none, so that it shows while the game is paused.
void planNewMissions(SimState& state);

/// What a leader would do who was given this mission now, with those under him or with these men.
ForeseenPlan foreseePlan(const SimState& state, GroupHandle leader, const Order& mission);
ForeseenPlan foreseePlan(const SimState& state, std::span<const UnitHandle> men, const Order& mission);

} // namespace echelon
