// Who of a group can get to a goal. A catapult that no door admits must not keep the spearmen out too.
#pragma once

#include "roster.hpp"

namespace echelon {

/// Of the ground under a man, however far under. -1 if there is none.
Component componentUnder(const NavLayer& layer, Vec3 position);
/// The same, on the layer for his size.
Component componentOf(const SimState& state, UnitIndex unit);

/// Men of one size on one piece of ground, who cannot take the route of the rest.
struct Outliers {
    Roster roster;
    Component component = -1;
    Hindrance why = Hindrance::NoWay;
};

struct Reachability {
    Roster column; ///< Those who can get to the goal or, if nobody can, most of them.
    std::vector<Outliers> outliers;
};

Reachability sortByReach(const SimState& state, Roster roster, const Destination& goal);

/// Where one stands who can get as near to a goal as any of them. That is their leader unless he is cut off,
/// and only then does it cost a sorting.
Vec3 groundOfColumn(const SimState& state, const NavLayer& layer, const Roster& roster,
                    const Destination& goal);

} // namespace echelon
