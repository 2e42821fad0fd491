// Ridges, rivers, plateaus and woods that a scenario draws on its terrain.
#pragma once

#include "echelon/world/world.hpp"

namespace echelon {

/// The ground along a line, or round one point.
struct Swath {
    std::vector<Vec2> along;
    Fixed width;     ///< Metres.
    Fixed roughness; ///< Metres by which its outline wanders.
};

struct ReliefStroke {
    Swath swath;
    int level = 0; ///< The height that it is brought to. Below sea level it is under water.
    Fixed edge;    ///< Metres beyond it over which it slopes to the ground that was there.
};

/// In order, so a later stroke cuts through an earlier. It clears the trees from what it changes.
void shapeRelief(World& world, std::span<const ReliefStroke> strokes, std::uint64_t seed);
void growWoods(World& world, std::span<const Swath> woods, std::uint64_t seed);

} // namespace echelon
