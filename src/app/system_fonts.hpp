#pragma once

#include "echelon/ui/interface.hpp"

namespace echelon {

/// A plain upright font of the system's that has this letter in outline, if there is one.
std::optional<FontFile> findSystemFont(char32_t letter);

} // namespace echelon
