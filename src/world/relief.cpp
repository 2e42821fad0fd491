#include "echelon/world/relief.hpp"

#include "landscape.hpp"
#include "woods.hpp"

#include "echelon/world/changes.hpp"

namespace echelon {
namespace {

/// Metres from its outline, and negative inside it.
Fixed distanceOutside(const Swath& swath, Vec2 point, const Noise& noise)
{
    constexpr int wavelength = 22; ///< Metres.
    constexpr int octaves = 3;
    Fixed nearest = length(point - swath.along.front());
    for (std::size_t i = 1; i < swath.along.size(); ++i) {
        nearest =
            std::min(nearest, length(point - nearestOnSegment(point, swath.along[i - 1], swath.along[i])));
    }
    return nearest - swath.width / 2 + noise.at(point, wavelength, octaves) * swath.roughness;
}

/// One layer of the columns that it may touch.
BlockBox reachOf(const ReliefStroke& stroke, const BlockBox& bounds)
{
    const BlockPos first = blockAt(atHeight(stroke.swath.along.front(), 0_fx));
    BlockBox box{first, first};
    for (const Vec2 point : stroke.swath.along) {
        const BlockPos block = blockAt(atHeight(point, 0_fx));
        box = box.joinedTo({block, block});
    }
    box = box.grownBy((stroke.swath.width / 2 + stroke.edge + stroke.swath.roughness * 2).floor() + 1)
              .clippedTo(bounds);
    box.low.y = box.high.y = 0;
    return box;
}

/// The height of the ground in every column, under any trees and water.
class HeightField {
public:
    explicit HeightField(const World& world)
        : bounds_(world.bounds()), heights_(bounds_.size().x * bounds_.size().z)
    {
        forBlocksIn(columns(), [&](BlockPos block) {
            block.y = world.groundAt(block.x, block.z) - 1;
            while (block.y >= bounds_.low.y && !isSolid(world.at(block))) {
                --block.y;
            }
            (*this)[block] = block.y + 1;
        });
    }

    BlockBox columns() const
    {
        return {{bounds_.low.x, 0, bounds_.low.z}, {bounds_.high.x, 0, bounds_.high.z}};
    }
    /// Beyond the edge it is as at the edge.
    int& operator[](BlockPos column)
    {
        return heights_[(std::clamp(column.z, bounds_.low.z, bounds_.high.z) - bounds_.low.z) *
                            bounds_.size().x +
                        std::clamp(column.x, bounds_.low.x, bounds_.high.x) - bounds_.low.x];
    }

private:
    BlockBox bounds_;
    std::vector<int> heights_;
};

void fellTreeAt(World& world, BlockPos foot)
{
    constexpr BlockPos crownReach{2, 0, 2};
    constexpr BlockPos tallest{0, 12, 0};
    if (world.at(foot) == Material::Wood) {
        forBlocksIn({foot - crownReach, foot + crownReach + tallest}, [&](BlockPos block) {
            if (world.at(block) == Material::Leaves) {
                world.set(block, Material::Air);
            }
        });
    }
}

} // namespace

void shapeRelief(World& world, std::span<const ReliefStroke> strokes, std::uint64_t seed)
{
    if (strokes.empty()) {
        return;
    }
    const BlockBox bounds = world.bounds();
    HeightField before(world);
    HeightField after = before;
    for (const ReliefStroke& stroke : strokes) {
        const Noise noise(++seed);
        const Fixed level = Fixed::fromInt(std::clamp(stroke.level, bounds.low.y + 1, bounds.high.y));
        forBlocksIn(reachOf(stroke, bounds), [&](BlockPos column) {
            const Fixed outside = distanceOutside(stroke.swath, footOf(column).flat(), noise);
            const Fixed share = std::clamp(outside / std::max(stroke.edge, 0.25_fx), 0_fx, 1_fx);
            // A river runs out into the sea, and lays no bed in it.
            if (stroke.level >= seaLevel || before[column] > stroke.level) {
                after[column] = mix(level, Fixed::fromInt(after[column]), share).round();
            }
        });
    }
    forBlocksIn(after.columns(), [&](BlockPos column) {
        if (after[column] == before[column]) {
            return;
        }
        fellTreeAt(world, {column.x, before[column], column.z});
        world.fill({{column.x, bounds.low.y, column.z}, {column.x, bounds.high.y, column.z}}, Material::Air);
        const int lowestBeside = std::min({after[column + faceSteps[0]], after[column + faceSteps[1]],
                                           after[column + faceSteps[4]], after[column + faceSteps[5]]});
        buildColumn(world, {column.x, after[column], column.z}, after[column] - lowestBeside > 1);
    });
    world.compact(bounds);
}

void growWoods(World& world, std::span<const Swath> woods, std::uint64_t seed)
{
    const Noise noise(seed);
    const auto isWooded = [&](Vec2 point) {
        return std::ranges::any_of(
            woods, [&](const Swath& wood) { return distanceOutside(wood, point, noise) < 0_fx; });
    };
    if (!woods.empty()) {
        plantWoods(world, {isWooded, [](Vec2 /*any*/) { return false; }, noise});
    }
}

} // namespace echelon
