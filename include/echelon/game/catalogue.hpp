// Finding scenarios. One is a file NAME.toml in a folder `scenarios`, or a folder NAME there.
#pragma once

#include "echelon/base/assets.hpp"
#include "echelon/base/result.hpp"

#include <array>

namespace echelon {

/// In the order in which they are offered.
inline constexpr std::array<std::string_view, 5> battleNames{"the-pass", "the-crossing", "the-long-way-home",
                                                             "from-below", "three-generals"};

/// What a menu shows of a scenario.
struct ScenarioCard {
    std::string name;
    std::string title;
    std::string briefing; ///< Or why the file cannot be read.
};

/// Of those in a folder that has the layout of the assets, in order.
std::vector<std::string> scenarioNamesIn(const std::filesystem::path& assets);
/// The file of a scenario that is named, or of the file or folder that is given.
Result<std::filesystem::path> findScenario(const Assets& assets, const std::string& nameOrPath);
ScenarioCard cardOf(const Assets& assets, const std::string& name);

} // namespace echelon
