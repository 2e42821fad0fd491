// Marches that cross. Two bodies of men who both keep moving jam in each other, while one that stands is
// easily walked round or through. So a group halts while another moves across the ground just ahead of it,
// and those behind it halt too.
//
// It cannot lock, since a group gives way only to one that is moving, or behind one that does so.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Who stands in whose path. It keeps only scratch memory from one use to the next.
class Crossings {
public:
    /// By the index of a group.
    struct Standing {
        bool mayHalt = false;   ///< It is under way, and not in a pass.
        bool waitsTurn = false; ///< At a pass.
        int queue = -1;         ///< Which pass is next, where the queue itself keeps them apart.
    };

    /// For each group by its index, whom it must give way to, if anyone.
    std::vector<GroupHandle> resolve(const SimState& state, std::span<const Standing> standings);

private:
    struct Occupant {
        std::uint32_t group = 0;
        Angle course;
    };
    struct Cell {
        std::uint32_t survey = 0; ///< The rest is valid only if this is the current survey.
        std::uint8_t count = 0;
        std::array<Occupant, 2> occupants{};
    };
    struct Meeting {
        std::uint32_t group = 0;
        bool crosses = false; ///< Otherwise it goes the same way.
    };

    void survey(const SimState& state);
    std::size_t indexOf(Vec2 point) const;
    void mark(Vec2 point, Occupant occupant);
    /// Those whom a group would run into; or, standing, has in its ranks.
    std::vector<Meeting> meetingsOf(const SimState& state, const UnitGroup& group) const;

    BlockPos corner_;
    int cellsAcross_ = 0;
    int cellsDown_ = 0;
    std::vector<Cell> cells_;
    std::uint32_t survey_ = 0;
};

} // namespace echelon
