#pragma once

#include "echelon/game/lobby.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon {

MapPreview previewOf(const std::string& title, const World& world);

/// The middle of a team's forces on that preview. Nothing if it has none, or the fog has to hide them.
std::optional<Vec2> campOf(const MatchState& state, Team team);

} // namespace echelon
