#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The soldiers of one alliance, or its buildings, sorted into rows of square cells. Any stretch of a row is
/// then one run in memory, and two numbers tell whether it is empty.
class UnitGrid {
public:
    static constexpr Fixed aboveAll = 1000_fx; ///< Metres.

    /// All that a search needs to pass a unit over, which spares it the jumps through the army's tables.
    struct Entry {
        Vec2 middle;
        UnitIndex unit = 0;
        GroupHandle group;
        Team team{};
        std::uint8_t halfMetres = 0; ///< From a building's middle to its walls.
        bool isRanked = false;
        bool barsWay = false;

        Fixed halfWidth() const { return 0.5_fx * halfMetres; }
    };

    void clear() { runs_.clear(); }
    /// The units from `first` to before `last`, which must be of one kind with the others.
    void add(UnitIndex first, UnitIndex last) { runs_.emplace_back(first, last); }
    bool isEmpty() const { return runs_.empty(); }
    /// All below wait for this. It must not be empty.
    void sort(const SimState& state);

    Team alliance() const { return alliance_; }
    bool holdsBuildings() const { return widest_ > 0_fx; }
    bool mayHaveAnyNear(Vec2 point, Fixed reach) const;
    Fixed lowestNear(Vec2 point, Fixed reach) const;

    template <class Visit>
    void forRunsIn(Vec2 low, Vec2 high, Visit visit) const
    {
        const int west = westOf(low.x);
        const int east = eastOf(high.x);
        const int last = std::min(rows_ - 1, rowOf(high.z));
        for (int row = std::max(0, rowOf(low.z)); row <= last; ++row) {
            visit(runOf(row, west, east));
        }
    }

    /// As `EnemyGrid::forEnemies`, row by row from the point outward. Returns how far it still wants to look.
    template <class Visit>
    Fixed forNearest(Vec2 point, Fixed reach, Visit& visit) const
    {
        const int own = rowOf(point.z);
        int north = std::min(own, rows_ - 1);
        int south = std::max(own + 1, 0);
        for (;;) {
            const Fixed toNorth = north < 0 ? farOff : std::max(0_fx, point.z - edgeOf(north + 1) - widest_);
            const Fixed toSouth = south >= rows_ ? farOff : std::max(0_fx, edgeOf(south) - point.z - widest_);
            const Fixed away = std::min(toNorth, toSouth);
            if (away > reach) {
                return reach;
            }
            const int row = toNorth <= toSouth ? north-- : south++;
            const Fixed aside = Fixed::fromRaw(integerRoot(squared(reach) - squared(away)) + 1) + widest_;
            for (const Entry& entry : runOf(row, westOf(point.x - aside), eastOf(point.x + aside))) {
                const Vec2 apart = (holdsBuildings() ? nearestInSquare(entry.middle, entry.halfWidth(), point)
                                                     : entry.middle) -
                                   point;
                if (isWithin(apart, reach)) {
                    reach = std::min(reach, visit(entry.unit, apart));
                }
            }
        }
    }

private:
    static constexpr Fixed farOff = 30000_fx; ///< Metres.

    void fitTo(const Positions& positions);
    int rowOf(Fixed z) const { return (z - corner_.z).raw >> cellBits_; }
    Fixed edgeOf(int row) const { return corner_.z + Fixed::fromRaw(std::int64_t{row} << cellBits_); }
    // The first column of a stretch, and the one after its last.
    int westOf(Fixed x) const { return std::clamp((x - corner_.x).raw >> cellBits_, 0, columns_); }
    int eastOf(Fixed x) const { return std::clamp(((x - corner_.x).raw >> cellBits_) + 1, 0, columns_); }

    std::span<const Entry> runOf(int row, int west, int east) const
    {
        const std::uint32_t* starts = &starts_[row * columns_];
        return {entries_.data() + starts[west], entries_.data() + starts[east]};
    }

    std::vector<std::pair<UnitIndex, UnitIndex>> runs_;
    Team alliance_{};
    Fixed widest_; ///< The greatest half width.
    Vec2 corner_;
    int cellBits_ = 0; ///< Of raw units.
    int columns_ = 0;
    int rows_ = 0;
    std::vector<std::uint32_t> starts_; ///< For each cell, and one more.
    std::vector<Entry> entries_;
    std::vector<Fixed> lowestInRow_;
};

} // namespace echelon
