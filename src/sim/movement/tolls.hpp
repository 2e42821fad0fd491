// Spreading over several passes. A leader who plans knows how long the queue at each pass will last when he
// gets there, and counts that as so many metres more.
#pragma once

#include "echelon/nav/route_finder.hpp"
#include "echelon/sim/sim_state.hpp"

#include <map>

namespace echelon {

/// When each pass will be busy, from the marches of one alliance. It holds for the tick in which it is made.
class PassLoads {
public:
    PassLoads(const SimState& state, Team alliance);

    void add(const NavLayer& layer, const March& march);
    /// For a group that sets off now at this many metres a tick.
    std::vector<Toll> tollsFor(Vec2 start, Fixed pace, Fixed weight) const;

private:
    /// Ticks from now.
    struct Spell {
        int from = 0;
        int until = 0;
    };
    struct Load {
        Vec2 point;
        Fixed width;
        std::vector<Spell> spells; ///< In order, with a gap after each.
    };

    std::map<int, Load> loads_; ///< By tile.
};

} // namespace echelon
