#include "neighbour_grid.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace echelon {

void NeighbourGrid::sort(std::span<const Vec2> points, int cellBits)
{
    constexpr int leastSideBits = 5; // No query may wrap all the way round.
    cellBits_ = cellBits;
    sideBits_ = std::max(leastSideBits, (static_cast<int>(std::bit_width(points.size())) + 2) / 2);
    mask_ = (1U << sideBits_) - 1;

    // A counting sort. Each cell's count becomes its end, and filling from the back turns that into its start.
    starts_.assign((std::size_t{1} << (2 * sideBits_)) + 1, 0);
    places_.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        places_[i] = cellOf(points[i].z) << sideBits_ | cellOf(points[i].x);
        ++starts_[places_[i]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t i = points.size(); i-- > 0;) {
        places_[i] = --starts_[places_[i]];
    }
}

} // namespace echelon
