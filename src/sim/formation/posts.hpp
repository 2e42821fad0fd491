#pragma once

#include "layout.hpp"
#include "taken_ground.hpp"

namespace echelon {

struct Posts {
    std::vector<Vec3> points; ///< One for each soldier of the roster.
    bool areStray = false;    ///< So many slots had no room that the formation has lost its shape.
    int work = 0;             ///< As a route's.
};

/// Sets a layout down on the ground, centred on `goal`. The posts are distinct, free and reachable from the
/// goal; a slot that falls in a wall, beyond one or on someone else gives way to free ground nearby. `taken`
/// holds any ground spoken for beyond the units' present posts, and gets the new ones.
Posts choosePosts(const SimState& state, const Roster& roster, const Layout& layout, Vec3 goal, Vec2 forward,
                  TakenGround& taken);

/// How far from the goal `choosePosts` usually looks.
Fixed reachOf(const Layout& layout);

} // namespace echelon
