#pragma once

#include "echelon/sim/units.hpp"

namespace echelon {

/// Where to look to see some units: a point for each body of them that stands apart, the largest first.
std::vector<Vec2> clustersOf(const Units& all, std::span<const UnitHandle> units);

} // namespace echelon
