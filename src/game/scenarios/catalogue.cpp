#include "echelon/game/catalogue.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"
#include "echelon/base/toml.hpp"
#include "echelon/game/scenario.hpp"

namespace echelon {

std::vector<std::string> scenarioNamesIn(const std::filesystem::path& assets)
{
    if (assets.empty()) {
        return {};
    }
    std::vector<std::string> names = namesIn(assets / "scenarios", ".toml");
    std::error_code error;
    for (std::filesystem::directory_iterator entry(assets / "scenarios", error), end; !error && entry != end;
         entry.increment(error)) {
        if (std::error_code ignored; std::filesystem::exists(entry->path() / scenarioFileName, ignored)) {
            names.push_back(entry->path().filename().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

Result<std::filesystem::path> findScenario(const Assets& assets, const std::string& nameOrPath)
{
    std::error_code ignored;
    const std::filesystem::path given = pathOf(nameOrPath);
    std::vector<std::string> all;
    for (const std::filesystem::path& folder : {assets.custom, assets.shipped}) {
        const std::vector<std::string> names = scenarioNamesIn(folder);
        if (std::ranges::count(names, nameOrPath) != 0) {
            const std::filesystem::path file = folder / "scenarios" / pathOf(nameOrPath + ".toml");
            return exists(file, ignored) ? file : folder / "scenarios" / given / scenarioFileName;
        }
        all.insert(all.begin(), names.begin(), names.end());
    }
    if (exists(given, ignored) || nameOrPath.find_first_of("./") != std::string::npos) {
        return exists(given / scenarioFileName, ignored) ? given / scenarioFileName : given;
    }
    return failure("there is no scenario or file {}{}", inQuotes(nameOrPath),
                   suggestion(nameOrPath, std::vector<std::string_view>(all.begin(), all.end())));
}

ScenarioCard cardOf(const Assets& assets, const std::string& name)
{
    const auto path = findScenario(assets, name);
    const auto file = path ? TomlFile::read(*path) : path.error();
    if (!file) {
        return {name, name, file.error().message};
    }
    const std::string briefing = file->root().text("briefing", "");
    return {name, plainLine(file->root().text("title", name), maxNameBytes),
            std::string(checkBriefing(trimmed(briefing)) ? trimmed(briefing) : "")};
}

} // namespace echelon
