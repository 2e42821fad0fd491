#include "diggings.hpp"

#include "strip.hpp"

#include "echelon/sim/collapse.hpp"

namespace echelon {
namespace {

constexpr int roofThickness = 2; ///< Blocks.

/// The level of a gallery that keeps its roof all along the strip; or the strip's start, if that is lower.
int floorUnder(const World& world, const Strip& strip, int width, int height)
{
    int floor = strip.at(0).y;
    strip.forColumns(width, [&](int /*step*/, BlockPos column) {
        if (world.bounds().coversColumn(column.x, column.z)) {
            const int ground = std::min(bedAt(world, column), groundUnderWorksAt(world, column));
            floor = std::min(floor, ground - height - roofThickness);
        }
    });
    return std::max(floor, world.bounds().low.y + 1);
}

Job pitOf(const World& world, const BlockBox& pit, BlockPos along, int rim, int depth)
{
    constexpr int highestFace = 12; ///< Blocks above the rim.
    const BlockPos start = along.x + along.z > 0 ? pit.low : pit.high;
    Job job;
    forBlocksIn({pit.low, {pit.high.x, pit.low.y, pit.high.z}}, [&](BlockPos column) {
        const int step = (column.x - start.x) * along.x + (column.z - start.z) * along.z;
        addStack(world, job.digs, column, rim - std::min(depth, step + 1),
                 std::min(world.groundAt(column.x, column.z), rim + highestFace) - 1);
    });
    return job;
}

/// Of all but leaves, so that a palisade counts.
int wallTopAt(const World& world, BlockPos column)
{
    column.y = world.topAt(column.x, column.z);
    while (column.y > world.bounds().low.y && !isSurface(world.at(column - BlockPos{0, 1, 0}))) {
        --column.y;
    }
    return column.y;
}

/// Along x or z: the axis, and the ground at the foot of the wall on each side. Up a cliff, the far one is as
/// far in as a slope needs.
std::pair<BlockPos, std::array<BlockPos, 2>> shortestWayThrough(const World& world, BlockPos block)
{
    constexpr int thickest = 20;    ///< Blocks to either side.
    constexpr int costOfHeight = 3; ///< As blocks of length.
    const auto footToward = [&](BlockPos step) {
        std::pair<int, BlockPos> best{std::numeric_limits<int>::max() / 2, block + step};
        for (int out = 1; out <= thickest; ++out) {
            BlockPos foot = block + step * out;
            foot.y = wallTopAt(world, foot);
            best = world.bounds().coversColumn(foot.x, foot.z)
                       ? std::min(best, {foot.y * costOfHeight + out, foot})
                       : best;
        }
        return best;
    };
    const auto costAlong = [&](BlockPos axis) {
        return footToward(axis).first + footToward(axis * -1).first;
    };
    const BlockPos axis =
        costAlong({1, 0, 0}) <= costAlong({0, 0, 1}) ? BlockPos{1, 0, 0} : BlockPos{0, 0, 1};

    std::array feet{footToward(axis * -1).second, footToward(axis).second};
    const int length = feet[1].x - feet[0].x + feet[1].z - feet[0].z;
    const int lacking = std::max(0, std::abs(feet[1].y - feet[0].y) * 3 / 2 - length);
    const std::size_t higher = feet[1].y > feet[0].y ? 1 : 0;
    feet[higher] = feet[higher] + axis * (higher == 1 ? lacking : -lacking);
    return {axis, feet};
}

} // namespace

Result<Job> layOutQuarry(const World& world, BlockPos from, BlockPos to)
{
    constexpr int leastReach = 2; ///< Blocks from its middle to its side.
    constexpr int deepest = 8;
    constexpr int rockForEachColumn = 2;

    const BlockPos middle = BlockBox::between(from, to).middle();
    const BlockBox pit = BlockBox::between(from, to).joinedTo(BlockBox{middle, middle}.grownBy(leastReach));
    const BlockPos along = Strip(from, to).along();
    if (pit.size().x * pit.size().z > Job::mostBlocks) {
        return failure("that is too large for one job");
    }
    std::pair<std::ptrdiff_t, Job> best;
    for (int depth = 0; depth <= deepest && best.first < rockForEachColumn * pit.size().x * pit.size().z;
         ++depth) {
        Job job = pitOf(world, pit, along, from.y, depth);
        const auto rock = std::ranges::count_if(
            job.changesIn(world), [&](const BlockChange& change) { return isRock(world.at(change.block)); });
        if (rock > best.first && job.checkIn(world)) {
            best = {rock, std::move(job)};
        }
    }
    return best.first > 0
               ? Result<Job>(std::move(best.second))
               : failure("that reaches no rock: drag over bare stone, or make it longer, to go deeper");
}

Result<Job> layOutMine(const World& world, BlockPos from, BlockPos to)
{
    constexpr int galleryHeight = 2; ///< Blocks.

    const Strip strip(from, to);
    const int reach = Mine::chamberReach;
    BlockBox chamber = BlockBox{to, to}.grownBy(reach);
    const int floor = floorUnder(world, strip, 2 * reach + 1, galleryHeight);
    if (strip.steps() <= from.y - floor + reach) {
        return failure("a mine needs {} blocks to get down: begin further off", from.y - floor + reach + 1);
    }
    chamber.low.y = floor;
    chamber.high.y = floor + galleryHeight - 1;

    Job job{.chamber = chamber.clippedTo(world.bounds())};
    if (job.chamber->isEmpty()) {
        return failure("that is outside the world");
    }
    strip.forColumns(wayWidth, [&](int step, BlockPos column) {
        const int level = std::max(floor, from.y - step);
        const bool isOnSteps = step <= from.y - floor + 1;
        addStack(world, job.digs, column, level, level + galleryHeight - (isOnSteps ? 0 : 1));
    });
    job.digs.push_back(*job.chamber);
    return job;
}

std::optional<Job> layOutUnderpass(const World& world, BlockPos from, BlockPos to)
{
    const Strip strip(from, to);
    const int floor = floorUnder(world, strip, wayWidth, wayHeight);
    bool crossesRampart = false;
    bool hasRoom = from.y - floor + to.y - floor < strip.steps();
    Job job;
    strip.forColumns(wayWidth, [&](int step, BlockPos column) {
        const int stair = std::max(from.y - step, to.y - (strip.steps() - step));
        const int level = std::max(floor, stair);
        const int ceiling = level + wayHeight - (stair >= floor ? 0 : 1);
        addStack(world, job.digs, column, level, ceiling);
        if (world.bounds().coversColumn(column.x, column.z) &&
            world.at({column.x, world.groundAt(column.x, column.z) - 1, column.z}) == Material::Parapet) {
            crossesRampart = true;
            hasRoom = hasRoom && ceiling + 1 < groundUnderWorksAt(world, column);
        }
    });
    return crossesRampart && hasRoom ? std::optional(std::move(job)) : std::nullopt;
}

Result<Job> layOutBreach(const World& world, BlockPos block)
{
    constexpr int beyondFoot = 4; ///< Blocks, for a wall that runs aslant.
    if (!isSolid(world.at(block))) {
        return failure("there is no wall there: name one of its blocks");
    }
    const auto [axis, feet] = shortestWayThrough(world, block);
    const int length = std::abs(feet[1].x - feet[0].x + feet[1].z - feet[0].z);
    Job job{.passage = Passage{feet[0] - axis, feet[1] + axis}};
    for (int step = -beyondFoot; step <= length + beyondFoot; ++step) {
        const int level =
            feet[0].y + divideRounding((feet[1].y - feet[0].y) * std::clamp(step, 0, length), length);
        const int slope = std::max({0, -step - 1, step - length - 1});
        for (int lane = -Passage::halfWidth; lane <= Passage::halfWidth; ++lane) {
            const BlockPos column = feet[0] + axis * step + BlockPos{axis.z, 0, axis.x} * lane;
            const int low = level + (isMasonry(world.at({column.x, level, column.z})) ? 0 : slope);
            addStack(world, job.digs, column, low, wallTopAt(world, column) - 1);
        }
    }
    if (job.isEmpty() || job.changesIn(world).empty()) {
        return failure("there is no wall there to breach");
    }
    return job;
}

} // namespace echelon
