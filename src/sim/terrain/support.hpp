// Whether a built block stands. Its weight must find a way to one that was not built: down for nothing, and
// sideways for as far as its material spans. Planks span any gap, and hold at their edges too, so a bridge
// stands while either end does.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Blocks that masonry can reach out, so it closes a gap of twice as many.
inline constexpr int masonrySpan = 3;

struct Support {
    /// Empty if the block stands. Otherwise it is first, with others that hang from nothing but each other.
    std::vector<BlockPos> unsupported;
    int blocksTried = 0;
};

Support findSupport(const SimState& state, BlockPos block);

} // namespace echelon
