#include "walkways.hpp"

#include <set>

namespace echelon {

std::optional<Destination> walkwayFor(const SimState& state, const Destination& goal)
{
    const NavLayer& layer = state.navigation.layer();
    if (const auto place = placeFor(layer, goal)) {
        return embrasureAt(state, footOf(*place)) ? std::optional(Destination{goal.point, footOf(*place).y})
                                                  : std::nullopt;
    }
    const int x = goal.point.x.floor();
    const int z = goal.point.z.floor();
    const BlockPos top{x, state.world.groundAt(x, z) - 1, z};
    if (state.world.at(top) != Material::Parapet) {
        return std::nullopt;
    }
    for (int direction = 0; direction < directionCount; ++direction) {
        const BlockPos beside = top + BlockPos{stepX[direction], 0, stepZ[direction]};
        if (const Place* place = layer.placeNear(beside);
            place != nullptr && embrasureAt(state, footOf({beside.x, place->y, beside.z}))) {
            return Destination::at(footOf({beside.x, place->y, beside.z}));
        }
    }
    return std::nullopt;
}

std::vector<BlockPos> postsAlongWalkway(const World& world, const NavLayer& layer, BlockPos middle, int reach)
{
    constexpr int costOfSecondRank = 14; ///< As steps along the wall.
    constexpr int longestGap = 5;        ///< Steps without a parapet, as over a gate or round a corner.
    struct Reached {
        BlockPos block;
        int steps = 0;
        int sinceParapet = 0;
    };
    std::vector<Reached> reached{{middle}};
    std::set<BlockPos> known{middle};
    std::vector<std::pair<int, BlockPos>> posts;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const Reached here = reached[i];
        const auto embrasure = embrasureAt(world, footOf(here.block));
        if (embrasure) {
            posts.emplace_back(here.steps + (embrasure->behind - 1) * costOfSecondRank, here.block);
        }
        const int gap = embrasure ? 0 : here.sinceParapet + 1;
        for (int side = 0; side < sideCount && here.steps < reach && gap < longestGap; ++side) {
            BlockPos next = here.block;
            if (layer.placeAt(next)->leads(side)) {
                layer.step(next, side);
            }
            if (known.insert(next).second) {
                reached.push_back({next, here.steps + 1, gap});
            }
        }
    }
    std::ranges::sort(posts);
    std::vector<BlockPos> blocks;
    std::ranges::transform(posts, std::back_inserter(blocks), &std::pair<int, BlockPos>::second);
    return blocks;
}

} // namespace echelon
