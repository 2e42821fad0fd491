// The island is a height for each column, built up in layers: a ragged disc of land, rolling hills on it,
// plateaus whose sides are cliffs in some places and ramps in others, and last the camps and their valley.
#include "landscape.hpp"
#include "noise.hpp"

#include "echelon/world/generators.hpp"

namespace echelon {
namespace {

constexpr int floorLevel = -16;
constexpr int ceilingLevel = 63;
constexpr Fixed seaDepth = 9_fx;
constexpr Fixed campRadius = 27_fx;
constexpr Fixed valleyHalfWidth = 9_fx;

Fixed distanceToSegment(Vec2 point, Vec2 from, Vec2 to)
{
    const Vec2 direction = normalised(to - from);
    return length(point - from -
                  direction * std::clamp(dot(point - from, direction), 0_fx, length(to - from)));
}

class Relief {
public:
    explicit Relief(const IslandPlan& plan)
        : plan_(plan), coast_(plan.seed * 8), hills_(plan.seed * 8 + 1), plateaus_(plan.seed * 8 + 2),
          ramps_(plan.seed * 8 + 3), woods_(plan.seed * 8 + 4)
    {
    }

    int heightAt(Vec2 point) const
    {
        const Fixed inland = metresInland(point);
        const Fixed shore = inland < 0_fx ? std::max(-seaDepth, inland / 3) : std::min(inland / 8, 2.7_fx);
        // Hills sink and plateaus draw back toward the camps and the valley, so that neither lies in a pit.
        const Fixed toOpenGround =
            std::min(campDistance(point) - campRadius, valleyDistance(point) - valleyHalfWidth);
        const Fixed wildness = smoothStep(0_fx, 45_fx, toOpenGround);
        const Fixed hills = (hills_.at(point, 64, 3) + 0.5_fx) * plan_.shape.hills *
                            smoothStep(10_fx, 55_fx, inland) * wildness;
        const Fixed plateau = plateauAt(point, 1_fx - smoothStep(0_fx, 22_fx, toOpenGround));
        Fixed height = shore + std::max(hills, 0_fx) + plateau * smoothStep(-5_fx, 3_fx, inland);
        height = mix(2.7_fx, height, smoothStep(0_fx, 16_fx, toOpenGround));
        // Whatever the camps ask for, the sea is deep at the world's edge.
        const Fixed toEdge = Fixed::fromInt(plan_.size / 2) - std::max(abs(point.x), abs(point.z));
        return std::min(height, toEdge * 0.75_fx - seaDepth - 1_fx).ceil();
    }

    bool hasTreeAt(Vec2 point) const
    {
        constexpr int loneTreeChances = 45;
        if (campDistance(point) < campRadius + 3_fx || valleyDistance(point) < valleyHalfWidth + 4_fx) {
            return false;
        }
        return woods_.at(point, 46, 2) > 1_fx - plan_.shape.woods * 2 ||
               (plan_.shape.woods > 0_fx && diceAt(point.x.floor(), point.z.floor()) % loneTreeChances == 0);
    }

    bool hasRockAt(Vec2 point) const
    {
        const int chance = static_cast<int>(diceAt(point.x.floor(), point.z.floor()) >> 32 & 0xff);
        return Fixed::fromInt(chance) < plan_.shape.rocks * 256 && campDistance(point) > campRadius + 6_fx &&
               valleyDistance(point) > valleyHalfWidth + 4_fx;
    }

    std::uint64_t diceAt(int x, int z) const { return woods_.bitsAt(x, z); }

private:
    Fixed metresInland(Vec2 point) const
    {
        const Fixed half = Fixed::fromInt(plan_.size / 2);
        return half * (plan_.shape.land + coast_.at(point, plan_.size / 5, 4) * plan_.shape.raggedness) -
               length(point);
    }

    Fixed plateauAt(Vec2 point, Fixed lowering) const
    {
        const Fixed level = plateaus_.at(point, 72, 3) - lowering;
        const Fixed edge = mix(0.006_fx, 0.3_fx, smoothStep(0_fx, 0.4_fx, ramps_.at(point, 34, 1) - 0.1_fx));
        return smoothStep(0.16_fx - edge, 0.16_fx + edge, level) * plan_.shape.cliffs +
               smoothStep(0.52_fx - edge, 0.52_fx + edge, level) * (plan_.shape.cliffs * 5 / 6);
    }

    Fixed campDistance(Vec2 point) const
    {
        Fixed nearest = 4096_fx;
        for (const Vec2 camp : plan_.camps) {
            nearest = std::min(nearest, length(point - camp));
        }
        return nearest;
    }

    Fixed valleyDistance(Vec2 point) const
    {
        const Vec2 winding = point + Vec2{ramps_.at(point, 90, 1), coast_.at(point, 90, 1)} * 22;
        Fixed nearest = 4096_fx;
        for (std::size_t i = 1; i < plan_.camps.size(); ++i) {
            nearest = std::min(nearest, distanceToSegment(winding, plan_.camps[i - 1], plan_.camps[i]));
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
    const int trunk = 4 + static_cast<int>(dice % 2);
    const auto leaves = [&](int y, int halfX, int halfZ) {
        world.fill({foot + BlockPos{-halfX, y, -halfZ}, foot + BlockPos{halfX, y, halfZ}}, Material::Leaves);
    };
    if (dice / 2 % 3 != 0) {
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
    const int trunk = 4 + static_cast<int>(dice % 2);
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
    for (int corner = 0; corner < 4; ++corner) {
        BlockPos block = foot + BlockPos{corner % 2, 0, corner / 2};
        block.y = world.groundAt(block.x, block.z);
        const int height = corner == 0 ? 2 : static_cast<int>((dice >> (8 * corner)) % 4 + 1) / 2;
        if (std::abs(block.y - foot.y) <= 1) {
            world.fill({block, block + BlockPos{0, height - 1, 0}}, Material::Stone);
        }
    }
}

void plantWoods(World& world, const Relief& shape)
{
    constexpr int plotSize = 6; // One tree at most to a plot, so that there is always a way between trunks.
    const BlockBox& bounds = world.bounds();
    for (int plotZ = bounds.low.z; plotZ + plotSize < bounds.high.z; plotZ += plotSize) {
        for (int plotX = bounds.low.x; plotX + plotSize < bounds.high.x; plotX += plotSize) {
            Random dice(shape.diceAt(plotX, plotZ));
            BlockPos foot{plotX + dice.between(0, 3), 0, plotZ + dice.between(0, 3)};
            foot.y = world.groundAt(foot.x, foot.z);
            const Material ground = world.at(foot - BlockPos{0, 1, 0});
            if (ground == Material::Grass && shape.hasTreeAt(footOf(foot).flat())) {
                const std::uint64_t look = dice.next();
                foot.y + dice.between(0, 6) > 12 ? plantFir(world, foot, look) : plantTree(world, foot, look);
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
    const int low = -plan.size / 2;
    const int high = low + plan.size - 1;
    World world({{low, floorLevel, low}, {high, ceilingLevel, high}}, World::Surroundings::Sea);
    const Relief shape(plan);

    std::vector<int> heights;
    for (int z = low; z <= high; ++z) {
        for (int x = low; x <= high; ++x) {
            heights.push_back(shape.heightAt(footOf({x, 0, z}).flat()));
        }
        progress.part("shaping the island", 0, 0.25F).report(z - low, plan.size);
    }
    raiseLand(world, heights, progress.part("raising the land", 0.25F, 0.4F));
    plantWoods(world, shape);
    return world;
}

} // namespace echelon
