// Where a leader on an assault opens a way, when a wall, a cliff or water lies between him and his goal.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Side by side, and as many as his army needs and his sappers or engines can make. With neither it is a
/// gate, to be broken down. None if there is a fair way round, or nothing that he can do.
std::vector<Inroad> chooseInroads(const SimState& state, const UnitGroup& holder);

/// Facing them from out of bowshot.
Plan siegeLineOf(std::span<const Inroad> inroads);

inline constexpr Fixed clearOfTheWall = 10_fx; ///< Metres.
/// Where those who go through it come out.
Vec2 insideOf(const Inroad& inroad);

} // namespace echelon
