#include "enemy_grid.hpp"

namespace echelon {

void EnemyGrid::rebuild(const SimState& state, const Workers& workers)
{
    constexpr UnitIndex fewestToShare = 2000;
    const Units& units = state.units;
    std::ranges::for_each(grids_, &UnitGrid::clear);
    // Comrades lie together, so this goes by runs.
    for (UnitIndex first = 0, last = 0; first < units.size(); first = last) {
        const Team team = units.profiles[first].team;
        const bool isBuilding = units.states[first].isBuilding();
        for (++last; last < units.size() && units.profiles[last].team == team &&
                     units.states[last].isBuilding() == isBuilding;
             ++last) {
        }
        grids_[static_cast<std::size_t>(state.alliances.of(team)) + (isBuilding ? teamCount : 0)].add(first,
                                                                                                      last);
    }
    inUse_.clear();
    for (UnitGrid& grid : grids_) {
        if (!grid.isEmpty()) {
            inUse_.push_back(&grid);
        }
    }
    workers.forEach(inUse_.size(), units.size() < fewestToShare ? inUse_.size() : 1,
                    [&](std::size_t i) { inUse_[i]->sort(state); });
}

bool EnemyGrid::mayHaveEnemy(Vec2 point, Team team, Fixed reach) const
{
    return std::ranges::any_of(inUse_, [&](const UnitGrid* grid) {
        return grid->alliance() != team && grid->mayHaveAnyNear(point, reach);
    });
}

Fixed EnemyGrid::lowestEnemyNear(Vec2 point, Team team, Fixed reach) const
{
    Fixed lowest = UnitGrid::aboveAll;
    for (const UnitGrid* grid : inUse_) {
        if (grid->alliance() != team) {
            lowest = std::min(lowest, grid->lowestNear(point, reach));
        }
    }
    return lowest;
}

} // namespace echelon
