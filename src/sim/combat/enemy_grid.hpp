#pragma once

#include "unit_grid.hpp"

namespace echelon {

/// Finds an alliance's enemies near a point, so each `Team` here is the one that an alliance is known by. It
/// is made afresh for every tick in which there are two teams. Each alliance is sorted apart, so that a
/// search passes over a whole army of friends for nothing.
class EnemyGrid {
public:
    using Entry = UnitGrid::Entry;

    void rebuild(const SimState& state, const Workers& workers);

    /// A quick no for most of an army: whether there may be an enemy within `reach`.
    bool mayHaveEnemy(Vec2 point, Team team, Fixed reach) const;

    /// No enemy within `reach` stands lower than this.
    Fixed lowestEnemyNear(Vec2 point, Team team, Fixed reach) const;

    /// Calls `visit(unit, apart)` for enemies within `reach`, roughly the nearest first. `apart` leads to a
    /// man's middle, or to the nearest of a building's walls. `visit` returns how far it still wants to look,
    /// so that one near enemy ends the search.
    template <class Visit>
    void forEnemies(Vec2 point, Team team, Fixed reach, Visit visit) const
    {
        for (const UnitGrid* grid : inUse_) {
            if (grid->alliance() != team) {
                reach = grid->forNearest(point, reach, visit);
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
        forEnemies(point, team, reach, [&](UnitIndex other, Vec2 apart) {
            if (const std::optional<Fixed> score = scoreOf(other, length(apart), toBeat);
                score && *score < toBeat) {
                toBeat = *score;
                found = other;
            }
            return toBeat;
        });
        return found;
    }

    /// The same, among those who also pass a test that is too dear to try on each. It gives up after a few.
    template <class Score, class Test>
    std::optional<UnitIndex> bestWhoPasses(Vec2 point, Team team, Fixed reach, Score scoreOf,
                                           Test passes) const
    {
        constexpr std::size_t mostTried = 6;
        std::array<UnitIndex, mostTried> failed{};
        for (auto last = failed.begin(); last != failed.end(); ++last) {
            const auto found = best(point, team, reach, [&](UnitIndex other, Fixed distance, Fixed toBeat) {
                return std::find(failed.begin(), last, other) == last ? scoreOf(other, distance, toBeat)
                                                                      : std::nullopt;
            });
            if (!found || passes(*found)) {
                return found;
            }
            *last = *found;
        }
        return std::nullopt;
    }

    /// Calls `visit(entries)` with runs of soldiers, friend and foe alike, that cover the box
    /// between two corners and a little beyond.
    template <class Visit>
    void forRunsIn(Vec2 low, Vec2 high, Visit visit) const
    {
        for (const UnitGrid* grid : inUse_) {
            if (!grid->holdsBuildings()) {
                grid->forRunsIn(low, high, visit);
            }
        }
    }

    /// Calls `visit(entry)` for each soldier within `reach`.
    template <class Visit>
    void forUnitsNear(Vec2 point, Fixed reach, Visit visit) const
    {
        forRunsIn(point - Vec2{reach, reach}, point + Vec2{reach, reach}, [&](std::span<const Entry> run) {
            for (const Entry& entry : run) {
                if (isWithin(entry.middle - point, reach)) {
                    visit(entry);
                }
            }
        });
    }

private:
    std::array<UnitGrid, std::size_t{2} * teamCount> grids_; ///< Soldiers by alliance, and then buildings.
    std::vector<UnitGrid*> inUse_;
};

} // namespace echelon
