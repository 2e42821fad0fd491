// What the keys that spend supply mean, with or without a building selected.
#pragma once

#include "echelon/control/group_actions.hpp"

namespace echelon {

/// For the actions from Recruit1 to Fortify. `focus` is the middle of the view.
Result<CommandPlan> supplyPlanFor(Action action, const PlayerView& known, const UnitSet& selection,
                                  Vec2 focus);

/// The key that recruits a type, if it is among the first few that can be.
std::optional<Action> actionToRecruit(const Rules& rules, TypeId type);

/// Of those that he holds and has not fortified, the nearest, if it is near at all.
std::optional<std::size_t> flagToFortify(const PlayerView& known, Vec2 focus);

} // namespace echelon
