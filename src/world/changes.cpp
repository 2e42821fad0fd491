#include "echelon/world/changes.hpp"

#include <cassert>

namespace echelon {
namespace {

/// Keeps one spade from stalling the game, on a map whose maker left a dry basin below the sea.
constexpr std::size_t mostBlocksFlooded = 65536;

bool isAboutToFlood(const World& world, BlockPos block)
{
    return block.y < seaLevel && world.bounds().contains(block) && world.at(block) == Material::Air &&
           std::ranges::any_of(faceSteps, [&](BlockPos step) {
               return step.y >= 0 && world.at(block + step) == Material::Water;
           });
}

} // namespace

std::vector<BlockChange> applyChanges(World& world, std::span<const BlockChange> changes, Water water)
{
    std::vector<BlockChange> undoing;
    const auto change = [&](BlockPos block, Material material) {
        if (world.bounds().contains(block) && world.at(block) != material) {
            undoing.push_back({block, world.at(block)});
            world.set(block, material);
        }
    };
    std::vector<BlockPos> front;
    for (const auto& [block, material] : changes) {
        change(block, material);
        if (water == Water::Flows && material == Material::Air) {
            front.push_back(block);
        }
    }
    for (std::size_t i = 0; i < front.size() && undoing.size() < changes.size() + mostBlocksFlooded; ++i) {
        if (const BlockPos block = front[i]; isAboutToFlood(world, block)) {
            change(block, Material::Water);
            for (const BlockPos step : faceSteps) {
                front.push_back(block + step);
            }
        }
    }
    if (!undoing.empty()) {
        world.compact(boundsOf(undoing));
    }
    std::ranges::reverse(undoing);
    return undoing;
}

BlockBox boundsOf(std::span<const BlockChange> changes)
{
    assert(!changes.empty());
    BlockBox box{changes.front().block, changes.front().block};
    for (const BlockChange& change : changes) {
        box = box.joinedTo({change.block, change.block});
    }
    return box;
}

} // namespace echelon
