#pragma once

#include "avoidance.hpp"

namespace echelon {

/// Takes each of these men as near to his end as the ground lets him, turns him, and lets him come to rest.
/// It writes nobody else.
void walk(SimState& state, const Members& members, const Members& nextBlock,
          std::span<const Findings> findings, std::span<const Vec2> ends);

/// Wakes a sleeper who is in somebody's way, or has him trade posts.
void nudge(SimState& state, const Nudge& nudge);

} // namespace echelon
