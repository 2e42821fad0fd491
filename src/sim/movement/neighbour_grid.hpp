#pragma once

#include "echelon/base/vec.hpp"

#include <span>
#include <vector>

namespace echelon {

/// Sorts points by cell, so that those near each other lie together in memory. The grid wraps round, which
/// keeps its size in step with the number of points however far apart they are.
class NeighbourGrid {
public:
    /// Cells are `1 << cellBits` in raw units on a side.
    void sort(std::span<const Vec2> points, int cellBits);

    /// The place of a point in the sorted order.
    std::uint32_t placeOf(std::size_t point) const { return places_[point]; }

    /// Calls `visit(begin, end)` on stretches of the sorted order that hold every point within `reach`, and others.
    template <class Visit>
    void forStretchesNear(Vec2 point, Fixed reach, Visit&& visit) const
    {
        const std::uint32_t left = cellOf(point.x - reach);
        const std::uint32_t right = cellOf(point.x + reach);
        const int lastRow = (point.z + reach).raw >> cellBits_;
        for (int row = (point.z - reach).raw >> cellBits_; row <= lastRow; ++row) {
            const std::uint32_t* starts = &starts_[(static_cast<std::uint32_t>(row) & mask_) << sideBits_];
            if (left <= right) {
                visit(starts[left], starts[right + 1]);
            } else {
                visit(starts[left], starts[mask_ + 1]);
                visit(starts[0], starts[right + 1]);
            }
        }
    }

private:
    std::uint32_t cellOf(Fixed coordinate) const { return static_cast<std::uint32_t>(coordinate.raw >> cellBits_) & mask_; }

    int cellBits_ = 0;
    int sideBits_ = 0;
    std::uint32_t mask_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> places_;
};

} // namespace echelon
