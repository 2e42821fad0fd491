#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Finds an alliance's enemies near a point, so each `Team` here is the one that an alliance is known by. It
/// is made afresh for every tick in which there are two teams.
class EnemyGrid {
public:
    void rebuild(const SimState& state);

    /// A quick no for most of an army: whether there may be an enemy within `reach`.
    bool mayHaveEnemy(Vec2 point, Team team, Fixed reach) const;

    /// Calls `visit(unit)` for enemies in square rings that grow outward. It returns how far it still wants
    /// to look, so that one near enemy ends the search. A building may come more than once.
    template <class Visit>
    void forEnemies(Vec2 point, Team team, Fixed reach, Visit visit) const
    {
        const auto [column, row] = cells_.cellOf(point);
        for (int ring = 0; Fixed::fromInt((ring - 1) << cellBits) <= reach; ++ring) {
            for (int z = std::max(0, row - ring); z <= std::min(cells_.down - 1, row + ring); ++z) {
                const int step = std::abs(z - row) == ring ? 1 : 2 * ring;
                for (int x = column - ring; x <= column + ring; x += step) {
                    if (x < 0 || x >= cells_.across ||
                        (cells_.teams[z * cells_.across + x] & ~bitOf(team)) == 0) {
                        continue;
                    }
                    for (int entry = first_[z * cells_.across + x]; entry >= 0;
                         entry = entries_[entry].next) {
                        reach = entries_[entry].team != team ? std::min(reach, visit(entries_[entry].unit))
                                                             : reach;
                    }
                }
            }
        }
    }

private:
    static constexpr int cellBits = 2;
    static constexpr int zoneBits = 4;

    struct Layer {
        int bits = 0;
        BlockPos corner;
        int across = 0;
        int down = 0;
        std::vector<std::uint8_t> teams; ///< A bit for each that is there.

        void reset(const BlockBox& bounds);
        std::pair<int, int> cellOf(Vec2 point) const
        {
            return {std::clamp((point.x.floor() - corner.x) >> bits, 0, across - 1),
                    std::clamp((point.z.floor() - corner.z) >> bits, 0, down - 1)};
        }
    };
    struct Entry {
        UnitIndex unit = 0;
        int next = -1;
        Team team{};
    };

    Layer cells_{cellBits};
    Layer zones_{zoneBits};
    std::vector<int> first_; ///< Valid only for cells that have a team.
    std::vector<Entry> entries_;
};

} // namespace echelon
