#pragma once

#include "echelon/nav/nav_layer.hpp"
#include "echelon/sim/march.hpp"

namespace echelon {

/// The ground as a march finds it. The trail itself must take everyone. But two catapults, who can keep to
/// its middle, are no reason for a hundred men to go through a gate in single file.
struct Going {
    const NavLayer& largest;
    const NavLayer& ranks; ///< Of the body that most of them have.
};

/// Metres across for each metre along, as files close up before a pass and open out after it.
inline constexpr Fixed taper = 0.45_fx;

/// How many are laid for one unit of the planning budget.
inline constexpr int stationsPerWork = 4;

/// How far before a corner a formation of this half width starts to wheel.
Fixed wheelingDistance(Fixed halfWidth);

/// Rounds a route's corners, sets stations along it, and fits lanes `halfWidth` to either side between the
/// walls. `facing` serves for a route that goes nowhere.
Trail layTrail(const Going& going, std::span<const Vec3> route, Fixed halfWidth, Vec2 facing);

/// Lays a trail on to one more point, if a straight walk leads there from its end.
bool extendTrail(const NavLayer& layer, Trail& trail, Vec3 point, Fixed halfWidth);

} // namespace echelon
