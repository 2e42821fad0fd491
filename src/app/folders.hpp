#pragma once

#include "echelon/base/result.hpp"

#include <filesystem>

namespace echelon {

/// The folder with `assets` and `shaders`: the one given, or else the first of those beside the program, in
/// its install prefix, and in the source tree it was built from.
Result<std::filesystem::path> findDataFolder(const std::filesystem::path& given);

/// Where the build or the installation has put the game's fonts.
std::filesystem::path fontFolder();

/// For settings, saves and replays. Empty if the system has no place for it.
std::filesystem::path playersFolder();

} // namespace echelon
