#pragma once

#include "allotment.hpp"

#include "echelon/nav/tile_flood.hpp"
#include "echelon/world/ground_grid.hpp"

#include <functional>

namespace echelon {

/// Beyond this many men on one order or at one point, ground is shared out coarsely and over several ticks.
inline constexpr std::size_t mostPlannedAtOnce = 6000;

/// So is a formation that reaches further than this from its middle, since it is the ground that takes the
/// time. Among thousands a tick has less to spare.
inline Fixed widestPlannedAtOnce(const SimState& state)
{
    return state.units.size() > mostPlannedAtOnce ? 80_fx : 400_fx;
}

/// Shares out ground for a host of tens of thousands, in a few microseconds a plot. It measures the walk
/// to a plot only in tiles, where an `Allotment` counts the steps: on that scale a yard hardly matters.
class CoarseAllotment {
public:
    /// `origin` is a foot soldier's place. `isLeaving(unit)` says who holds no ground.
    CoarseAllotment(const SimState& state, BlockPos origin, Team alliance,
                    const std::function<bool(UnitIndex)>& isLeaving, Vec2 forward);

    /// As `Allotment::share`.
    std::vector<std::optional<Vec3>> share(std::span<const PlotRequest> requests);

    /// Roughly the microseconds spent so far.
    int work() const;

private:
    enum class Use : std::uint8_t {
        Free,
        Tried, ///< In vain, as the middle of a plot. Ground only gets scarcer, so it is not tried again.
        Taken,
    };

    bool hasGround(Vec2 point) const
    {
        return onFoot_.surfaceAt(point.x.floor(), point.z.floor()).links != 0;
    }
    Use& useOf(Vec2 point) { return uses_[squares_.indexOf(point)]; }
    /// Whether few enough of its points are taken, or are no ground for it.
    bool isFit(const PlotRequest& request, Vec2 centre, int flawsAllowed);
    std::optional<Vec3> groundAt(const PlotRequest& request, Vec2 point);
    std::optional<Vec3> nearestFit(const PlotRequest& request, int flawsAllowed);
    void take(Vec2 centre, Vec2 halfSize, Vec2 forward);

    const SimState& state_;
    Team alliance_;
    BlockPos origin_;
    const NavLayer& onFoot_;
    Component component_;
    TileFlood flood_;
    bool takesRoundaboutGround_ = false; ///< For want of any other.
    Vec2 forward_;
    GroundGrid<1> squares_;
    std::vector<Use> uses_; ///< By square.
    std::size_t looks_ = 0;
};

} // namespace echelon
