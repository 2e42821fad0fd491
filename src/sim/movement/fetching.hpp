// A very large army does not fit the cache, and a march is reached by several pointers, each of which would
// wait for memory. So every step is fetched in time to show the next. Nothing here changes a result.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// For the men who come after these, which are in the order of their storage. It reads nothing that guiding
/// them on another thread would write.
void fetchWaysAfter(const SimState& state, std::span<const UnitIndex> men);

/// What pacing needs, for the groups that come after this one.
void fetchMarchesAfter(std::span<const UnitGroup> groups, std::size_t present);

} // namespace echelon
