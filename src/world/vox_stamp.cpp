#include "echelon/world/vox.hpp"

namespace echelon {
namespace {

/// Not from the palette's file: the ground is part of the match, and must be the same under any palette.
Material materialNearest(std::uint32_t colour)
{
    constexpr std::array<std::pair<Material, std::uint32_t>, 10> looks{{{Material::Water, 0x3070d0},
                                                                        {Material::Stone, 0x969492},
                                                                        {Material::Crag, 0x484650},
                                                                        {Material::Dirt, 0x92704a},
                                                                        {Material::Grass, 0x7cab52},
                                                                        {Material::Sand, 0xe8d484},
                                                                        {Material::Wood, 0x6a4828},
                                                                        {Material::Leaves, 0x307838},
                                                                        {Material::Planks, 0xc39a5e},
                                                                        {Material::Brick, 0xd4c8b8}}};
    const auto distanceTo = [&](const std::pair<Material, std::uint32_t>& look) {
        int sum = 0;
        for (const int shift : {0, 8, 16}) {
            const int apart =
                static_cast<int>(colour >> shift & 0xff) - static_cast<int>(look.second >> shift & 0xff);
            sum += apart * apart;
        }
        return sum;
    };
    return std::ranges::min(looks, {}, distanceTo).first;
}

} // namespace

std::vector<BlockChange> stampOf(const VoxScene& scene, BlockPos foot, int quarterTurns,
                                 std::optional<Material> material)
{
    std::vector<BlockChange> changes;
    for (const auto& [cell, colour] : scene.voxels) {
        BlockPos offset = cell - BlockPos{scene.size.x / 2, 0, scene.size.z / 2};
        for (int turn = 0; turn < (quarterTurns & 3); ++turn) {
            offset = {-offset.z, offset.y, offset.x};
        }
        changes.push_back({foot + offset, material ? *material : materialNearest(colour)});
    }
    return changes;
}

} // namespace echelon
