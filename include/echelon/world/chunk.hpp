#pragma once

#include "echelon/world/coordinates.hpp"
#include "echelon/world/material.hpp"

#include <memory>
#include <vector>

namespace echelon {

/// A cube of blocks. One that is all of a material, as most are, stores just that. The others store each
/// different column once, and on natural ground there are only a few dozen.
class Chunk {
public:
    static constexpr int columnCount = chunkSize * chunkSize;
    static constexpr int volume = columnCount * chunkSize;

    /// From the bottom up. Its blocks lie together, because navigation and meshing both read up them.
    using Column = std::array<Material, chunkSize>;

    Material at(BlockPos cell) const
    {
        return blocks_ ? blocks_->columns[blocks_->numbers[placeOf(cell)]][cell.y] : uniform_;
    }
    std::optional<Material> uniformMaterial() const
    {
        return blocks_ ? std::nullopt : std::optional(uniform_);
    }

    /// A view of the blocks for quick reading, which lasts until the chunk changes.
    struct Columns {
        std::span<const Column> stored;
        const std::uint16_t* numbers = nullptr; ///< Among those, by z and then x.

        /// The blocks of this cell's column.
        const Material* at(BlockPos cell) const { return stored[numbers[placeOf(cell)]].data(); }
    };
    Columns columns() const;
    /// Copies a column upward from `cell`, as far as `out` is long.
    void readColumn(BlockPos cell, std::span<Material> out) const;

    /// `cells` is in the chunk's own coordinates.
    void fill(const BlockBox& cells, Material material);

    /// After edits, stores it as tightly as it can again.
    void compact();

    /// Depends on the blocks alone, not on how they are stored.
    std::uint64_t digest() const;

    void traverse(Archive& archive);

private:
    struct Blocks {
        std::array<std::uint16_t, columnCount> numbers{};
        std::vector<Column> columns;
        bool isPacked = false; ///< Otherwise every place has a column of its own, in order.
    };

    static int placeOf(BlockPos cell) { return cell.z * chunkSize + cell.x; }
    bool isAllAlike() const;
    std::vector<Column> everyColumn() const;
    /// So that it can be written, place by place.
    void unpack();

    Material uniform_ = Material::Air;
    /// Copies share them until one changes, so that a world can be copied within a frame and saved at
    /// leisure.
    std::shared_ptr<Blocks> blocks_;
    mutable std::optional<std::uint64_t> digest_;
};

} // namespace echelon
