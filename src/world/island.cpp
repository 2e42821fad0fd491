// The island is a height for each column, built up in layers: a ragged disc of land, rolling hills on it,
// plateaus whose sides are cliffs in some places and ramps in others, and last the camps and their valley.
#include "landscape.hpp"
#include "noise.hpp"

#include "echelon/world/generators.hpp"

namespace echelon {
namespace {

constexpr int floorLevel = -16;
constexpr int ceilingLevel = 63;
constexpr Fixed seaDepth = 9_fx;           ///< Metres.
constexpr Fixed campRadius = 27_fx;        ///< Metres.
constexpr Fixed valleyHalfWidth = 9_fx;    ///< Metres.
constexpr Fixed valleyVerge = 4_fx;        ///< Metres beside the valley without trees or boulders.
constexpr Fixed beyondTheIsland = 4096_fx; ///< Metres.
constexpr int noisesPerSeed = 8;           ///< So that no two seeds share one.
constexpr int shortestTrunk = 4;           ///< Blocks.
constexpr int trunkHeights = 2;            ///< How many different ones there are.

class Relief {
public:
    explicit Relief(const IslandPlan& plan)
        : plan_(plan), coast_(plan.seed * noisesPerSeed), hills_(plan.seed * noisesPerSeed + 1),
          plateaus_(plan.seed * noisesPerSeed + 2), ramps_(plan.seed * noisesPerSeed + 3),
          woods_(plan.seed * noisesPerSeed + 4)
    {
    }

    int heightAt(Vec2 point) const
    {
        constexpr Fixed plainHeight = 2.7_fx; ///< Metres above the sea.
        constexpr int hillWavelength = 64;    ///< Metres.
        constexpr int hillOctaves = 3;
        constexpr Fixed hillBias = 0.5_fx; ///< Added to the noise, so that most of it is above the plain.
        // Metres along for each metre up.
        constexpr int seabedRun = 3;
        constexpr int beachRun = 8;
        // Metres inland.
        constexpr Fixed hillsBegin = 10_fx;
        constexpr Fixed hillsFull = 55_fx;
        constexpr Fixed plateausBegin = -5_fx;
        constexpr Fixed plateausFull = 3_fx;
        // Metres from open ground over which each fades in.
        constexpr Fixed hillFade = 45_fx;
        constexpr Fixed plateauFade = 22_fx;
        constexpr Fixed reliefFade = 16_fx;
        constexpr Fixed rimSlope = 0.75_fx; ///< Metres up for each metre from the world's edge, at most.

        const Fixed inland = metresInland(point);
        const Fixed shore = inland < 0_fx ? std::max(-seaDepth, inland / seabedRun)
                                          : std::min(inland / beachRun, plainHeight);
        // Hills sink and plateaus draw back toward the camps and the valley, so that neither lies in a pit.
        const Fixed toOpenGround =
            std::min(campDistance(point) - campRadius, valleyDistance(point) - valleyHalfWidth);
        const Fixed wildness = smoothStep(0_fx, hillFade, toOpenGround);
        const Fixed hills = (hills_.at(point, hillWavelength, hillOctaves) + hillBias) * plan_.shape.hills *
                            smoothStep(hillsBegin, hillsFull, inland) * wildness;
        const Fixed plateau = plateauAt(point, 1_fx - smoothStep(0_fx, plateauFade, toOpenGround));
        Fixed height =
            shore + std::max(hills, 0_fx) + plateau * smoothStep(plateausBegin, plateausFull, inland);
        height = mix(plainHeight, height, smoothStep(0_fx, reliefFade, toOpenGround));
        // Whatever the camps ask for, the sea is deep at the world's edge.
        const Fixed toEdge = Fixed::fromInt(plan_.size / 2) - std::max(abs(point.x), abs(point.z));
        return std::min(height, toEdge * rimSlope - seaDepth - 1_fx).ceil();
    }

    bool hasTreeAt(Vec2 point) const
    {
        constexpr int plotsPerLoneTree = 45;
        constexpr Fixed campVerge = 3_fx;  ///< Metres.
        constexpr int woodWavelength = 46; ///< Metres.
        constexpr int woodOctaves = 2;
        if (campDistance(point) < campRadius + campVerge ||
            valleyDistance(point) < valleyHalfWidth + valleyVerge) {
            return false;
        }
        return woods_.at(point, woodWavelength, woodOctaves) > 1_fx - plan_.shape.woods * 2 ||
               (plan_.shape.woods > 0_fx && diceAt(point.x.floor(), point.z.floor()) % plotsPerLoneTree == 0);
    }

    bool hasRockAt(Vec2 point) const
    {
        constexpr Fixed campVerge = 6_fx; ///< Metres.
        const int chance = static_cast<int>(diceAt(point.x.floor(), point.z.floor()) >> 32 & 0xff);
        return Fixed::fromInt(chance) < plan_.shape.rocks * 256 &&
               campDistance(point) > campRadius + campVerge &&
               valleyDistance(point) > valleyHalfWidth + valleyVerge;
    }

    std::uint64_t diceAt(int x, int z) const { return woods_.bitsAt(x, z); }

private:
    Fixed metresInland(Vec2 point) const
    {
        constexpr int coastWavesAcross = 5; ///< Wavelengths in the width of the world.
        constexpr int coastOctaves = 4;
        const Fixed half = Fixed::fromInt(plan_.size / 2);
        return half * (plan_.shape.land + coast_.at(point, plan_.size / coastWavesAcross, coastOctaves) *
                                              plan_.shape.raggedness) -
               length(point);
    }

    Fixed plateauAt(Vec2 point, Fixed lowering) const
    {
        constexpr int plateauWavelength = 72; ///< Metres.
        constexpr int plateauOctaves = 3;
        constexpr int rampWavelength = 34; ///< Metres.
        // Values of the plateau noise: where each tier rises, and half the span over which it does.
        constexpr Fixed lowerTier = 0.16_fx;
        constexpr Fixed upperTier = 0.52_fx;
        constexpr Fixed cliffEdge = 0.006_fx;
        constexpr Fixed rampEdge = 0.3_fx;
        // Values of the ramp noise: where a cliff starts to ease, and the span over which it becomes a ramp.
        constexpr Fixed rampThreshold = 0.1_fx;
        constexpr Fixed rampSpan = 0.4_fx;
        constexpr int upperTierSixths = 5; ///< Of the lower tier's height.

        const Fixed level = plateaus_.at(point, plateauWavelength, plateauOctaves) - lowering;
        const Fixed edge =
            mix(cliffEdge, rampEdge,
                smoothStep(0_fx, rampSpan, ramps_.at(point, rampWavelength, 1) - rampThreshold));
        return smoothStep(lowerTier - edge, lowerTier + edge, level) * plan_.shape.cliffs +
               smoothStep(upperTier - edge, upperTier + edge, level) *
                   (plan_.shape.cliffs * upperTierSixths / 6);
    }

    Fixed campDistance(Vec2 point) const
    {
        Fixed nearest = beyondTheIsland;
        for (const Vec2 camp : plan_.camps) {
            nearest = std::min(nearest, length(point - camp));
        }
        return nearest;
    }

    Fixed valleyDistance(Vec2 point) const
    {
        constexpr int meanderWavelength = 90; ///< Metres.
        constexpr int meanderAmplitude = 22;  ///< Metres.
        const Vec2 winding =
            point + Vec2{ramps_.at(point, meanderWavelength, 1), coast_.at(point, meanderWavelength, 1)} *
                        meanderAmplitude;
        Fixed nearest = beyondTheIsland;
        for (std::size_t i = 1; i < plan_.camps.size(); ++i) {
            nearest = std::min(
                nearest, length(winding - nearestOnSegment(winding, plan_.camps[i - 1], plan_.camps[i])));
        }
        return nearest;
    }

    const IslandPlan& plan_;
    Noise coast_;
    Noise hills_;
    Noise plateaus_;
    Noise ramps_;
    Noise woods_;
};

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

void plantWoods(World& world, const Relief& shape)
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
            Random dice(shape.diceAt(plotX, plotZ));
            BlockPos foot{plotX + dice.between(0, plotJitter), 0, plotZ + dice.between(0, plotJitter)};
            foot.y = world.groundAt(foot.x, foot.z);
            const Material ground = world.at(foot - BlockPos{0, 1, 0});
            if (ground == Material::Grass && shape.hasTreeAt(footOf(foot).flat())) {
                const std::uint64_t look = dice.next();
                foot.y + dice.between(0, mixedBand) > firLine ? plantFir(world, foot, look)
                                                              : plantTree(world, foot, look);
            } else if (isSolid(ground) && shape.hasRockAt(footOf(foot).flat())) {
                dropBoulder(world, foot, dice.next());
            }
        }
    }
}

} // namespace

std::span<const Tunable<IslandShape>> IslandShape::tunables()
{
    static const std::vector<Tunable<IslandShape>> table{
        {&IslandShape::land,
         {"land", "x", 0.3, 1, 0.74,
          "How far the coast is from the middle, as a share of the way to the edge."}},
        {&IslandShape::raggedness,
         {"raggedness", "x", 0, 0.8, 0.2, "How far bays and capes stray from a circle."}},
        {&IslandShape::hills, {"hills", "blocks", 0, 20, 8, "The height of the rolling hills."}},
        {&IslandShape::cliffs, {"cliffs", "blocks", 0, 12, 6, "The height of a plateau's side."}},
        {&IslandShape::woods, {"woods", "x", 0, 1, 0.39, "How much of the grass is wooded."}},
        {&IslandShape::rocks, {"rocks", "x", 0, 1, 0.04, "How much of the open ground has boulders."}},
    };
    return table;
}

World makeIsland(const IslandPlan& plan, const Progress& progress)
{
    // Shares of the progress bar.
    constexpr float doneWhenShaped = 0.25F;
    constexpr float doneWhenRaised = 0.4F;

    const int low = -plan.size / 2;
    const int high = low + plan.size - 1;
    World world({{low, floorLevel, low}, {high, ceilingLevel, high}}, World::Surroundings::Sea);
    const Relief shape(plan);

    std::vector<int> heights;
    for (int z = low; z <= high; ++z) {
        for (int x = low; x <= high; ++x) {
            heights.push_back(shape.heightAt(footOf({x, 0, z}).flat()));
        }
        progress.part("shaping the island", 0, doneWhenShaped).report(z - low, plan.size);
    }
    raiseLand(world, heights, progress.part("raising the land", doneWhenShaped, doneWhenRaised));
    plantWoods(world, shape);
    return world;
}

} // namespace echelon
