// Where camps and flags go, on ground that nobody has laid out by hand.
#pragma once

#include "echelon/base/result.hpp"
#include "echelon/nav/nav_layer.hpp"

namespace echelon {

/// The nearest of the roomiest places in the largest connected area.
Vec2 roomNear(const NavLayer& layer, Vec2 wanted);

/// How far it is to walk, or nothing if there is no way.
std::optional<Fixed> walkBetween(const NavLayer& layer, Vec2 from, Vec2 to);

/// Up to `count` places for flags, the middle one first. Between two camps, each is as far from one as from
/// the other, or has a twin that is the same walk from the other camp. Among more, they are shared round.
std::vector<Vec3> placeFlags(const NavLayer& layer, std::span<const Vec2> camps, int count);

} // namespace echelon
