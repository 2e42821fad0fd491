#pragma once

#include "traffic.hpp"

namespace echelon {

/// What an awake unit would do this tick if nobody were in his way.
struct Steering {
    UnitIndex unit = 0;
    Vec2 velocity; ///< Metres a tick.

    int march = -1;  ///< The index of his commander among the groups, while he is on the move.
    Fixed shortfall; ///< How far he is from his slot, or when homing from his post.
    bool isHoming = false;
    bool dawdles = false; ///< He is ahead of his slot, and lets others by.
};

using Steerings = std::vector<Steering>;

void guideUnits(SimState& state, const Workers& workers, Traffic& traffic, Steerings& steerings);

} // namespace echelon
