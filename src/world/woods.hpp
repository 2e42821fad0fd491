#pragma once

#include "noise.hpp"

#include "echelon/world/world.hpp"

#include <functional>

namespace echelon {

struct GroundCover {
    std::function<bool(Vec2)> hasTreeAt;
    std::function<bool(Vec2)> hasRockAt;
    Noise dice; ///< For just where each stands, and how it looks.
};

/// Trees on the grass, and boulders, with a way between any two.
void plantWoods(World& world, const GroundCover& cover);

} // namespace echelon
