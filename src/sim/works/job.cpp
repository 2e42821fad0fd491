#include "echelon/sim/job.hpp"

#include "diggings.hpp"
#include "fortifications.hpp"
#include "strip.hpp"

#include "echelon/sim/collapse.hpp"

#include <cassert>

namespace echelon {
namespace {

// Blocks.
constexpr int wallHeight = 3;
constexpr int trenchDepth = 2;
constexpr int trenchWidth = 2;

void addColumn(const World& world, Work work, BlockPos column, Job& job)
{
    const auto add = [&](std::vector<BlockBox>& boxes, int low, int high) {
        addStack(world, boxes, column, low, high);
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
    default:
        add(job.digs, column.y, column.y + wayHeight - 1);
        break;
    }
}

/// The works that are the same all along.
Result<Job> layOutStrip(const World& world, Work work, BlockPos from, BlockPos to)
{
    constexpr int tunnelStepsPerClimb = 2; ///< Blocks along for each block up, at the steepest.
    const int steps = Strip(from, to).steps();
    const int climb = std::abs(to.y - from.y);
    if (work == Work::Tunnel && climb > std::min(wayHeight, steps / tunnelStepsPerClimb)) {
        to.y = from.y; // The far end of a tunnel is out of sight, so the drag ends on the hill above it.
    } else if ((work == Work::Ramp || work == Work::Bridge) && climb > steps) {
        return failure("that is too steep: make it longer");
    }

    Job job{.material = work == Work::Bridge ? Material::Planks
                                             : (work == Work::Wall ? Material::Brick : Material::Stone)};
    const int width = work == Work::Wall ? 1 : (work == Work::Trench ? trenchWidth : wayWidth);
    Strip(from, to).forColumns(width, [&](int /*step*/, BlockPos column) {
        addColumn(world, work, column, job);
        if (work == Work::Tunnel && from.y != to.y) {
            addStack(world, job.digs, column, column.y + wayHeight, column.y + wayHeight);
        }
    });
    return job;
}

Result<Job> layOutAnyWork(const World& world, Work work, BlockPos from, BlockPos to, Vec2 inside)
{
    switch (work) {
    case Work::Rampart:
        return layOutRampart(world, from, to, inside);
    case Work::Gate:
        return layOutGate(world, from, to, inside);
    case Work::Quarry:
        return layOutQuarry(world, from, to);
    case Work::Mine:
        return layOutMine(world, from, to);
    case Work::Tunnel: {
        auto underpass = layOutUnderpass(world, from, to);
        return underpass ? std::move(*underpass) : layOutStrip(world, work, from, to);
    }
    default:
        return layOutStrip(world, work, from, to);
    }
}

} // namespace

BlockBox Job::bounds() const
{
    assert(!isEmpty());
    BlockBox all = digs.empty() ? builds.front() : digs.front();
    for (const auto* boxes : {&digs, &builds, &parapets}) {
        for (const BlockBox& box : *boxes) {
            all = all.joinedTo(box);
        }
    }
    return all;
}

Result<> Job::checkIn(const World& world) const
{
    std::int64_t blocks = 0;
    for (const auto* boxes : {&digs, &builds, &parapets}) {
        for (const BlockBox& box : *boxes) {
            if (auto checked = world.checkInside(box); !checked) {
                return checked;
            }
            blocks += std::int64_t{box.size().x} * box.size().y * box.size().z;
        }
    }
    const auto isNear = [&](BlockPos block) {
        return !isEmpty() && bounds().grownBy(longestSide).contains(block);
    };
    if ((gate && !isNear(*gate)) || (passage && !(isNear(passage->from) && isNear(passage->to))) ||
        (chamber && !Mine::isChamber(world, *chamber))) {
        return failure("a job's gate, passage or chamber must be where its blocks are");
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

Result<Job> layOut(const World& world, Work work, BlockPos from, BlockPos to, Vec2 inside)
{
    if (Strip(from, to).steps() > Job::longestSide - 2 * wayWidth) {
        return failure("that is too long for one job");
    }
    auto job = layOutAnyWork(world, work, from, to, inside);
    if (job && (job->isEmpty() || (job->changesIn(world).empty() && !job->gate))) {
        return failure("there is nothing to do there");
    }
    return job;
}

} // namespace echelon
