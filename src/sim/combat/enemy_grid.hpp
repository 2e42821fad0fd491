#pragma once

#include "echelon/sim/sim_state.hpp"
#include "echelon/world/ground_grid.hpp"

namespace echelon {

/// Finds an alliance's enemies near a point, so each `Team` here is the one that an alliance is known by. It
/// is made afresh for every tick in which there are two teams.
class EnemyGrid {
public:
    /// All that a search needs to pass a unit over, which spares it the jumps through the army's tables.
    struct Entry {
        Vec2 middle;
        Fixed halfWidth; ///< Of a building.
        UnitIndex unit = 0;
        int next = -1;
        GroupHandle group;
        Team team{};
    };

    void rebuild(const SimState& state);

    /// A quick no for most of an army: whether there may be an enemy within `reach`.
    bool mayHaveEnemy(Vec2 point, Team team, Fixed reach) const;

    /// Nobody within `reach` stands lower than this.
    Fixed lowestNear(Vec2 point, Fixed reach) const;

    /// Calls `visit(unit, apart)` for enemies within `reach`, in square rings that grow outward. `apart`
    /// leads to a man's middle, or to the nearest of a building's walls. `visit` returns how far it still
    /// wants to look, so that one near enemy ends the search. A building may come more than once.
    template <class Visit>
    void forEnemies(Vec2 point, Team team, Fixed reach, Visit visit) const
    {
        const int column = cells_.columnOf(point.x);
        const int row = cells_.rowOf(point.z);
        for (int ring = 0; Fixed::fromInt((ring - 1) * Cells::squareSize) <= reach; ++ring) {
            for (int z = std::max(0, row - ring); z <= std::min(cells_.rows() - 1, row + ring); ++z) {
                const int step = std::abs(z - row) == ring ? 1 : 2 * ring;
                for (int x = column - ring; x <= column + ring; x += step) {
                    if (x >= 0 && x < cells_.columns() &&
                        (teamsInCell_[cells_.indexOf(x, z)] & ~bitOf(team)) != 0 &&
                        isWithin(cells_.nearestIn(x, z, point) - point, reach)) {
                        reach = forEnemiesIn(cells_.indexOf(x, z), point, team, reach, visit);
                    }
                }
            }
        }
    }

    /// The enemy within `reach` with the lowest `scoreOf(unit, distance, toBeat)`, which is nothing for one
    /// who will not do, and otherwise no less than his distance.
    template <class Score>
    std::optional<UnitIndex> best(Vec2 point, Team team, Fixed reach, Score scoreOf) const
    {
        std::optional<UnitIndex> found;
        Fixed toBeat = 1000_fx;
        if (mayHaveEnemy(point, team, reach)) {
            forEnemies(point, team, reach, [&](UnitIndex other, Vec2 apart) {
                if (const std::optional<Fixed> score = scoreOf(other, length(apart), toBeat);
                    score && *score < toBeat) {
                    toBeat = *score;
                    found = other;
                }
                return toBeat;
            });
        }
        return found;
    }

    /// Calls `visit(entry)` for friend and foe alike, in the box between two corners and a little beyond.
    template <class Visit>
    void forUnitsIn(Vec2 low, Vec2 high, Visit visit) const
    {
        cells_.forSquares(low, high, [&](int cell) {
            for (int index = teamsInCell_[cell] != 0 ? first_[cell] : -1; index >= 0;
                 index = entries_[index].next) {
                visit(entries_[index]);
            }
        });
    }

    /// The same for the soldiers within `reach`.
    template <class Visit>
    void forUnitsNear(Vec2 point, Fixed reach, Visit visit) const
    {
        forUnitsIn(point - Vec2{reach, reach}, point + Vec2{reach, reach}, [&](const Entry& entry) {
            if (entry.halfWidth == 0_fx && isWithin(entry.middle - point, reach)) {
                visit(entry);
            }
        });
    }

private:
    using Cells = GroundGrid<2>;
    using Zones = GroundGrid<4>;

    template <class Visit>
    Fixed forEnemiesIn(int cell, Vec2 point, Team team, Fixed reach, Visit& visit) const
    {
        for (int index = first_[cell]; index >= 0; index = entries_[index].next) {
            const Entry& entry = entries_[index];
            const Vec2 apart = nearestInSquare(entry.middle, entry.halfWidth, point) - point;
            if (entry.team != team && isWithin(apart, reach)) {
                reach = std::min(reach, visit(entry.unit, apart));
            }
        }
        return reach;
    }

    Cells cells_;
    Zones zones_;
    // A bit for each team that is there.
    std::vector<std::uint8_t> teamsInCell_;
    std::vector<std::uint8_t> teamsInZone_;
    std::vector<Fixed> lowestInZone_;
    std::vector<int> first_; ///< Valid only for cells that have a team.
    std::vector<Entry> entries_;
};

} // namespace echelon
