#include "enemy_grid.hpp"

namespace echelon {

namespace {

constexpr Fixed aboveAll = 1000_fx; ///< Metres.

} // namespace

void EnemyGrid::rebuild(const SimState& state)
{
    cells_ = Cells(state.world.bounds());
    zones_ = Zones(state.world.bounds());
    teamsInCell_.assign(cells_.size(), 0);
    teamsInZone_.assign(zones_.size(), 0);
    lowestInZone_.assign(zones_.size(), aboveAll);
    first_.resize(cells_.size());
    entries_.clear();
    const Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        const Team team = state.allianceOf(unit);
        const Vec2 middle = units.positions.flat(unit);
        const Fixed half = units.states[unit].isBuilding() ? state.typeOf(unit).halfFootprint() : 0_fx;
        const Vec2 toCorner{half, half};
        cells_.forSquares(middle - toCorner, middle + toCorner, [&](int cell) {
            entries_.push_back({middle, half, unit, teamsInCell_[cell] != 0 ? first_[cell] : -1,
                                units.profiles[unit].group, team});
            first_[cell] = static_cast<int>(entries_.size()) - 1;
            teamsInCell_[cell] |= bitOf(team);
        });
        zones_.forSquares(middle - toCorner, middle + toCorner, [&](int zone) {
            teamsInZone_[zone] |= bitOf(team);
            lowestInZone_[zone] = std::min(lowestInZone_[zone], units.positions.y[unit]);
        });
    }
}

bool EnemyGrid::mayHaveEnemy(Vec2 point, Team team, Fixed reach) const
{
    unsigned teams = 0;
    zones_.forSquares(point - Vec2{reach, reach}, point + Vec2{reach, reach},
                      [&](int zone) { teams |= teamsInZone_[zone]; });
    return (teams & ~bitOf(team)) != 0;
}

Fixed EnemyGrid::lowestNear(Vec2 point, Fixed reach) const
{
    Fixed lowest = aboveAll;
    zones_.forSquares(point - Vec2{reach, reach}, point + Vec2{reach, reach},
                      [&](int zone) { lowest = std::min(lowest, lowestInZone_[zone]); });
    return lowest;
}

} // namespace echelon
