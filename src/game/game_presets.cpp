// A preset is a file with every tunable that is not at its default, the match's and the player's alike, and
// every such number of a unit type.

#include "echelon/base/toml.hpp"
#include "echelon/game/game.hpp"

namespace echelon {

Result<> Game::savePreset(const std::filesystem::path& path) const
{
    std::string text = "# An Echelon preset. What is not listed has its default.\n\n[tunables]\n";
    for (const auto& [info, value, belongsToMatch] : tunables()) {
        if (value != info->initial) {
            text += fmt::format("{} = {}\n", info->name, info->format(value));
        }
    }
    return replaceFile(path, text + ruleEditor_.asPresetTable());
}

Result<> Game::loadPreset(const std::filesystem::path& path)
{
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    if (!file->root().has("tunables")) {
        return failure("{}: a preset needs a table [tunables]", path.string());
    }
    // The match's come first, so that if a replay refuses them nothing has changed. The speed of a network
    // match is not his alone.
    std::vector<std::pair<std::string_view, double>> changes;
    for (const auto& [info, value, belongsToMatch] : tunables()) {
        if (const double wanted = file->root().table("tunables").tunable(*info).value_or(info->initial);
            wanted != value && !(isConnected() && info->name == "game.speed")) {
            changes.emplace_back(info->name, wanted);
        }
    }
    // One without that table is from before there was one, and leaves the rules alone.
    const auto rules = file->root().has("rules")
                           ? std::optional(ruleEditor_.readPresetTable(file->root().table("rules")))
                           : std::nullopt;
    Result<> result = file->finish();
    result = result && rules ? ruleEditor_.replace(*rules) : result;
    for (const auto& [name, value] : changes) {
        result = result ? setTunable(name, value) : result;
    }
    return result;
}

} // namespace echelon
