#pragma once

#include "goal_area.hpp"

namespace echelon {

/// A yard, a room or a hilltop: open ground with only a few narrow ways out. Those who are sent into one are
/// meant to be in it, and not in its gate. Both lists go by the cells of an area.
struct Enclosure {
    std::vector<bool> isInside;
    std::vector<bool> isApproach; ///< Its gates and ramps, and the ground just beyond them.
};

/// The one that the area's goal lies in, if there is one.
std::optional<Enclosure> findEnclosure(const NavLayer& layer, const GoalArea& area);

} // namespace echelon
