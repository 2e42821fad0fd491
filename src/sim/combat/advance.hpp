// How a battle line moves. Until it touches the enemy it goes as one, wheeling and edging toward him. From
// then on each file closes with the man before it, or gives ground to a deeper one, and stays by its
// neighbours.
#pragma once

#include "frontage.hpp"

namespace echelon {

struct Advance {
    std::optional<Vec2> toward; ///< Without it the line stays where it is.
    Fixed pace;                 ///< Metres a tick.
    std::optional<Fixed> leash; ///< Metres by which a file may go beyond where it took its stand.
};

/// What came of one glance's moving.
struct LineProgress {
    bool touches = false;
    bool isBarred = false; ///< By friends who are in front.
    bool getsOn = false;
    int filesPushedBack = 0;
};

LineProgress moveLine(const SimState& state, UnitGroup& group, const Frontage& frontage,
                      const Advance& advance);

/// Metres from the middle of a file's first man to the edge of the enemy, when they fight.
Fixed fightingDistanceOf(const SimState& state, const File& file);

} // namespace echelon
