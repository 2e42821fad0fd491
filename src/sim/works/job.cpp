#include "echelon/sim/job.hpp"

#include <cassert>

namespace echelon {
namespace {

// Blocks.
constexpr int wallHeight = 3;
constexpr int trenchDepth = 2;
constexpr int trenchWidth = 2;
/// Wide and high enough for any body up to a catapult's.
constexpr int wayWidth = 3;
constexpr int wayHeight = 3;

int divideRounding(int top, int bottom)
{
    assert(bottom > 0);
    return (2 * top + (top < 0 ? -bottom : bottom)) / (2 * bottom);
}

int stepsBetween(BlockPos from, BlockPos to)
{
    return std::max({std::abs(to.x - from.x), std::abs(to.z - from.z), 1});
}

/// The columns of a strip, each with the height of the line there. Where the strip shifts sideways it is a
/// column wider, so that a wall has no gap at a corner and a way no pinch.
std::vector<BlockPos> stripOf(BlockPos from, BlockPos to, int width)
{
    const int steps = stepsBetween(from, to);
    const auto alongX = std::abs(to.x - from.x) >= std::abs(to.z - from.z);
    int BlockPos::*across = alongX ? &BlockPos::z : &BlockPos::x;
    const auto pointAt = [&](int step) {
        const BlockPos way = to - from;
        step = std::clamp(step, 0, steps);
        return from + BlockPos{divideRounding(way.x * step, steps), divideRounding(way.y * step, steps),
                               divideRounding(way.z * step, steps)};
    };
    std::vector<BlockPos> columns;
    for (int step = 0; step <= (from.x == to.x && from.z == to.z ? 0 : steps); ++step) {
        BlockPos column = pointAt(step);
        const auto [low, high] = std::minmax(
            {column.*across, pointAt(step + 1).*across, pointAt(width > 2 ? step - 1 : step).*across});
        for (column.*across = low - (width - 1) / 2; column.*across <= high + width / 2; ++(column.*across)) {
            columns.push_back(column);
        }
    }
    return columns;
}

/// The top of the firm ground, under any water and trees.
int bedAt(const World& world, BlockPos column)
{
    column.y = world.groundAt(column.x, column.z);
    while (column.y > world.bounds().low.y && !isSolid(world.at(column - BlockPos{0, 1, 0}))) {
        --column.y;
    }
    return column.y;
}

void addColumn(const World& world, Work work, BlockPos column, Job& job)
{
    const auto add = [&](std::vector<BlockBox>& boxes, int low, int high) {
        const BlockBox box =
            BlockBox{{column.x, low, column.z}, {column.x, high, column.z}}.clippedTo(world.bounds());
        if (!box.isEmpty()) {
            boxes.push_back(box);
        }
    };
    const int bed = bedAt(world, column);
    const int surface = world.groundAt(column.x, column.z);
    switch (work) {
    case Work::Wall:
        add(job.builds, bed, surface + wallHeight - 1);
        break;
    case Work::Trench:
        add(job.digs, bed - trenchDepth, bed + 1);
        break;
    case Work::Ramp:
        add(job.builds, bed, column.y - 1);
        add(job.digs, column.y, std::max(column.y + wayHeight, bed - 1));
        break;
    case Work::Bridge:
        add(job.builds, column.y - 1, column.y - 1);
        add(job.digs, column.y, column.y + wayHeight - 1);
        break;
    case Work::Tunnel:
        add(job.digs, column.y, column.y + wayHeight - 1);
        break;
    }
}

} // namespace

BlockBox Job::bounds() const
{
    assert(!isEmpty());
    BlockBox all = digs.empty() ? builds.front() : digs.front();
    for (const auto* boxes : {&digs, &builds}) {
        for (const BlockBox& box : *boxes) {
            all = all.joinedTo(box);
        }
    }
    return all;
}

Result<> Job::checkIn(const World& world) const
{
    std::int64_t blocks = 0;
    for (const auto* boxes : {&digs, &builds}) {
        for (const BlockBox& box : *boxes) {
            if (auto checked = world.checkInside(box); !checked) {
                return checked;
            }
            blocks += std::int64_t{box.size().x} * box.size().y * box.size().z;
        }
    }
    if (isEmpty() || static_cast<std::size_t>(material) >= materialNames.size() || !isSolid(material)) {
        return failure("a job needs some blocks, and a solid material");
    }
    if (blocks > mostBlocks || std::max(bounds().size().x, bounds().size().z) > longestSide) {
        return failure("one job covers at most {} blocks, and is at most {} long", mostBlocks, longestSide);
    }
    return {};
}

std::vector<BlockChange> Job::changesIn(const World& world) const
{
    std::vector<BlockChange> changes;
    forChangesIn(world, [&](const BlockChange& change) { changes.push_back(change); });
    return changes;
}

Result<Job> layOut(const World& world, Work work, BlockPos from, BlockPos to)
{
    constexpr int tunnelStepsPerClimb = 2; ///< Blocks along for each block up, at the steepest.
    const int steps = stepsBetween(from, to);
    if (steps > Job::longestSide - 2 * wayWidth) {
        return failure("that is too long for one job");
    }
    const int climb = std::abs(to.y - from.y);
    if (work == Work::Tunnel && climb > std::min(wayHeight, steps / tunnelStepsPerClimb)) {
        to.y = from.y; // The far end of a tunnel is out of sight, so the drag ends on the hill above it.
    } else if ((work == Work::Ramp || work == Work::Bridge) && climb > steps) {
        return failure("that is too steep: make it longer");
    }
    Job job{.material = work == Work::Bridge ? Material::Planks
                                             : (work == Work::Wall ? Material::Brick : Material::Stone)};
    const int width = work == Work::Wall ? 1 : (work == Work::Trench ? trenchWidth : wayWidth);
    for (const BlockPos column : stripOf(from, to, width)) {
        addColumn(world, work, column, job);
        if (work == Work::Tunnel && from.y != to.y &&
            world.bounds().contains(column + BlockPos{0, wayHeight, 0})) {
            job.digs.push_back({column + BlockPos{0, wayHeight, 0}, column + BlockPos{0, wayHeight, 0}});
        }
    }
    if (job.changesIn(world).empty()) {
        return failure("there is nothing to do there");
    }
    return job;
}

} // namespace echelon
