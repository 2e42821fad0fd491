#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The task that an idle sapper should do next, and where he should stand for it. Inner tasks come first,
/// from the far end back toward the exit; then the others, nearest first, from safe stands; then whatever is
/// left.
std::optional<Labourer> chooseTask(const SimState& state, const Worksite& site, UnitIndex sapper);

/// The nearest place to a unit that the job will neither build on nor cut off.
std::optional<BlockPos> placeOutOfTheWay(const SimState& state, const Worksite& site, UnitIndex unit);

} // namespace echelon
