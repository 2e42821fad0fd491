#include "echelon/game/settings.hpp"

#include "echelon/base/files.hpp"

namespace echelon {
namespace {

std::string textOf(const Settings& settings, const Settings& defaults)
{
    std::string text = "# Echelon's settings. What is not listed has its default.\n\n[tunables]\n";
    for (const auto& tunable : PlayerTunables::tunables()) {
        if (const double value = tunable.get(settings.tunables); value != tunable.get(defaults.tunables)) {
            text += fmt::format("{} = {}\n", tunable.info().name, tunable.info().format(value));
        }
    }
    return text + "\n[keys]\n" + settings.keys.differencesFrom(defaults.keys);
}

} // namespace

Result<Settings> Settings::load(const std::filesystem::path& path, const Settings& defaults)
{
    Settings settings = defaults;
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return settings;
    }
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    for (const auto& tunable : PlayerTunables::tunables()) {
        if (const auto value = file->root().table("tunables").tunable(tunable.info())) {
            tunable.set(settings.tunables, *value);
        }
    }
    settings.keys.read(file->root().table("keys"));
    if (const auto finished = file->finish(); !finished) {
        return finished.error();
    }
    return settings;
}

Result<> Settings::update(const std::filesystem::path& path, const Settings& defaults, const Change& change)
{
    std::error_code ignored; // If the folder cannot be made, writing says so.
    std::filesystem::create_directories(path.parent_path(), ignored);
    return rewriteFile(path, [&]() -> Result<std::string> {
        auto stored = load(path, defaults);
        if (!stored) {
            return stored.error();
        }
        change(*stored);
        return textOf(*stored, defaults);
    });
}

} // namespace echelon
