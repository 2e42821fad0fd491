#pragma once

#include "echelon/base/progress.hpp"
#include "echelon/world/world.hpp"

namespace echelon {

/// Fills an empty world up to a height for each column, row by row: sea, beaches, turf and bare cliffs.
void raiseLand(World& world, std::span<const int> heights, const Progress& progress);

} // namespace echelon
