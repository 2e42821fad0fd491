// A job under way.
#pragma once

#include "echelon/sim/ids.hpp"
#include "echelon/world/changes.hpp"

namespace echelon {

/// Only so many can work at the face of a gallery, and more would be in their way.
inline constexpr std::size_t largestCrew = 12;

/// One block to dig or lay.
struct Task {
    BlockChange change;
    /// It cannot be reached from where one can stand when all is done, so it must be done early.
    bool isInner = false;
    int failures = 0;
    std::uint32_t notBefore = 0; ///< A tick.

    void traverse(Archive& archive)
    {
        archive.field("change", change);
        archive.field("isInner", isInner);
        archive.field("failures", failures, 0, maxCount);
        archive.field("notBefore", notBefore);
    }
};

/// A member who is busy: on his way, or at work.
struct Labourer {
    UnitHandle unit;
    std::optional<BlockPos> block; ///< Of his task. Without one he is only getting out of the way.
    BlockPos stand;
    std::vector<Vec3> way; ///< The next point last.
    int ticks = 0;         ///< Spent at work, or held up on the way.

    void traverse(Archive& archive)
    {
        archive.field("unit", unit);
        archive.field("block", block);
        archive.field("stand", stand);
        archive.field("way", way);
        archive.field("ticks", ticks, 0, maxCount);
    }
};

struct Worksite {
    Vec3 exit;                        ///< Where the group gathers. No block may cut a member off from it.
    std::vector<Task> tasks;          ///< Sorted by block.
    std::vector<BlockPos> safeStands; ///< Sorted: the places near the job that will still lead to the exit.
    std::vector<Labourer> labourers;
    int ticksIdle = 0; ///< Since anyone had a task.
    int abandoned = 0;
    bool isForEngines = false; ///< They shoot at it from `exit`, and nobody labours.
    bool isGallery = false;    ///< Most of it is under a roof, so that only the `largestCrew` goes in.

    void traverse(Archive& archive)
    {
        archive.field("exit", exit);
        archive.field("tasks", tasks);
        archive.field("safeStands", safeStands);
        archive.field("labourers", labourers);
        archive.field("ticksIdle", ticksIdle, 0, maxCount);
        archive.field("abandoned", abandoned, 0, maxCount);
        archive.field("isForEngines", isForEngines);
        archive.field("isGallery", isGallery);
    }
};

} // namespace echelon
