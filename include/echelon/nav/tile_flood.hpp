#pragma once

#include "echelon/nav/nav_layer.hpp"

namespace echelon {

/// How far places are on foot from one origin, counted in tiles crossed. It spreads only as far as it is
/// asked.
class TileFlood {
public:
    /// From an origin that is no place, it leads nowhere.
    TileFlood(const NavLayer& layer, BlockPos origin);

    /// Whether the walk to a place is not much longer than it would be over open ground.
    bool leadsStraightTo(BlockPos place);

    std::size_t regionsReached() const { return reached_.size(); }

private:
    struct Region {
        int tile = 0;
        int region = 0;
        int crossings = 0;
        int earlier = -1; ///< The one before it in `reached_` that has the same tile.
    };

    const Region* find(int tile, int region) const;
    void reach(int tile, int region, int crossings);

    const NavLayer& layer_;
    BlockPos origin_;
    std::vector<Region> reached_; ///< The nearest first.
    std::size_t spreadFrom_ = 0;  ///< So many of them have had their gates followed.
    std::vector<int> latest_;     ///< By tile: its last in `reached_`, or -1.
};

} // namespace echelon
