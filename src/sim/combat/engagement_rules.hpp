#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// How long a blow is remembered.
inline constexpr std::uint32_t grudgeTicks = 6 * ticksPerSecond;

/// How far a unit may go to fight, by his group's orders, stance and state.
struct EngagementRules {
    bool mayFight = false;
    bool mayShoot = false; ///< Archers on the march wait until their formation halts.
    Fixed chase;           ///< He goes for enemies who are this near.
    Fixed help;            ///< If he is idle, also for those this near who are fighting.
    Fixed leash;           ///< But not for those this far from his post, or from where his group engaged.
    std::optional<Vec2> origin;
    UnitHandle threat;    ///< Whom he goes for if nobody is near.
    UnitHandle preferred; ///< Whom the order names.
};

EngagementRules engagementRulesOf(const SimState& state, const UnitGroup& group);
EngagementRules engagementRulesOfLoose(const SimState& state, UnitIndex unit);

} // namespace echelon
