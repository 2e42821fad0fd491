#pragma once

#include "steering.hpp"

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

/// Gives each unit who is awake his steering for this tick.
class Guidance {
public:
    void guide(SimState& state, const Workers& workers, const Traffic& traffic);

    /// By the index of the commander's group.
    std::span<const Tally> tallies() const { return tallies_; }

private:
    /// Men who are stored together are nearly all on one march, so a thread needs few of these.
    struct Run {
        GroupHandle commander;
        Tally tally;
    };

    void guideBlock(SimState& state, const Traffic& traffic, std::size_t block);

    std::vector<std::vector<Run>> runs_; ///< For each block of units.
    std::vector<Tally> tallies_;
};

} // namespace echelon
