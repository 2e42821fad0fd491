#pragma once

#include "guidance.hpp"

namespace echelon {

/// How the men of one march are getting on, this tick.
struct Tally {
    int moving = 0;
    int homing = 0;
    int gettingOn = 0;
    std::int64_t lag = 0;    ///< Summed over those who keep to the trail.
    std::int64_t toGoal = 0; ///< Summed over those who are homing.

    Fixed meanLag() const { return Fixed::fromRaw(lag / std::max(1, moving)); }
    bool isAlmostThere() const
    {
        constexpr int leastPercentHoming = 90;
        constexpr Fixed mostMeanWayLeft = 1.5_fx; ///< Metres.
        return homing * 100 >= moving * leastPercentHoming &&
               toGoal <= std::int64_t{homing} * mostMeanWayLeft.raw;
    }
};

/// One for each group, by its index.
void tallyMarches(const Steerings& steerings, std::span<Tally> tallies);

/// Moves a group's anchor on, and gives its phase the cues that the march and the enemy call for.
void paceMarch(SimState& state, UnitGroup& group, const Tally& tally);

} // namespace echelon
