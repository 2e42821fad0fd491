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
    void survey(const SimState& state);

    /// Sets a marcher's course, and whether he is passing others.
    void heed(Assignment& assignment, Team team, Vec2 position, const Trail& trail, bool keepsRank) const;

private:
    static constexpr int sectors = 8;

    struct Cell {
        std::uint32_t survey = 0; ///< The rest is valid only if this is the current survey.
        std::uint8_t sectorsUsed = 0;
        std::array<Angle, sectors> courses{};
        std::array<std::uint16_t, sectors> commanders{};
    };

    /// The course of another, friendly march that comes the other way at this point, in one of these sectors.
    std::optional<Angle> oncomingAt(Vec2 point, const Assignment& assignment, Team team,
                                    unsigned among) const;

    GroundGrid<2> grid_;
    std::vector<Cell> cells_;
    std::uint32_t survey_ = 0;
    unsigned sectorsUsed_ = 0; ///< Anywhere.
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
