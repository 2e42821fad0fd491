// What cliffs, walls and deep water do to a plan that was drawn with straight lines.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

struct Way {
    Vec2 direction; ///< In which it sets out, if it is roundabout.
    Fixed detour;   ///< Metres further than the straight line. Zero if that is not worth a thought.

    bool isRoundabout() const { return detour > 0_fx; }
};

/// For a whole army, to which a gap that a few can slip through is no way.
Route routeOfAnArmy(const NavLayer& layer, Vec3 from, const Destination& to);

Way wayBetween(const NavLayer& layer, Vec3 from, const Destination& to);

/// Whether nothing but trees stands on the straight line.
bool isOpenGround(const NavLayer& layer, Vec3 from, Vec2 to);

/// The point itself, unless the way there is roundabout: then `berth` metres short of what bars it.
Vec2 onThisSide(const NavLayer& layer, Vec3 from, Vec2 point, Fixed berth);

} // namespace echelon
