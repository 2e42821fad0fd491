#include "unit_grid.hpp"

#include <numeric>

namespace echelon {

/// Cells are 4 m wide, unless a few units lie so far apart that nearly all would be empty.
void UnitGrid::fitTo(const Positions& positions)
{
    constexpr int leastCellBits = Fixed::fractionBits + 2;
    constexpr std::size_t cellsForAUnit = 4;
    constexpr std::size_t cellsForAnyone = 64;
    Vec2 low = positions.flat(runs_.front().first);
    Vec2 high = low;
    std::size_t count = 0;
    for (const auto& [first, last] : runs_) {
        for (UnitIndex unit = first; unit < last; ++unit) {
            low = {Fixed{std::min(low.x.raw, positions.x[unit].raw)},
                   Fixed{std::min(low.z.raw, positions.z[unit].raw)}};
            high = {Fixed{std::max(high.x.raw, positions.x[unit].raw)},
                    Fixed{std::max(high.z.raw, positions.z[unit].raw)}};
        }
        count += last - first;
    }
    corner_ = low;
    for (cellBits_ = leastCellBits;; ++cellBits_) {
        columns_ = ((high.x - low.x).raw >> cellBits_) + 1;
        rows_ = rowOf(high.z) + 1;
        if (static_cast<std::size_t>(columns_) * rows_ <= count * cellsForAUnit + cellsForAnyone) {
            break;
        }
    }
    entries_.resize(count);
}

void UnitGrid::sort(const SimState& state)
{
    const Units& units = state.units;
    fitTo(units.positions);
    alliance_ = state.allianceOf(runs_.front().first);
    const bool areBuildings = units.states[runs_.front().first].isBuilding();
    const auto cellOf = [corner = corner_, bits = cellBits_, columns = columns_](Vec2 point) {
        return ((point.z - corner.z).raw >> bits) * columns + ((point.x - corner.x).raw >> bits);
    };

    // A counting sort. Each cell's count is kept two further on, so that summing and then filling leave its
    // start.
    starts_.assign(rows_ * columns_ + 2, 0);
    for (const auto& [first, last] : runs_) {
        for (UnitIndex unit = first; unit < last; ++unit) {
            ++starts_[cellOf(units.positions.flat(unit)) + 2];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    lowestInRow_.assign(rows_, aboveAll);
    widest_ = 0_fx;
    for (const auto& [first, last] : runs_) {
        for (UnitIndex unit = first; unit < last; ++unit) {
            const Vec2 middle = units.positions.flat(unit);
            const bool isRanked = units.states[unit].fights() && units.stands[unit].isRanked;
            Entry& entry = entries_[starts_[cellOf(middle) + 1]++];
            entry = {middle,
                     unit,
                     units.profiles[unit].group,
                     alliance_,
                     0,
                     isRanked,
                     isRanked && units.stands[unit].barsWay};
            if (Fixed& lowest = lowestInRow_[rowOf(middle.z)]; units.positions.y[unit] < lowest) {
                lowest = units.positions.y[unit];
            }
            if (areBuildings) {
                entry.halfMetres =
                    static_cast<std::uint8_t>((state.typeOf(unit).halfFootprint() * 2).floor());
                widest_ = std::max(widest_, entry.halfWidth());
            }
        }
    }
}

bool UnitGrid::mayHaveAnyNear(Vec2 point, Fixed reach) const
{
    const Vec2 toCorner{reach + widest_, reach + widest_};
    bool hasAny = false;
    forRunsIn(point - toCorner, point + toCorner,
              [&](std::span<const Entry> run) { hasAny = hasAny || !run.empty(); });
    return hasAny;
}

Fixed UnitGrid::lowestNear(Vec2 point, Fixed reach) const
{
    Fixed lowest = aboveAll;
    const int last = std::min(rows_ - 1, rowOf(point.z + reach + widest_));
    for (int row = std::max(0, rowOf(point.z - reach - widest_)); row <= last; ++row) {
        lowest = std::min(lowest, lowestInRow_[row]);
    }
    return lowest;
}

} // namespace echelon
