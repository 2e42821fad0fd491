#pragma once

#include "echelon/world/coordinates.hpp"

namespace echelon {

/// Divides the ground into numbered squares, each 2 to the power of `bits` metres wide. A point that is
/// beyond the edge counts as in the nearest.
template <int bits>
class GroundGrid {
public:
    static constexpr int squareSize = 1 << bits; ///< Metres.

    GroundGrid() = default;
    explicit GroundGrid(const BlockBox& bounds)
        : corner_(bounds.low), columns_((bounds.size().x >> bits) + 1), rows_((bounds.size().z >> bits) + 1)
    {
    }

    int size() const { return columns_ * rows_; }
    int columns() const { return columns_; }
    int rows() const { return rows_; }

    int columnOf(Fixed x) const { return std::clamp((x.floor() - corner_.x) >> bits, 0, columns_ - 1); }
    int rowOf(Fixed z) const { return std::clamp((z.floor() - corner_.z) >> bits, 0, rows_ - 1); }
    int indexOf(int column, int row) const { return row * columns_ + column; }
    int indexOf(Vec2 point) const { return indexOf(columnOf(point.x), rowOf(point.z)); }

private:
    BlockPos corner_;
    int columns_ = 0;
    int rows_ = 0;
};

} // namespace echelon
