#pragma once

#include "avoidance.hpp"
#include "guidance.hpp"
#include "neighbour_grid.hpp"

namespace echelon {

/// Turns steerings into movement. Each pass reads what the one before left and writes only its own agent, so
/// the number of threads makes no difference to the result.
class Crowd {
public:
    void move(SimState& state, const Workers& workers, const Steerings& steerings);

private:
    void gather(const SimState& state, const Workers& workers, const Steerings& steerings);
    void addSleepersNear(const Units& units);
    void findNeighbours(std::uint32_t agent);
    void prepareCommit(const SimState& state, std::size_t gathered) const;
    void commit(SimState& state, std::uint32_t agent) const;
    void affectNeighbours(SimState& state) const;

    bool isAwake(std::uint32_t agent) const { return sources_[agent] < awakeCount_; }

    // In the order of gathering: the awake, as in the steerings, and then the sleepers near them.
    std::vector<UnitIndex> units_;
    std::vector<Vec2> points_;
    std::size_t awakeCount_ = 0;
    std::vector<std::uint8_t> stirredZones_;

    // In the order of the grid.
    NeighbourGrid grid_;
    std::vector<std::uint32_t> sources_;

    std::vector<Agent> agents_;
    std::vector<Neighbours> neighbours_;
    std::vector<Vec2> ends_;
    std::vector<Vec2> correctedEnds_;
    Fixed largestRadius_;
};

} // namespace echelon
