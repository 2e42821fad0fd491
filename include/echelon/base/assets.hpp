#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace echelon {

/// Where the data files are: those that ship, and a folder of the player's own with the same layout.
struct Assets {
    std::filesystem::path shipped;
    std::filesystem::path custom; ///< May be empty, or not exist.

    /// The player's file of this name if he has one, or else the game's.
    std::filesystem::path find(const std::filesystem::path& name) const;
    /// The game's, and then the player's if he has one, for a file to which his adds.
    std::vector<std::filesystem::path> findAll(const std::filesystem::path& name) const;
};

/// The names of the files in a folder that have this ending, without it, in order.
std::vector<std::string> namesIn(const std::filesystem::path& folder, const char* ending);

} // namespace echelon
