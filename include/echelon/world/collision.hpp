// An upright box against the blocks, in fixed point, because the simulation moves a possessed unit with it.
#pragma once

#include "echelon/world/world.hpp"

namespace echelon {

struct UprightBox {
    Fixed halfWidth;
    Fixed height;

    /// The blocks that it reaches into when the middle of its underside is at `base`.
    BlockBox blocksAt(Vec3 base) const
    {
        constexpr Fixed hair{1};
        return {blockAt({base.x - halfWidth, base.y, base.z - halfWidth}),
                blockAt({base.x + halfWidth - hair, base.y + height - hair, base.z + halfWidth - hair})};
    }
};

/// What stops a body: solid blocks, obstacles, and the world's sides and floor.
struct Barriers {
    const World& world;
    std::span<const BlockBox> obstacles;

    bool touch(const BlockBox& blocks) const;
};

/// Moves a box along y, then x, then z, each as far as it can go, so that it slides along what it meets.
/// Every layer of blocks on the way is tried: no speed carries it through a wall.
Vec3 sweep(const Barriers& barriers, UprightBox box, Vec3 base, Vec3 motion);

} // namespace echelon
