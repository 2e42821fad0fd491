// The scenario editor's files: the folders that it saves, and those that keep unsaved work through a crash.
#pragma once

#include "echelon/game/scenario.hpp"

namespace echelon {

/// A copy of all that is being edited, which another thread can write.
struct Draft {
    Scenario scenario;
    World ground;
    std::filesystem::path home; ///< The folder that it was opened from or saved to, if it may be saved there.
};

/// Where a scenario of this title goes among the player's. It fails if that would replace or hide another.
Result<std::filesystem::path> folderFor(const Draft& draft, const Assets& assets);
/// Empty if that folder has none.
std::string scenarioTextIn(const std::filesystem::path& folder);
/// With a copy of its script, if that is elsewhere.
Result<> saveDraft(const Draft& draft, const Rules& rules, const std::filesystem::path& folder);
/// One to begin from, which names the draft's areas. It replaces no file.
Result<std::filesystem::path> writeFirstScript(const Scenario& draft, const std::filesystem::path& folder);

/// It leaves the script where it is, and notes where that and the draft's home are.
Result<> keepUnsaved(const Draft& draft, const Rules& rules, const std::filesystem::path& folder);
Result<Draft> recoverUnsaved(const std::filesystem::path& folder, const Rules& rules);

} // namespace echelon
