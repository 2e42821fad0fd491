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

    static constexpr std::size_t mostFound = 64;

    /// The places of the points within `reach`, which is under 8 m, and perhaps a few others. Returns how
    /// many.
    std::size_t findNear(Vec2 point, Fixed reach, std::span<std::uint32_t, mostFound> found) const;

private:
    /// The low bits of a point, to 1/1024 m. They wrap round every 64 m, which no difference that matters
    /// reaches.
    struct Packed {
        std::int16_t x = 0;
        std::int16_t z = 0;
    };

    static Packed pack(Vec2 point);

    /// A bit for each of the eight points from `first` on that is nearer than the root of `limit`.
    static unsigned nearBits(const Packed* first, Packed centre, int limit);
    std::uint32_t cellOf(Fixed coordinate) const
    {
        return static_cast<std::uint32_t>(coordinate.raw >> cellBits_) & mask_;
    }

    int cellBits_ = 0;
    int sideBits_ = 0;
    std::uint32_t mask_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> places_;
    std::vector<Packed> sorted_;
};

} // namespace echelon
