// Where a leader puts his line. Each answer is a plan with only its origin, facing and front.
#pragma once

#include "situation.hpp"

namespace echelon {

/// For an assault: about where his men are, facing the enemy or else the goal.
Plan lineToDeployOn(const Situation& situation);
/// For an assault: the same line within bowshot of the enemy, or else on the goal.
Plan lineToCloseTo(const Situation& situation, const Plan& deployed);
/// For a defence, or the end of a withdrawal.
Plan lineToHold(const Situation& situation);
/// Whichever of these the mission is to end on.
Plan lastLineOf(const Situation& situation);

/// Whether something lies between that a line would break on, and there is time to march round it.
bool mustGoRound(const Situation& situation);
/// Whether he must, or there is room to form a column, march, and deploy again before the enemy or the goal.
bool isWorthAColumn(const Situation& situation);
/// Whether a column must deploy now to be ready in time.
bool isTimeToDeploy(const Situation& situation);

} // namespace echelon
