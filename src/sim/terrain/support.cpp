#include "support.hpp"

#include <deque>
#include <set>

namespace echelon {
namespace {

constexpr bool bearsWeight(Material material)
{
    return isSolid(material) && material != Material::Leaves;
}

} // namespace

Support findSupport(const SimState& state, BlockPos block)
{
    constexpr int largestStructure = 2048; ///< Blocks. One that is any larger is taken to stand.
    const World& world = state.world;

    Support support;
    std::set<BlockPos> tried;
    std::deque<std::pair<BlockPos, int>> open{{block, 0}}; // With how far out each is; the least first.
    for (; !open.empty(); ++support.blocksTried) {
        const auto [here, overhang] = open.front();
        open.pop_front();
        if (!tried.insert(here).second) {
            continue;
        }
        if (!state.built.has(world, here) || std::ssize(tried) > largestStructure) {
            return {{}, support.blocksTried};
        }
        if (overhang == 0) {
            support.unsupported.push_back(here);
        }
        const bool isBeam = world.at(here) == Material::Planks;
        for (int side = 0; side < sideCount; ++side) {
            for (int rise = isBeam ? -1 : 0; rise <= (isBeam ? 1 : 0); ++rise) {
                const BlockPos beside = here + BlockPos{stepX[side], rise, stepZ[side]};
                if (isBeam && bearsWeight(world.at(beside))) {
                    open.emplace_front(beside, overhang);
                } else if (overhang < masonrySpan && bearsWeight(world.at(beside))) {
                    open.emplace_back(beside, overhang + 1);
                }
            }
        }
        if (const BlockPos below = here - BlockPos{0, 1, 0}; bearsWeight(world.at(below))) {
            open.emplace_front(below, overhang);
        }
    }
    return support;
}

} // namespace echelon
