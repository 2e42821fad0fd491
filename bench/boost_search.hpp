#pragma once

#include "echelon/world/world.hpp"

#include <memory>

namespace echelon::bench {

/// Boost.Graph's A* over a map's open cells: eight neighbours, no cutting of corners, and the octile
/// estimate.
class BoostSearch {
public:
    explicit BoostSearch(const World& world);
    ~BoostSearch();

    double lengthOf(BlockPos from, BlockPos to);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace echelon::bench
