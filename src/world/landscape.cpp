#include "landscape.hpp"

#include <cassert>

namespace echelon {

void buildColumn(World& world, BlockPos surface, bool isCliff)
{
    constexpr int highestBeach = 1; ///< Blocks above the sea.
    constexpr int subsoilDepth = 2; ///< Blocks.
    const auto layer = [&](int from, int to, Material material) {
        world.fill({{surface.x, from, surface.z}, {surface.x, to, surface.z}}, material);
    };
    const int top = surface.y - 1;
    layer(world.bounds().low.y, top, Material::Stone);
    layer(surface.y, -1, Material::Water);
    if (isCliff) {
        return;
    }
    const bool isBeach = surface.y <= (world.surroundings() == World::Surroundings::Sea ? highestBeach : -1);
    layer(top - subsoilDepth, top - 1, isBeach ? Material::Sand : Material::Dirt);
    layer(top, top, isBeach ? Material::Sand : Material::Grass);
}

void raiseLand(World& world, std::span<const int> heights, const Progress& progress)
{
    const BlockPos low = world.bounds().low;
    const BlockPos high = world.bounds().high;
    assert(std::ssize(heights) == (high.x - low.x + 1) * (high.z - low.z + 1));
    const auto heightAt = [&](int x, int z) {
        return heights[(std::clamp(z, low.z, high.z) - low.z) * (high.x - low.x + 1) +
                       std::clamp(x, low.x, high.x) - low.x];
    };
    for (int z = low.z; z <= high.z; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            const int lowestBeside =
                std::min({heightAt(x - 1, z), heightAt(x + 1, z), heightAt(x, z - 1), heightAt(x, z + 1)});
            buildColumn(world, {x, heightAt(x, z), z}, heightAt(x, z) - lowestBeside > 1);
        }
        // As each row of chunks is finished, so that solid rock never takes up much memory.
        if (cellOf({0, 0, z}).z == chunkSize - 1 || z == high.z) {
            world.compact({{low.x, low.y, z}, {high.x, high.y, z}});
            progress.report(z - low.z, high.z - low.z + 1);
        }
    }
}

Fixed highestGroundAt(Vec2 point, int size)
{
    constexpr Fixed rimSlope = 0.75_fx; ///< Metres up for each metre from the edge.
    const Fixed toEdge = Fixed::fromInt(size / 2) - std::max(abs(point.x), abs(point.z));
    return toEdge * rimSlope - seaDepth - 1_fx;
}

World raiseIsland(int size, const std::function<int(Vec2)>& heightAt, const Progress& progress)
{
    constexpr int floorLevel = -16;
    constexpr int ceilingLevel = 63;
    // Shares of the progress bar.
    constexpr float doneWhenShaped = 0.25F;
    constexpr float doneWhenRaised = 0.4F;

    const int low = -size / 2;
    const int high = low + size - 1;
    World world({{low, floorLevel, low}, {high, ceilingLevel, high}}, World::Surroundings::Sea);
    std::vector<int> heights;
    for (int z = low; z <= high; ++z) {
        for (int x = low; x <= high; ++x) {
            heights.push_back(heightAt(footOf({x, 0, z}).flat()));
        }
        progress.part("shaping the island", 0, doneWhenShaped).report(z - low, size);
    }
    raiseLand(world, heights, progress.part("raising the land", doneWhenShaped, doneWhenRaised));
    return world;
}

} // namespace echelon
