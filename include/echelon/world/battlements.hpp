#pragma once

#include "echelon/world/world.hpp"

namespace echelon {

/// The parapet behind which a man stands.
struct Embrasure {
    static constexpr int furthestBehind = 2; ///< Blocks.

    Vec2 outward;
    Vec2 lip;       ///< Just beyond its outer face. He leans out to there to look or to shoot.
    int behind = 1; ///< Blocks.

    /// Whether a point is on the far side of it.
    bool faces(Vec2 point) const { return dot(point - lip, outward) > -1_fx; }
};

/// The nearest; of those that face `toward`, if that is given.
std::optional<Embrasure> embrasureAt(const World& world, Vec3 feet, std::optional<Vec2> toward = {});

} // namespace echelon
