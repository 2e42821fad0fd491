// What the keys and buttons that reshape the chain of command mean for a given selection.
#pragma once

#include "echelon/control/action.hpp"
#include "echelon/control/unit_set.hpp"
#include "echelon/sim/command.hpp"

namespace echelon {

struct CommandPlan {
    std::vector<Command> commands;
    std::string report; ///< For the player, once it is done.
};

/// For the actions from Recall to Appoint. The error says what to
/// select first, so it serves both as a notice and as the tooltip of a disabled button.
Result<CommandPlan> planFor(Action action, const PlayerView& known, const UnitSet& soldiers);

/// Sets a formation, and has groups that are idle take it up where they stand.
Result<CommandPlan> formationPlan(Formation formation, const PlayerView& known, const UnitSet& soldiers);

/// One step wider: whole groups, then all that is under their leaders, then the same one level up.
std::vector<UnitHandle> widened(const PlayerView& known, const UnitSet& selection);

/// Line, column, wedge and box, in turn.
Formation formationAfter(Formation present);

} // namespace echelon
