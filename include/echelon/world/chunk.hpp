#pragma once

#include "echelon/world/coordinates.hpp"
#include "echelon/world/material.hpp"

#include <memory>

namespace echelon {

/// A cube of blocks. One that is all of a material, as most are, stores just that.
class Chunk {
public:
    static constexpr int volume = chunkSize * chunkSize * chunkSize;

    Material at(BlockPos cell) const { return blocks_ ? (*blocks_)[indexOf(cell)] : uniform_; }
    std::optional<Material> uniformMaterial() const
    {
        return blocks_ ? std::nullopt : std::optional(uniform_);
    }

    /// A view of the blocks for quick reading, which lasts until the chunk changes.
    struct Columns {
        const Material* first = nullptr;
        int stride = 0; ///< 0 if one column stands for all.

        /// The blocks of this cell's column, from the bottom up.
        const Material* at(BlockPos cell) const { return first + (cell.z * chunkSize + cell.x) * stride; }
    };
    Columns columns() const;
    /// Copies a column upward from `cell`, as far as `out` is long.
    void readColumn(BlockPos cell, std::span<Material> out) const;

    /// `cells` is in the chunk's own coordinates.
    void fill(const BlockBox& cells, Material material);

    /// Gives up the array if every block is the same.
    void compact();

    /// Depends on the blocks alone, not on how they are stored.
    std::uint64_t digest() const;

    void traverse(Archive& archive);

private:
    using Blocks = std::array<Material, volume>;

    bool isAllAlike() const;
    // Columns lie together, because navigation and meshing both read up them.
    static std::size_t indexOf(BlockPos cell) { return (cell.z * chunkSize + cell.x) * chunkSize + cell.y; }

    Material uniform_ = Material::Air;
    /// Copies share them until one changes, so that a world can be copied within a frame and saved at
    /// leisure.
    std::shared_ptr<Blocks> blocks_;
    mutable std::optional<std::uint64_t> digest_;
};

} // namespace echelon
