#include "goal_area.hpp"

#include <cassert>
#include <numeric>
#include <tuple>

namespace echelon {

GoalArea::GoalArea(const NavLayer& layer, BlockPos goal, int reach)
    : goal_(goal), reach_(reach), cells_{{goal}},
      cellOfColumn_(slotOf(goal.x + reach, goal.z + reach) + 1, -1)
{
    assert(layer.placeAt(goal) != nullptr);
    cellOfColumn_[slotOf(goal.x, goal.z)] = 0;
    for (int current = 0; current < std::ssize(cells_); ++current) {
        const Cell cell = cells_[current];
        const Place& place = *layer.placeAt(cell.block);
        for (int direction = 0; direction < directionCount; ++direction) {
            if (!place.leads(direction)) {
                continue;
            }
            const int slot = slotOf(cell.block.x + stepX[direction], cell.block.z + stepZ[direction]);
            if (slot < 0) {
                isEnclosed_ = false;
                continue;
            }
            Cell next{cell.block, cell.distance + octileCost(stepX[direction], stepZ[direction]), current};
            int& known = cellOfColumn_[slot];
            if (known < 0) {
                layer.step(next.block, direction);
                known = static_cast<int>(cells_.size());
                cells_.push_back(next);
            } else if (known > current && next.distance < cells_[known].distance) {
                layer.step(next.block, direction);
                cells_[known] = next;
            }
        }
    }
    for (int cell = 1; cell < std::ssize(cells_); ++cell) {
        cells_[cell].isDirectThroughout = isDirect(cell) && cells_[cells_[cell].previous].isDirectThroughout;
    }
}

int GoalArea::slotOf(int x, int z) const
{
    const bool isInside = std::abs(x - goal_.x) <= reach_ && std::abs(z - goal_.z) <= reach_;
    return isInside ? (z - goal_.z + reach_) * (2 * reach_ + 1) + x - goal_.x + reach_ : -1;
}

int GoalArea::cellAt(int x, int z) const
{
    const int slot = slotOf(x, z);
    return slot < 0 ? -1 : cellOfColumn_[slot];
}

bool GoalArea::isDirect(int cell) const
{
    // The detour allowed: one part in this many of the straight way, and two metres more.
    constexpr int detourDivisor = 16;
    constexpr Cost detourAllowance = 2 * straightCost;
    assert(cell >= 0 && cell < std::ssize(cells_));
    const BlockPos offset = cells_[cell].block - goal_;
    const Cost straight = octileCost(offset.x, offset.z);
    return cells_[cell].distance <= straight + straight / detourDivisor + detourAllowance;
}

std::vector<int> GoalArea::inOrderOfMerit() const
{
    std::vector<int> order(cells_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int cell) {
        return std::tuple(!cells_[cell].isDirectThroughout, cells_[cell].distance, cell);
    });
    return order;
}

} // namespace echelon
