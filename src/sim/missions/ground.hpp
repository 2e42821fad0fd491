#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

struct Position {
    Vec2 middle; ///< Of its first rank.
    Fixed front; ///< Metres.
};

/// The best place near `asked` for a line that faces this way: at the top of a slope, behind water, or at the
/// mouth of a pass. On level ground it is `asked` itself. It goes only by ground that the team has explored.
Position bestGroundNear(const SimState& state, Team team, Position asked, Angle facing);

} // namespace echelon
