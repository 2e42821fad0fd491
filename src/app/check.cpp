#include "check.hpp"

#include "options.hpp"
#include "synthesiser.hpp"

#include "echelon/base/text.hpp"
#include "echelon/game/catalogue.hpp"
#include "echelon/game/scenario.hpp"
#include "echelon/game/scenario_check.hpp"
#include "echelon/render/model.hpp"
#include "echelon/ui/icons.hpp"
#include "echelon/world/vox.hpp"

#include <fmt/ranges.h>

#include <set>

namespace echelon {
namespace {

/// A file in the wrong place would be passed over without a word.
void findStrays(const std::filesystem::path& custom, std::vector<Error>& mistakes)
{
    constexpr std::array<std::string_view, 6> known{"rules/units.toml",    "rules/ranks.toml",
                                                    "rules/upgrades.toml", "icons.toml",
                                                    "palette.toml",        "sounds.toml"};
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(custom, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::filesystem::path name = entry->path().lexically_relative(custom);
        const bool isScenario =
            name.parent_path() == "scenarios" ||
            (name.filename() == scenarioFileName && name.parent_path().parent_path() == "scenarios");
        if (name.extension() == ".vox") {
            if (const auto scene = loadVox(entry->path()); !scene && *name.begin() != "models") {
                mistakes.push_back(scene.error());
            }
        } else if (name.extension() == ".toml" && *name.begin() != "models" && !isScenario &&
                   std::ranges::count(known, name.generic_string()) == 0) {
            mistakes.push_back(
                failure("{}: the game does not read this; it looks in models/ and scenarios/, and for {}",
                        entry->path().string(), fmt::join(known, ", ")));
        }
    }
}

} // namespace

std::vector<Error> checkCustomFiles(const Assets& assets)
{
    std::vector<Error> mistakes;
    const auto note = [&](const auto& result) {
        if (!result) {
            mistakes.push_back(result.error());
        }
    };
    if (std::error_code ignored; std::filesystem::exists(assets.custom / scenarioFileName, ignored)) {
        // One scenario's own folder, which may use the types of a custom folder round it.
        const std::filesystem::path above = std::filesystem::canonical(assets.custom, ignored).parent_path();
        const auto rules =
            loadRules({assets.shipped, above.filename() == "scenarios" ? above.parent_path() : ""});
        note(rules ? checkScenario(assets.custom / scenarioFileName, *rules, logLine) : rules.error());
        return mistakes;
    }
    findStrays(assets.custom, mistakes);
    note(Palette::load(assets.find("palette.toml")));
    note(Icons::load(assets));
    note(synthesise(assets.find("sounds.toml")));
    const auto rules = loadRules(assets);
    note(rules);

    std::set<std::string> models;
    for (const char* ending : modelEndings) {
        std::ranges::copy(namesIn(assets.custom / "models", ending), std::inserter(models, models.end()));
    }
    for (const UnitType& type : rules ? std::span(rules->types) : std::span<const UnitType>()) {
        models.insert(type.model);
    }
    for (const std::string& model : models) {
        note(loadModel(assets, model));
    }
    for (const std::string& name : rules ? scenarioNamesIn(assets.custom) : std::vector<std::string>()) {
        note(checkScenario(*findScenario(assets, name), *rules, logLine));
    }
    return mistakes;
}

} // namespace echelon
