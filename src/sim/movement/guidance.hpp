#pragma once

#include "steering.hpp"

#include "echelon/base/prefetch.hpp"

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
    void begin(const SimState& state);
    /// The next few of a block who are awake. Each block may be on a thread of its own.
    void guide(SimState& state, const Traffic& traffic, std::size_t block, std::span<const UnitIndex> men);
    void addUpTallies(const SimState& state);

    /// By the index of the commander's group.
    std::span<const Tally> tallies() const { return tallies_; }

private:
    /// Men who are stored together are nearly all on one march, so a thread needs few of these.
    struct Run {
        GroupHandle commander;
        Tally tally;
    };

    struct alignas(bytesInACacheLine) Block {
        Run present;
        std::vector<Run> earlier;
    };

    void addUp(const SimState& state, const Run& run);

    std::vector<Block> blocks_;
    std::vector<Tally> tallies_;
};

} // namespace echelon
