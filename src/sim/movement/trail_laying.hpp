#pragma once

#include "echelon/nav/nav_layer.hpp"
#include "echelon/sim/march.hpp"

namespace echelon {

/// How far before a corner a formation of this half width starts to wheel.
Fixed wheelingDistance(Fixed halfWidth);

/// Rounds a route's corners, sets stations along it, and fits lanes `halfWidth` to either side between the
/// walls. `facing` serves for a route that goes nowhere.
Trail layTrail(const NavLayer& layer, std::span<const Vec3> route, Fixed halfWidth, Vec2 facing);

} // namespace echelon
