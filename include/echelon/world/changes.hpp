// Edits as lists of blocks, which can be undone.
#pragma once

#include "echelon/world/world.hpp"

namespace echelon {

struct BlockChange {
    BlockPos block;
    Material material = Material::Air;

    friend bool operator==(const BlockChange&, const BlockChange&) = default;
    void traverse(Archive& archive)
    {
        archive.field("block", block);
        archive.field("material", material);
    }
};

/// The top of the sea, in any world that has one.
inline constexpr int seaLevel = 0;

/// Whether water runs into what a change has dug.
enum class Water : bool { Stays, Flows };

constexpr std::size_t choicesOf(Water /*any*/)
{
    return 2;
}

/// Makes the changes, and returns those that would undo them. If water flows, a block that is emptied below
/// sea level, beside or under water, fills at once; so does the hollow that it opens, as high as the water
/// stands.
std::vector<BlockChange> applyChanges(World& world, std::span<const BlockChange> changes, Water water);

/// The list must not be empty.
BlockBox boundsOf(std::span<const BlockChange> changes);

} // namespace echelon
