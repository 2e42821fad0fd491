// Two solid blocks cannot dodge through each other man by man: by the time they touch there is no room. So
// marchers look several metres ahead. If others come the opposite way, both sides close their files into
// alternate stripes, or at a pass keep right, and march through.
#pragma once

#include "echelon/sim/sim_state.hpp"
#include "echelon/world/ground_grid.hpp"

namespace echelon {

/// Who marches which way, on a coarse grid. It is made afresh every tick.
class Traffic {
public:
    void survey(const SimState& state, const Workers& workers);

    /// Sets a marcher's course, and whether he is passing others.
    void heed(Assignment& assignment, Team team, Vec2 position, const Trail& trail, bool keepsRank) const;

private:
    static constexpr int sectors = 8;

    struct Cell {
        std::array<Angle, sectors> courses{};
        std::array<std::uint16_t, sectors> commanders{};
    };

    /// One man, who stands for a stream.
    struct Sample {
        int cell = 0;
        Angle course;
        std::uint16_t commander = 0;
    };

    void sample(const SimState& state, std::size_t block);

    /// The course of another, friendly march that comes the other way at this point, in one of these sectors.
    std::optional<Angle> oncomingAt(Vec2 point, const Assignment& assignment, Team team,
                                    unsigned among) const;

    GroundGrid<2> grid_;
    std::vector<std::vector<Sample>> samples_; ///< For each block of units.
    std::vector<std::uint8_t> sectorsInCell_;  ///< A bit for each. Only those of a cell's entries are valid.
    std::vector<Cell> cells_;
    std::array<std::uint8_t, teamCount> sectorsUsed_{}; ///< By each alliance, anywhere.
};

/// Where a marcher is to walk.
struct Lane {
    Vec2 point;
    Fixed drop; ///< As in `PlaceInFile`.
};

Lane laneAmongOthers(const March& march, const Assignment& assignment, Fixed along, Vec2 slot);

/// A marcher's own lane, moved aside if he is passing others or falling into file.
inline Lane laneOf(const March& march, const Assignment& assignment, Fixed along, Vec2 slot)
{
    const Trail& trail = march.trails[assignment.trail];
    return assignment.passing || trail.stationAt(along).files != 0
               ? laneAmongOthers(march, assignment, along, slot)
               : Lane{trail.lanePoint(along, slot.x)};
}

} // namespace echelon
