// Moving in straight lines over a layer.
#pragma once

#include "echelon/nav/nav_layer.hpp"

namespace echelon {

/// The height at which a walk from `from`, keeping `wallGap` metres (under 0.5) from every edge, arrives at
/// `to`. Nothing if something is in the way.
std::optional<Fixed> traceWalk(const NavLayer& layer, Vec3 from, Vec2 to, Fixed wallGap);

/// The same, and mostly at once.
inline std::optional<Fixed> heightAfterWalk(const NavLayer& layer, Vec3 from, Vec2 to, Fixed wallGap)
{
    // Nearly every walk is short, and far from any edge.
    const BlockPos block = blockAt(from);
    const Surface start = layer.surfaceAt(block.x, block.z);
    const Surface end = layer.surfaceAt(to.x.floor(), to.z.floor());
    if (start.isOnlyPlace && end.isOnlyPlace && layer.heightOf(start) == block.y &&
        std::max(std::abs(to.x.floor() - block.x), std::abs(to.z.floor() - block.z)) < start.clearance) {
        return Fixed::fromInt(layer.heightOf(end));
    }
    return traceWalk(layer, from, to, wallGap);
}

/// Whether a straight walk ends at `to`, and not on another level above or below it.
inline bool canWalk(const NavLayer& layer, Vec3 from, Vec3 to, Fixed wallGap)
{
    return heightAfterWalk(layer, from, to.flat(), wallGap) == to.y;
}

/// Whether it does for one who does not mind sliding along edges. Every leg of a route is such a walk, but
/// `canWalk` shies from some: those that run beside a staircase of wall.
inline bool canScrapeThrough(const NavLayer& layer, Vec3 from, Vec3 to)
{
    constexpr Fixed noEdges = -0.5_fx; ///< As a gap, it shrinks every closed cell to nothing.
    return canWalk(layer, from, to, noEdges);
}

/// Takes one step of under half a block, sliding along walls and cliff edges and keeping `wallGap` from
/// them.
Vec3 slide(const NavLayer& layer, Vec3 from, Vec2 step, Fixed wallGap);

/// The room between `from` and the nearest wall or cliff that way, up to `limit`. A lone post, such as a
/// tree, does not count: files part round it.
Fixed roomToward(const NavLayer& layer, Vec3 from, Vec2 direction, Fixed limit);

} // namespace echelon
