#include "echelon/game/drafts.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/snapshot.hpp"
#include "echelon/base/text.hpp"
#include "echelon/base/toml.hpp"
#include "echelon/game/catalogue.hpp"
#include "echelon/game/opening.hpp"

namespace echelon {
namespace {

constexpr const char* originFileName = "origin.toml";

/// Only plain letters go into a path. A hash tells apart the titles that lose some.
std::string folderNameOf(std::string_view title)
{
    std::string name;
    bool losesLetters = false;
    for (const char letter : lowercase(title)) {
        const bool isPlain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        losesLetters = losesLetters || static_cast<unsigned char>(letter) > '~';
        name += isPlain ? std::string(1, letter) : (name.empty() || name.back() == '-' ? "" : "-");
    }
    name.resize(name.size() - (name.ends_with('-') ? 1 : 0));
    if (losesLetters || name.empty() || namesADevice(name)) {
        const std::uint64_t hash =
            hashBytes({reinterpret_cast<const std::uint8_t*>(title.data()), title.size()});
        name += fmt::format("{}{:04x}", name.empty() ? "" : "-", hash >> 48);
    }
    return name;
}

/// The ground first, so that a folder is listed only when it is whole.
Result<> writeFolder(const Scenario& scenario, const World& ground, const Rules& rules,
                     const std::filesystem::path& folder)
{
    std::error_code ignored; // If the folder cannot be made, writing says so.
    std::filesystem::create_directories(folder, ignored);
    const auto written = writeMap(folder / groundFileName, scenario.title, ground);
    return written ? replaceFile(folder / scenarioFileName, textOf(scenario, rules)) : written;
}

} // namespace

Result<std::filesystem::path> folderFor(const Draft& draft, const Assets& assets)
{
    if (assets.custom.empty()) {
        return failure("this run has no folder for your own files; --custom gives one");
    }
    if (trimmed(draft.scenario.title).empty()) {
        return failure("give it a title first");
    }
    const std::string name = folderNameOf(draft.scenario.title);
    const std::filesystem::path folder = assets.custom / "scenarios" / pathOf(name);
    const auto isTakenIn = [&](const std::filesystem::path& where) {
        return std::ranges::count(scenarioNamesIn(where), name) != 0;
    };
    if (std::error_code ignored;
        !equivalent(folder, draft.home, ignored) && (isTakenIn(assets.custom) || isTakenIn(assets.shipped))) {
        return failure("there is a scenario {} already: give this one another title", inQuotes(name));
    }
    return folder;
}

std::string scenarioTextIn(const std::filesystem::path& folder)
{
    const auto text = readBinaryFile(folder / scenarioFileName, 4 * mebibyte);
    return text && !folder.empty() ? *text : std::string();
}

Result<> saveDraft(const Draft& draft, const Rules& rules, const std::filesystem::path& folder)
{
    std::error_code ignored;
    const std::filesystem::path& script = draft.scenario.script;
    if (!script.empty() && !equivalent(script.parent_path(), folder, ignored)) {
        std::filesystem::create_directories(folder, ignored);
        const auto text = readBinaryFile(script, mebibyte);
        if (auto copied = text ? replaceFile(folder / script.filename(), *text) : text.error(); !copied) {
            return copied;
        }
    }
    return writeFolder(draft.scenario, draft.ground, rules, folder);
}

Result<std::filesystem::path> writeFirstScript(const Scenario& draft, const std::filesystem::path& folder)
{
    const std::filesystem::path path = folder / "script.lua";
    if (std::error_code ignored; exists(path, ignored)) {
        return path;
    }
    std::string text = "-- It runs once from the top as the battle begins. The manual's page on scripts "
                       "lists the calls.\n\n";
    if (draft.areas.empty()) {
        text += "objective(\"goal\", \"Hold out\", { seconds = 300 })\n"
                "after(300, function()\n"
                "  complete(\"goal\")\n"
                "  win(\"You have held out\")\n"
                "end)\n";
    } else {
        std::string name;
        for (const char letter : draft.areas.front().name) {
            name += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
        }
        text += fmt::format("objective(\"goal\", \"Reach {0}\", {{ area = \"{0}\" }})\n"
                            "on_enter({{ team = 0, area = \"{0}\" }}, function()\n"
                            "  complete(\"goal\")\n"
                            "  win(\"You have reached {0}\")\n"
                            "end)\n",
                            name);
    }
    text += "\nwhen(function() return count { team = 0 } == 0 end, function()\n"
            "  fail(\"goal\")\n"
            "  lose(\"Your army is gone\")\n"
            "end)\n";
    const auto written = replaceFile(path, text);
    return written ? Result<std::filesystem::path>(path) : written.error();
}

Result<> keepUnsaved(const Draft& draft, const Rules& rules, const std::filesystem::path& folder)
{
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    const auto whole = [&](const std::filesystem::path& path) {
        return tomlQuoted(path.empty() ? "" : absolute(path, ignored).generic_string());
    };
    const auto noted =
        replaceFile(folder / originFileName,
                    fmt::format("home = {}\nscript = {}\n", whole(draft.home), whole(draft.scenario.script)));
    return noted ? writeFolder(draft.scenario, draft.ground, rules, folder) : noted;
}

Result<Draft> recoverUnsaved(const std::filesystem::path& folder, const Rules& rules)
{
    const auto origin = TomlFile::read(folder / originFileName);
    auto scenario = origin ? loadScenario(folder / scenarioFileName, rules) : origin.error();
    auto ground = scenario ? buildGround(*scenario) : scenario.error();
    if (!ground) {
        return ground.error();
    }
    scenario->script = pathOf(origin->root().text("script", ""));
    return Draft{std::move(*scenario), std::move(*ground), pathOf(origin->root().text("home", ""))};
}

} // namespace echelon
