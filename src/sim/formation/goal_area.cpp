#include "goal_area.hpp"

#include <cassert>
#include <numeric>

namespace echelon {

namespace {

/// The link must exist.
BlockPos beyond(const NavLayer& layer, BlockPos block, int direction)
{
    const int x = block.x + stepX[direction];
    const int z = block.z + stepZ[direction];
    if (const Surface surface = layer.surfaceAt(x, z); surface.isOnlyPlace) {
        return {x, layer.heightOf(surface), z};
    }
    layer.step(block, direction);
    return block;
}

} // namespace

bool isOpenAllRound(const NavLayer& layer, BlockPos middle, int reach)
{
    for (int z = middle.z - reach; z <= middle.z + reach; ++z) {
        for (int x = middle.x - reach; x <= middle.x + reach; ++x) {
            if (layer.surfaceAt(x, z).links != Place::allLinks) {
                return false;
            }
        }
    }
    return true;
}

GoalArea::GoalArea(const NavLayer& layer, BlockPos goal, int reach)
    : goal_(goal), reach_(reach), cells_{{goal}},
      cellOfColumn_(slotOf(goal.x + reach, goal.z + reach) + 1, -1)
{
    assert(layer.placeAt(goal) != nullptr);
    cellOfColumn_[slotOf(goal.x, goal.z)] = 0;
    if (isOpenAllRound(layer, goal, reach)) {
        spreadInRings(layer);
    } else {
        flood(layer);
    }
}

void GoalArea::spreadInRings(const NavLayer& layer)
{
    isEnclosed_ = false;
    cells_.resize(cellOfColumn_.size());
    int count = 1;
    const int side = 2 * reach_ + 1;
    const int middle = slotOf(goal_.x, goal_.z);
    for (int ring = 1; ring <= reach_; ++ring) {
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring) {
                const int inward =
                    std::clamp(z, 1 - ring, ring - 1) * side + std::clamp(x, 1 - ring, ring - 1);
                const int height = layer.heightOf(layer.surfaceAt(goal_.x + x, goal_.z + z));
                cells_[count] = {
                    {goal_.x + x, height, goal_.z + z}, octileCost(x, z), cellOfColumn_[middle + inward]};
                cellOfColumn_[middle + z * side + x] = count++;
            }
        }
    }
}

void GoalArea::flood(const NavLayer& layer)
{
    for (int current = 0; current < std::ssize(cells_); ++current) {
        const Cell cell = cells_[current];
        const Surface surface = layer.surfaceAt(cell.block.x, cell.block.z);
        const unsigned links = surface.isOnlyPlace ? surface.links : layer.placeAt(cell.block)->links;
        for (int direction = 0; direction < directionCount; ++direction) {
            if ((links >> direction & 1) == 0) {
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
                next.block = beyond(layer, cell.block, direction);
                known = static_cast<int>(cells_.size());
                cells_.push_back(next);
            } else if (known > current && next.distance < cells_[known].distance) {
                next.block = beyond(layer, cell.block, direction);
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
    // A counting sort, since the distances are few and small.
    const Cost beyondAll = std::ranges::max(cells_, {}, &Cell::distance).distance + 1;
    const auto demeritOf = [&](const Cell& cell) {
        return cell.distance + (cell.isDirectThroughout ? 0 : beyondAll);
    };
    std::vector<int> starts(2 * beyondAll + 1);
    for (const Cell& cell : cells_) {
        ++starts[demeritOf(cell) + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int> order(cells_.size());
    for (int cell = 0; cell < std::ssize(cells_); ++cell) {
        order[starts[demeritOf(cells_[cell])]++] = cell;
    }
    return order;
}

} // namespace echelon
