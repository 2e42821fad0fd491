#pragma once

#include "echelon/control/viewpoint.hpp"
#include "echelon/game/tutorial.hpp"

namespace echelon {

/// What a save keeps of the person at the keyboard.
struct ClientState {
    Viewpoint viewpoint;
    std::optional<Tutorial> tutorial;
};

} // namespace echelon
