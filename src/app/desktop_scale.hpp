#pragma once

#include <optional>

namespace echelon {

/// How many of SDL's window units make a point, by the scale that the user chose for his desktop. Nothing if
/// he has chosen none. SDL's video must have been started.
std::optional<float> desktopScale();

} // namespace echelon
