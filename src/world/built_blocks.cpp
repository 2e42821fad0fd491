#include "echelon/world/built_blocks.hpp"

namespace echelon {

void BuiltBlocks::note(const World& world, const BlockBox& box, Material material)
{
    if (isSolid(material) && laid_.bounds() != world.bounds()) {
        laid_ = World(world.bounds());
    }
    laid_.fill(box, isSolid(material) ? material : Material::Air);
}

std::vector<BlockPos> BuiltBlocks::overhangsIn(const World& world, const BlockBox& box) const
{
    std::vector<BlockPos> overhangs;
    const BlockBox area = box.clippedTo(laid_.bounds());
    if (area.isEmpty()) {
        return overhangs;
    }
    const ChunkPos low = chunkOf(area.low);
    const ChunkPos high = chunkOf(area.high);
    forBlocksIn({{low.x, low.y, low.z}, {high.x, high.y, high.z}}, [&](BlockPos number) {
        const ChunkPos chunk{number.x, number.y, number.z};
        if (laid_.chunkAt(chunk).uniformMaterial() == Material::Air) {
            return;
        }
        forBlocksIn(BlockBox::of(chunk).clippedTo(area), [&](BlockPos block) {
            if (has(world, block) && !isSolid(world.at(block - BlockPos{0, 1, 0}))) {
                overhangs.push_back(block);
            }
        });
    });
    return overhangs;
}

} // namespace echelon
