// Sharing out the ground round a point, so that each group that is sent there has a plot of its own.
#pragma once

#include "goal_area.hpp"

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// What one group asks of the ground.
struct PlotRequest {
    Vec2 halfSize; ///< Across and along.
    Vec2 wish;     ///< Where it would stand if nothing were in the way.
    Vec2 side;     ///< If it cannot, it leans toward this point.
    BodySize body;
    Vec3 start; ///< On a place for that body. Its plot can be reached from here.
};

/// The post of one who is only passing, on patrol or to an attack, is nobody's ground.
bool holdsGround(const SimState& state, UnitIndex unit);
/// Whether a group of this alliance has a plot, and no posts on it yet.
bool awaitsPosts(const SimState& state, const UnitGroup& group, Team alliance);

/// The ground that can be walked to from a point, and which of it friends stand on or have spoken for.
class Allotment {
public:
    /// `origin` is a foot soldier's place. Those `leaving`, who must be sorted, hold no ground.
    Allotment(const SimState& state, BlockPos origin, Team alliance, std::span<const UnitIndex> leaving,
              Vec2 forward);

    /// Takes the ground that a group wishes for, unless friends have much of it. Walls are its own affair.
    std::optional<Vec3> claimIfVacant(const PlotRequest& request);
    /// A plot for each. Those who can have their wish get it, and the others the best ground near it. Nothing
    /// for one who can get to none.
    std::vector<std::optional<Vec3>> share(std::span<const PlotRequest> asked);

    /// Roughly the microseconds spent so far.
    int work() const { return work_; }

private:
    /// Points spread over a plot, counted by what is there.
    struct Samples {
        int all = 0;
        int taken = 0;
        int walled = 0;
    };

    void widen(int reach);
    /// Returns false if that would take too wide a look.
    bool makeRoomFor(std::span<const PlotRequest> requests);
    void keepToEnclosure(std::span<const PlotRequest> requests);
    bool isShutOut(int cell) const { return !isWelcome_.empty() && !isWelcome_[cell]; }
    void markTaken(Vec2 point, Fixed height);
    void markFriends();
    Samples sample(int cell, Vec2 centre, Vec2 halfSize) const;
    Cost detourTo(int cell) const;
    bool admits(const PlotRequest& request, int cell) const;
    /// The cell that it wishes for, unless that is no ground or is a long way round.
    std::optional<int> cellWishedFor(const PlotRequest& request) const;
    void drawInIfBroken(std::span<PlotRequest> requests) const;
    struct Offer {
        Vec3 centre;
        bool isCrowded = false; ///< Friends have some of it.
    };
    std::optional<Offer> bestGroundFor(const PlotRequest& request) const;
    Vec3 take(Vec3 centre, Vec2 halfSize);

    const SimState& state_;
    BlockPos origin_;
    Team alliance_;
    std::span<const UnitIndex> leaving_;
    Vec2 forward_;
    int widest_; ///< The greatest reach.
    int reach_ = 0;
    int work_ = 0;
    std::optional<GoalArea> area_;
    /// By cell: the enclosure round the origin, if all fit in it. Or else empty.
    std::vector<bool> isWelcome_;
    std::vector<bool> isTaken_; ///< By cell.
    std::vector<BlockPos> claimed_;
};

/// A group, and the plot that it has.
struct Tenancy {
    Vec2 from;
    Vec2 halfSize;
    Vec3 centre;
    BodySize body;
};

/// Groups of about one size swap plots until no two would cross on their way to them.
void uncross(std::span<Tenancy> tenancies);

} // namespace echelon
