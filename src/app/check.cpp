#include "check.hpp"

#include "options.hpp"
#include "synthesiser.hpp"

#include "echelon/base/text.hpp"
#include "echelon/game/scenario.hpp"
#include "echelon/render/model.hpp"
#include "echelon/ui/icons.hpp"

#include <fmt/ranges.h>

#include <set>

namespace echelon {
namespace {

/// A file in the wrong place would be passed over without a word.
void findStrays(const std::filesystem::path& custom, std::vector<Error>& mistakes)
{
    constexpr std::array<std::string_view, 5> known{"rules/units.toml", "rules/ranks.toml", "icons.toml",
                                                    "palette.toml", "sounds.toml"};
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(custom, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::filesystem::path name = entry->path().lexically_relative(custom);
        if (name.extension() == ".toml" && *name.begin() != "models" && name.parent_path() != "scenarios" &&
            std::ranges::count(known, name.generic_string()) == 0) {
            mistakes.push_back(
                failure("{}: the game does not read this; it looks in models/ and scenarios/, and for {}",
                        entry->path().string(), fmt::join(known, ", ")));
        }
    }
}

Result<> checkScenario(const std::filesystem::path& path, const Rules& rules)
{
    const auto scenario = loadScenario(path, rules);
    const auto opening =
        scenario ? buildScenario(*scenario, rules, Workers(0), {}, logLine) : scenario.error();
    if (!opening) {
        return opening.error();
    }
    const auto checked = checkVictoryIsOpen(opening->simulation.state());
    return checked ? checked : failure("{}: {}", path.string(), checked.error().message);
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
    findStrays(assets.custom, mistakes);
    note(Palette::load(assets.find("palette.toml")));
    note(Icons::load(assets));
    note(synthesise(assets.find("sounds.toml")));
    const auto rules = loadRules(assets);
    note(rules);

    std::set<std::string> models;
    std::ranges::copy(tomlNamesIn(assets.custom / "models"), std::inserter(models, models.end()));
    for (const UnitType& type : rules ? std::span(rules->types) : std::span<const UnitType>()) {
        models.insert(type.model);
    }
    for (const std::string& model : models) {
        note(loadModel(assets, model));
    }
    for (const std::string& name :
         rules ? tomlNamesIn(assets.custom / "scenarios") : std::vector<std::string>()) {
        note(checkScenario(assets.custom / "scenarios" / pathOf(name + ".toml"), *rules));
    }
    return mistakes;
}

} // namespace echelon
