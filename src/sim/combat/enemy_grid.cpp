#include "enemy_grid.hpp"

namespace echelon {

void EnemyGrid::Layer::reset(const BlockBox& bounds)
{
    corner = bounds.low;
    across = (bounds.size().x >> bits) + 1;
    down = (bounds.size().z >> bits) + 1;
    teams.assign(across * down, 0);
}

void EnemyGrid::rebuild(const SimState& state)
{
    cells_.reset(state.world.bounds());
    zones_.reset(state.world.bounds());
    first_.resize(cells_.teams.size());
    entries_.clear();
    const Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        const Team team = state.allianceOf(unit);
        const Fixed half = units.states[unit].isBuilding() ? state.typeOf(unit).radius : 0_fx;
        const auto [left, near] = cells_.cellOf(units.positions.flat(unit) - Vec2{half, half});
        const auto [right, far] = cells_.cellOf(units.positions.flat(unit) + Vec2{half, half});
        for (int z = near; z <= far; ++z) {
            for (int x = left; x <= right; ++x) {
                const int cell = z * cells_.across + x;
                entries_.push_back({unit, cells_.teams[cell] != 0 ? first_[cell] : -1, team});
                first_[cell] = static_cast<int>(entries_.size()) - 1;
                cells_.teams[cell] |= bitOf(team);
                zones_.teams[(z >> (zoneBits - cellBits)) * zones_.across + (x >> (zoneBits - cellBits))] |=
                    bitOf(team);
            }
        }
    }
}

bool EnemyGrid::mayHaveEnemy(Vec2 point, Team team, Fixed reach) const
{
    const auto [left, near] = zones_.cellOf(point - Vec2{reach, reach});
    const auto [right, far] = zones_.cellOf(point + Vec2{reach, reach});
    unsigned teams = 0;
    for (int z = near; z <= far; ++z) {
        for (int x = left; x <= right; ++x) {
            teams |= zones_.teams[z * zones_.across + x];
        }
    }
    return (teams & ~bitOf(team)) != 0;
}

} // namespace echelon
