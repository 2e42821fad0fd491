// The columns that a drag covers, from which each work is laid out.
#pragma once

#include "echelon/sim/job.hpp"

namespace echelon {

// Blocks. Wide and high enough for any body up to a catapult's.
inline constexpr int wayWidth = 3;
inline constexpr int wayHeight = 3;

int divideRounding(int top, int bottom);

/// A line between two blocks, taken a column at a time along its longer axis.
class Strip {
public:
    Strip(BlockPos from, BlockPos to);

    /// At least 1.
    int steps() const { return steps_; }
    /// The last that there is, which is 0 if both ends are in one column.
    int lastStep() const { return from_.x == to_.x && from_.z == to_.z ? 0 : steps_; }
    /// Beyond an end it is that end.
    BlockPos at(int step) const;
    /// A step along its longer axis, toward its end.
    BlockPos along() const { return along_; }
    /// A step along the other, the positive way.
    BlockPos across() const { return {std::abs(along_.z), 0, std::abs(along_.x)}; }

    /// The first and last column of one step, counted across from `at(step)`. Where the strip shifts sideways
    /// it is a column wider, so that a wall has no gap at a corner and a way no pinch.
    std::pair<int, int> spanAt(int step, int width) const;

    /// Calls `visit(step, column)`, each column with the height of the line there.
    template <class Visit>
    void forColumns(int width, Visit visit) const
    {
        for (int step = 0; step <= lastStep(); ++step) {
            const auto [first, last] = spanAt(step, width);
            for (int aside = first; aside <= last; ++aside) {
                visit(step, at(step) + across() * aside);
            }
        }
    }

private:
    BlockPos from_;
    BlockPos to_;
    int steps_;
    BlockPos along_;
};

/// The top of the firm ground, under any water and trees.
int bedAt(const World& world, BlockPos column);

/// The top of the ground or the water, under any masonry and arches too.
int groundUnderWorksAt(const World& world, BlockPos column);

/// Adds those blocks of a column that lie inside the world.
void addStack(const World& world, std::vector<BlockBox>& boxes, BlockPos column, int low, int high);

} // namespace echelon
