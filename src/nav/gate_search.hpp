#pragma once

#include "echelon/nav/route_finder.hpp"

namespace echelon {

/// How much a number of walkers mind a narrow passage.
struct Breadth {
    int wanted = 0; ///< The clearance in which they can keep their ranks.

    /// By clearance: the extra length of their column when it files through. It is paid once, for the
    /// narrowest point of a route, because those who are already in file lose nothing at the next gap.
    std::array<Cost, maxClearance + 1> filing{};

    static Breadth of(int walkers, Fixed weight);
};

/// A gate by which a route enters a tile.
struct Entry {
    int tile = 0;
    int gate = 0;
};

struct GatePath {
    std::vector<Entry> entries;
    int expanded = 0;
};

/// A* from gate to gate. The two places must be in one component.
GatePath searchGates(const NavLayer& layer, BlockPos start, BlockPos goal, const Breadth& breadth,
                     const Journey& journey, RouteFinder::Scratch& scratch);

} // namespace echelon
