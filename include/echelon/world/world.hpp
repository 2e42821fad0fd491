#pragma once

#include "echelon/base/result.hpp"
#include "echelon/world/chunk.hpp"

namespace echelon {

/// The blocks of a match. Everything outside `bounds` is air.
class World {
public:
    static constexpr int maxWidth = 2048;
    static constexpr int maxHeight = 128;

    /// What is seen beyond the edge.
    enum class Surroundings : std::uint8_t { Sky, Sea };
    friend constexpr std::size_t choicesOf(Surroundings /*any*/) { return 2; }

    World() : World(BlockBox{}) {}
    explicit World(const BlockBox& bounds, Surroundings surroundings = Surroundings::Sky);

    const BlockBox& bounds() const { return bounds_; }
    Surroundings surroundings() const { return surroundings_; }

    Result<> checkInside(const BlockBox& box) const;

    Material at(BlockPos block) const
    {
        return bounds_.contains(block) ? chunks_[indexOf(chunkOf(block))].at(cellOf(block)) : Material::Air;
    }

    /// Copies a column upward from `bottom`, as far as `out` is long.
    void readColumn(BlockPos bottom, std::span<Material> out) const;

    /// The height of the top of a column, water and leaves included; the world's floor if it is empty.
    int topAt(int x, int z) const;

    /// The same, but looking through trees.
    int groundAt(int x, int z) const;

    /// What lies outside the bounds is left out.
    void fill(const BlockBox& box, Material material);
    void set(BlockPos block, Material material) { fill({block, block}, material); }

    void setChunk(std::size_t index, const Chunk& chunk);
    /// Shrinks the chunks in this box that have been edited.
    void compact(const BlockBox& box);

    std::size_t chunkCount() const { return chunks_.size(); }
    ChunkPos chunkPosition(std::size_t index) const;
    const Chunk& chunk(std::size_t index) const { return chunks_[index]; }

    /// Outside the world, one of air.
    const Chunk& chunkAt(ChunkPos chunk) const;
    std::size_t indexOf(ChunkPos chunk) const
    {
        return ((chunk.z - firstChunk_.z) * chunksAcross_.x + chunk.x - firstChunk_.x) * chunksAcross_.y +
               chunk.y - firstChunk_.y;
    }
    /// Changes whenever a block in the chunk, or one that touches it, does: its mesh is then out of date.
    std::uint32_t chunkRevision(std::size_t index) const { return revisions_[index]; }

    /// Changes whenever any block does.
    std::uint32_t revision() const { return revision_; }

    void traverse(Archive& archive);

private:
    template <class Visit>
    void forChunksIn(const BlockBox& box, Visit visit);

    BlockBox bounds_;
    Surroundings surroundings_;
    ChunkPos firstChunk_;
    ChunkPos chunksAcross_;
    std::vector<Chunk> chunks_;
    std::vector<std::uint32_t> revisions_;
    std::uint32_t revision_ = 0;
};

inline Vec3 onGround(const World& world, Vec2 point)
{
    return atHeight(point, Fixed::fromInt(world.groundAt(point.x.floor(), point.z.floor())));
}

} // namespace echelon
