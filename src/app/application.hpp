#pragma once

#include "options.hpp"

namespace echelon {

/// Loads the game, opens what the options ask for, and runs until the player or the script is done.
ExitStatus runApplication(const Options& options);

} // namespace echelon
