#include "echelon/world/world.hpp"

#include <cassert>

namespace echelon {
namespace {

bool isWithinLimits(const BlockBox& bounds)
{
    const BlockBox everywhere = BlockBox{}.grownBy(World::maxWidth);
    return everywhere.contains(bounds.low) && everywhere.contains(bounds.high) && !bounds.isEmpty() &&
           bounds.size().x <= World::maxWidth && bounds.size().z <= World::maxWidth &&
           bounds.size().y <= World::maxHeight;
}

template <class Counts>
int highestTop(const World& world, int x, int z, Counts counts)
{
    int y = world.bounds().high.y;
    while (y >= world.bounds().low.y && !counts(world.at({x, y, z}))) {
        --y;
    }
    return y + 1;
}

} // namespace

World::World(const BlockBox& bounds, Surroundings surroundings)
    : bounds_(bounds), surroundings_(surroundings), firstChunk_(chunkOf(bounds.low))
{
    assert(isWithinLimits(bounds));
    const ChunkPos last = chunkOf(bounds.high);
    chunksAcross_ = {last.x - firstChunk_.x + 1, last.y - firstChunk_.y + 1, last.z - firstChunk_.z + 1};
    chunks_.resize(indexOf(last) + 1);
    revisions_.resize(chunks_.size(), 1);
}

template <class Visit>
void World::forChunksIn(const BlockBox& box, Visit visit)
{
    const BlockBox inside = box.clippedTo(bounds_);
    if (inside.isEmpty()) {
        return;
    }
    const ChunkPos low = chunkOf(inside.low);
    const ChunkPos high = chunkOf(inside.high);
    for (int z = low.z; z <= high.z; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            for (int y = low.y; y <= high.y; ++y) {
                visit(ChunkPos{x, y, z});
            }
        }
    }
}

Result<> World::checkInside(const BlockBox& box) const
{
    if (box.isEmpty() || !bounds_.contains(box.low) || !bounds_.contains(box.high)) {
        return failure("that reaches outside the world, whose blocks go from {} {} {} to {} {} {}",
                       bounds_.low.x, bounds_.low.y, bounds_.low.z, bounds_.high.x, bounds_.high.y,
                       bounds_.high.z);
    }
    return {};
}

void World::readColumn(BlockPos bottom, std::span<Material> out) const
{
    std::ranges::fill(out, Material::Air);
    if (!bounds_.coversColumn(bottom.x, bottom.z)) {
        return;
    }
    const int end = std::min(bottom.y + static_cast<int>(out.size()), bounds_.high.y + 1);
    for (BlockPos block{bottom.x, std::max(bottom.y, bounds_.low.y), bottom.z}; block.y < end;) {
        const int count = std::min(chunkSize - cellOf(block).y, end - block.y);
        chunks_[indexOf(chunkOf(block))].readColumn(cellOf(block), out.subspan(block.y - bottom.y, count));
        block.y += count;
    }
}

int World::topAt(int x, int z) const
{
    return highestTop(*this, x, z, [](Material material) { return material != Material::Air; });
}

int World::groundAt(int x, int z) const
{
    return highestTop(*this, x, z, [](Material material) {
        return material != Material::Air && material != Material::Leaves && material != Material::Wood;
    });
}

void World::fill(const BlockBox& box, Material material)
{
    ++revision_;
    forChunksIn(box, [&](ChunkPos chunk) {
        const BlockBox part = box.clippedTo(bounds_).clippedTo(BlockBox::of(chunk));
        chunks_[indexOf(chunk)].fill({cellOf(part.low), cellOf(part.high)}, material);
    });
    forChunksIn(box.grownBy(1), [&](ChunkPos chunk) { ++revisions_[indexOf(chunk)]; });
}

void World::setChunk(std::size_t index, const Chunk& chunk)
{
    ++revision_;
    chunks_.at(index) = chunk;
    forChunksIn(BlockBox::of(chunkPosition(index)).grownBy(1),
                [&](ChunkPos near) { ++revisions_[indexOf(near)]; });
}

void World::compact(const BlockBox& box)
{
    forChunksIn(box, [&](ChunkPos chunk) { chunks_[indexOf(chunk)].compact(); });
}

const Chunk& World::chunkAt(ChunkPos chunk) const
{
    static const Chunk air;
    return bounds_.overlaps(BlockBox::of(chunk)) ? chunks_[indexOf(chunk)] : air;
}

ChunkPos World::chunkPosition(std::size_t index) const
{
    const int column = static_cast<int>(index) / chunksAcross_.y;
    return {firstChunk_.x + column % chunksAcross_.x,
            firstChunk_.y + static_cast<int>(index) % chunksAcross_.y,
            firstChunk_.z + column / chunksAcross_.x};
}

void World::traverse(Archive& archive)
{
    BlockBox bounds = bounds_;
    archive.field("bounds", bounds);
    archive.field("surroundings", surroundings_);
    if (archive.isLoading()) {
        if (!isWithinLimits(bounds)) {
            archive.fail("the world's size is out of range");
            return;
        }
        *this = World(bounds, surroundings_);
    }
    archive.field("chunks", chunks_);
    if (chunks_.size() != revisions_.size()) {
        archive.fail("the world has the wrong number of chunks");
    }
}

} // namespace echelon
