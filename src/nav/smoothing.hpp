#pragma once

#include "echelon/nav/nav_layer.hpp"
#include "echelon/nav/route_finder.hpp"

namespace echelon {

/// Routes keep this many metres from every edge, a little more than a soldier's radius.
inline constexpr Fixed routeWallGap = 0.45_fx;

/// Turns a chain of neighbouring points into a few straight legs, pulled taut round the corners.
std::vector<Vec3> pullTaut(const NavLayer& layer, std::span<const Vec3> chain);

/// The same for a group: a straight leg is taken only if it is no more cramped than the stretch it replaces,
/// and no slower among those who have booked.
std::vector<Vec3> straightenWithRoom(const NavLayer& layer, std::span<const Vec3> chain, int wantedClearance,
                                     const Journey& journey);

} // namespace echelon
