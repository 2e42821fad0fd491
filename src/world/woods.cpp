#include "woods.hpp"

namespace echelon {
namespace {

constexpr int shortestTrunk = 4; ///< Blocks.
constexpr int trunkHeights = 2;  ///< How many different ones there are.

/// The crown starts high enough for a rider to pass beneath.
void plantTree(World& world, BlockPos foot, std::uint64_t dice)
{
    constexpr int treesPerNarrowCrown = 3;
    const int trunk = shortestTrunk + static_cast<int>(dice % trunkHeights);
    const auto leaves = [&](int y, int halfX, int halfZ) {
        world.fill({foot + BlockPos{-halfX, y, -halfZ}, foot + BlockPos{halfX, y, halfZ}}, Material::Leaves);
    };
    if (dice / trunkHeights % treesPerNarrowCrown != 0) {
        leaves(trunk, 2, 1);
        leaves(trunk, 1, 2);
    }
    leaves(trunk, 1, 1);
    leaves(trunk + 1, 1, 1);
    leaves(trunk + 2, 1, 0);
    leaves(trunk + 2, 0, 1);
    world.fill({foot, foot + BlockPos{0, trunk - 1, 0}}, Material::Wood);
}

/// Tall, narrow and in tiers, for high ground.
void plantFir(World& world, BlockPos foot, std::uint64_t dice)
{
    const int trunk = shortestTrunk + static_cast<int>(dice % trunkHeights);
    const auto leaves = [&](int y, int halfX, int halfZ) {
        world.fill({foot + BlockPos{-halfX, y, -halfZ}, foot + BlockPos{halfX, y, halfZ}}, Material::Leaves);
    };
    for (const auto& [y, halfX, halfZ] : {std::array{0, 2, 1},
                                          {0, 1, 2},
                                          {1, 1, 0},
                                          {1, 0, 1},
                                          {2, 1, 1},
                                          {3, 0, 0},
                                          {4, 1, 0},
                                          {4, 0, 1},
                                          {5, 0, 0},
                                          {6, 0, 0}}) {
        leaves(trunk + y, halfX, halfZ);
    }
    world.fill({foot, foot + BlockPos{0, trunk - 1, 0}}, Material::Wood);
}

/// No wider than two blocks, so that it leaves a way between it and the next plot's tree.
void dropBoulder(World& world, BlockPos foot, std::uint64_t dice)
{
    constexpr int boulderHeight = 2; ///< Blocks, at its first corner. The others have 0, 1, 1 or 2 by lot.
    for (int corner = 0; corner < 4; ++corner) {
        BlockPos block = foot + BlockPos{corner % 2, 0, corner / 2};
        block.y = world.groundAt(block.x, block.z);
        const int height = corner == 0 ? boulderHeight : static_cast<int>((dice >> (8 * corner)) % 4 + 1) / 2;
        if (std::abs(block.y - foot.y) <= 1) {
            world.fill({block, block + BlockPos{0, height - 1, 0}}, Material::Stone);
        }
    }
}

} // namespace

void plantWoods(World& world, const GroundCover& cover)
{
    // Blocks. One tree at most to a plot, so that there is always a way between trunks.
    constexpr int plotSize = 6;
    constexpr int plotJitter = 3;
    // Blocks above the sea. Firs mix in over the band below the line.
    constexpr int firLine = 12;
    constexpr int mixedBand = 6;

    const BlockBox& bounds = world.bounds();
    for (int plotZ = bounds.low.z; plotZ + plotSize < bounds.high.z; plotZ += plotSize) {
        for (int plotX = bounds.low.x; plotX + plotSize < bounds.high.x; plotX += plotSize) {
            Random dice(cover.dice.bitsAt(plotX, plotZ));
            BlockPos foot{plotX + dice.between(0, plotJitter), 0, plotZ + dice.between(0, plotJitter)};
            foot.y = world.groundAt(foot.x, foot.z);
            const Material ground = world.at(foot - BlockPos{0, 1, 0});
            if (ground == Material::Grass && cover.hasTreeAt(footOf(foot).flat())) {
                const std::uint64_t look = dice.next();
                foot.y + dice.between(0, mixedBand) > firLine ? plantFir(world, foot, look)
                                                              : plantTree(world, foot, look);
            } else if (isSolid(ground) && cover.hasRockAt(footOf(foot).flat())) {
                dropBoulder(world, foot, dice.next());
            }
        }
    }
}

} // namespace echelon
