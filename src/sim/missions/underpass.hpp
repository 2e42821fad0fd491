// A way under an enemy's rampart that has been dug already.
#pragma once

#include "echelon/nav/nav_layer.hpp"
#include "echelon/sim/mission.hpp"

namespace echelon {

/// The first that the way between two places goes through, from mouth to mouth.
std::optional<Inroad> findUnderpass(const World& world, const NavLayer& layer, Vec3 from,
                                    const Destination& to);

} // namespace echelon
