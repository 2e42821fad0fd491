// What is about to come down, and what is on its way.
#pragma once

#include "echelon/sim/ids.hpp"
#include "echelon/world/world.hpp"

namespace echelon {

struct FallingBlock {
    Vec3 base;   ///< The middle of its underside.
    Fixed speed; ///< Metres a tick.
    Material material = Material::Brick;
    bool leavesRubble = false; ///< Most of a wall crumbles to nothing.

    void traverse(Archive& archive)
    {
        archive.fields("base", base, "material", material, "leavesRubble", leavesRubble);
        archive.field("speed", speed, 0_fx, 2_fx);
    }
};

/// A chamber that has been dug, and is fired when its diggers have left it.
struct Mine {
    static constexpr int chamberReach = 3; ///< Blocks from its middle to its side.

    BlockBox chamber;
    Team team{};
    std::uint32_t dugAt = 0;

    static bool isChamber(const World& world, const BlockBox& box)
    {
        return world.checkInside(box) &&
               std::max({box.size().x, box.size().y, box.size().z}) <= 2 * chamberReach + 1;
    }

    void traverse(Archive& archive) { archive.fields("chamber", chamber, "team", team, "dugAt", dugAt); }
};

struct Collapse {
    std::vector<BlockPos>
        unsettled; ///< Built blocks that may have lost their support; the next to be tried last.
    std::vector<FallingBlock> falling;
    std::vector<Mine> mines;

    void traverse(Archive& archive)
    {
        archive.fields("unsettled", unsettled, "falling", falling, "mines", mines);
    }
};

} // namespace echelon
