#include "echelon/game/settings.hpp"

#include "echelon/base/files.hpp"

namespace echelon {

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

Result<> Settings::save(const std::filesystem::path& path, const Settings& defaults) const
{
    std::string text = "# Echelon's settings. What is not listed has its default.\n\n[tunables]\n";
    for (const auto& tunable : PlayerTunables::tunables()) {
        if (tunable.get(tunables) != tunable.get(defaults.tunables)) {
            text +=
                fmt::format("{} = {}\n", tunable.info().name, tunable.info().format(tunable.get(tunables)));
        }
    }
    text += "\n[keys]\n" + keys.differencesFrom(defaults.keys);

    std::error_code ignored; // If the folder cannot be made, writing says so.
    std::filesystem::create_directories(path.parent_path(), ignored);
    return replaceFile(path, text);
}

} // namespace echelon
