#pragma once

#include "echelon/world/changes.hpp"

namespace echelon {

/// Which blocks of a world were built in a war, and so need support. All others stand whatever is dug from
/// under them.
class BuiltBlocks {
public:
    bool has(const World& world, BlockPos block) const
    {
        const Material laid = laid_.at(block);
        return laid != Material::Air && laid == world.at(block);
    }

    /// The blocks of this box have been laid in that material; or with air, have been replaced or removed.
    void note(const World& world, const BlockBox& box, Material material);

    /// Those in the box that have nothing right under them.
    std::vector<BlockPos> overhangsIn(const World& world, const BlockBox& box) const;

    void traverse(Archive& archive) { laid_.traverse(archive); }

private:
    World laid_; ///< Air wherever nothing was built. It takes the world's size with the first block that is.
};

} // namespace echelon
