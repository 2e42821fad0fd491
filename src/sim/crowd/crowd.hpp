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
    void move(SimState& state, const Workers& workers, TickTimes& times);

private:
    /// Sleepers are left out of the crowd unless someone is awake in their zone, or one beside it.
    static constexpr std::uint32_t zonesAcross = 128;

    /// Returns how many there are.
    std::size_t gather(SimState& state, const Workers& workers);
    void gatherSleepers(const Units& units, const Workers& workers);
    void markZones(const Units& units, const Members& members);
    std::atomic<std::uint8_t>& zoneAt(Vec2 point, int asideX = 0, int asideZ = 0);
    void avoid(const SimState& state, const Workers& workers, std::size_t count);

    std::vector<Members> blocks_;
    std::array<std::atomic<std::uint8_t>, std::size_t{zonesAcross} * zonesAcross> zones_{};
    Scrum scrum_;
    std::vector<Patch> patches_;
};

} // namespace echelon
