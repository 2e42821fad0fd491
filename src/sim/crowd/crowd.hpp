// Where each man gets to among the others. docs/movement.md says how they behave.
#pragma once

#include "avoidance.hpp"

#include "echelon/sim/tick_times.hpp"

#include <atomic>

namespace echelon {

/// Turns steerings into movement. Each pass reads what the one before left and writes only its own agent, so
/// the number of threads makes no difference to the result.
class Crowd {
public:
    /// Is to give their steerings to some men of a block of units.
    using Guide = std::function<void(std::size_t block, std::span<const UnitIndex> men)>;

    // In their order.
    /// Sorts all who are awake, and the sleepers near them, by where they are.
    void gather(const SimState& state, const Workers& workers);
    /// A few men at a time, so that they are still in the cache when their steerings are read.
    void hearWishes(SimState& state, const Workers& workers, const Guide& guide);
    void move(SimState& state, const Workers& workers, TickTimes& times);

private:
    /// Sleepers are left out of the crowd unless someone is awake in their zone, or one beside it.
    static constexpr std::uint32_t zonesAcross = 128;

    const Members& blockAfter(std::size_t block) const
    {
        return blocks_[std::min(block + 1, blocks_.size() - 1)];
    }
    void describeBlock(const SimState& state, std::size_t block, const Guide& guide);
    void gatherSleepers(const Units& units, const Workers& workers);
    void markZones(const Units& units, const Members& members);
    std::atomic<std::uint8_t>& zoneAt(Vec2 point, int asideX = 0, int asideZ = 0);
    void avoid(const SimState& state, const Workers& workers);

    std::vector<Members> blocks_;
    std::size_t count_ = 0; ///< In all of them.
    std::array<std::atomic<std::uint8_t>, std::size_t{zonesAcross} * zonesAcross> zones_{};
    Scrum scrum_;
    std::vector<Patch> patches_;
};

} // namespace echelon
