#pragma once

#include "echelon/nav/nav_layer.hpp"

namespace echelon {

/// Whether the square round a place is one level of ground with nothing in the way.
bool isOpenAllRound(const NavLayer& layer, BlockPos middle, int reach);

/// The ground that can be walked to from a goal without leaving a square round it, and the way to each part.
class GoalArea {
public:
    struct Cell {
        BlockPos block;
        Cost distance = 0;
        int previous = -1;              ///< Toward the goal.
        bool isDirectThroughout = true; ///< Far enough off, ground beyond a detour counts as direct again.
    };

    GoalArea(const NavLayer& layer, BlockPos goal, int reach);

    const std::vector<Cell>& cells() const { return cells_; }

    /// The cell of this point's column, or -1. Of several levels, a column has the one reached first.
    int cellAt(Vec2 point) const { return cellAt(point.x.floor(), point.z.floor()); }
    int cellAt(int x, int z) const;

    /// Whether the way there is all but straight, and so stays on the goal's side of any wall or cliff.
    bool isDirect(int cell) const;

    /// The cells that are direct throughout and then the others, each nearest first.
    std::vector<int> inOrderOfMerit() const;

    /// Whether a larger square would find no more.
    bool isEnclosed() const { return isEnclosed_; }

private:
    void spreadInRings(const NavLayer& layer);
    void flood(const NavLayer& layer);
    int slotOf(int x, int z) const;

    BlockPos goal_;
    int reach_;
    std::vector<Cell> cells_;
    std::vector<int> cellOfColumn_;
    bool isEnclosed_ = true;
};

} // namespace echelon
