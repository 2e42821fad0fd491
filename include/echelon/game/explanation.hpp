// Why a man or a group is doing what it is, in words. It is read from the player's view, so it cannot tell
// what the fog hides.
#pragma once

#include "echelon/view/player_view.hpp"

namespace echelon {

/// The name of his activity, or for an enemy in fog what can be seen of it.
std::string_view stateOf(const PlayerView& known, UnitIndex unit);
/// Each is one sentence.
std::string explain(const PlayerView& known, UnitIndex unit);
std::string explain(const PlayerView& known, const UnitGroup& group);
/// Such as "assault (0, 40): deploying, on a front of 60 m". It must have a mission.
std::string describePlan(const UnitGroup& group);

std::vector<std::string_view> causesOfFear(const PlayerView& known, UnitIndex unit);
std::vector<std::string_view> causesOfFatigue(const PlayerView& known, UnitIndex unit);

} // namespace echelon
