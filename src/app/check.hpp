#pragma once

#include "echelon/base/assets.hpp"
#include "echelon/base/result.hpp"

namespace echelon {

/// Reads all that the player's own folder adds, and sets up each of its scenarios. Returns a mistake for each
/// file that has any.
std::vector<Error> checkCustomFiles(const Assets& assets);

} // namespace echelon
