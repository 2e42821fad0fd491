// The game's tunables and keys, and the file that keeps them.
#include "echelon/base/text.hpp"
#include "echelon/game/game.hpp"
#include "echelon/game/session.hpp"

namespace echelon {

namespace {

/// The player may want to mend the file, so nothing is ever written over it. Returns what has become of it.
std::string setAside(std::filesystem::path& file)
{
    std::error_code error;
    std::filesystem::path aside;
    for (int number = 1; aside.empty() || std::filesystem::exists(aside, error); ++number) {
        aside = file.parent_path() / pathOf(fmt::format("settings-damaged-{}.toml", number));
    }
    std::filesystem::rename(file, aside, error);
    if (error) {
        file.clear();
        return "the file is left as it is, and changes will not be saved";
    }
    return "the file is kept as " + aside.filename().string();
}

} // namespace

std::span<const TunableEntry> Game::tunables() const
{
    std::vector<TunableEntry>& entries = entries_;
    entries.clear();
    for (const auto& tunable : SimTunables::tunables()) {
        entries.push_back({&tunable.info(), tunable.get(client_->look().tunables), true});
    }
    for (const auto& tunable : PlayerTunables::tunables()) {
        entries.push_back({&tunable.info(), tunable.get(settings_.tunables), false});
    }
    return entries;
}

Result<const TunableInfo*> findAnyTunable(std::string_view name)
{
    std::vector<const TunableInfo*> infos;
    std::vector<std::string_view> names;
    const auto list = [&](const auto& tunable) {
        infos.push_back(&tunable.info());
        names.push_back(tunable.info().name);
    };
    std::ranges::for_each(SimTunables::tunables(), list);
    std::ranges::for_each(PlayerTunables::tunables(), list);
    if (const auto found =
            std::ranges::find_if(infos, [&](const TunableInfo* info) { return info->isCalled(name); });
        found != infos.end()) {
        return *found;
    }
    return failure("there is no tunable {}{}", inQuotes(name), suggestion(name, names));
}

Result<TunableEntry> Game::tunable(std::string_view name) const
{
    const auto info = findAnyTunable(name);
    if (!info) {
        return info.error();
    }
    return *std::ranges::find(tunables(), *info, &TunableEntry::info);
}

Result<> Game::setTunable(std::string_view name, double value)
{
    const auto info = findAnyTunable(name);
    if (auto checked = info ? (*info)->check(value) : info.error(); !checked) {
        return checked;
    }
    if (findTunable<SimTunables>(name) != nullptr) {
        return referee(SetTunable{std::string(name), value});
    }
    if (isInNetworkMatch() && isConnected() && (*info)->name == "game.speed") {
        const request::SetSpeed asked{static_cast<float>(value)};
        Result<> permitted = network_->permits(asked);
        if (permitted) {
            network_->attempt(asked);
        }
        return permitted;
    }
    findTunable<PlayerTunables>(name)->set(settings_.tunables, value);
    return {};
}

void Game::remember(std::string_view name)
{
    // Nobody wants to find the game at eight times its speed, or full of debug lines, the next day.
    const auto* tunable = findTunable<PlayerTunables>(name);
    if (tunable != nullptr && !name.starts_with("game.") && !name.starts_with("debug.")) {
        storeSettings(
            [&](Settings& stored) { tunable->set(stored.tunables, tunable->get(settings_.tunables)); });
    }
}

void Game::setKeys(const KeyBindings& keys)
{
    storeSettings([&](Settings& stored) {
        for (const Action action : allActions()) {
            if (keys.chordsOf(action) != settings_.keys.chordsOf(action)) {
                stored.keys.bind(action, keys.chordsOf(action));
            }
        }
    });
    settings_.keys = keys;
}

void Game::loadSettings()
{
    if (settingsFile_.empty()) {
        return;
    }
    const auto loaded = Settings::load(settingsFile_, defaults_);
    if (!loaded) {
        warn(fmt::format("{}. Using the defaults; {}", loaded.error().message, setAside(settingsFile_)));
        return;
    }
    settings_ = *loaded;
    for (const KeyConflict& conflict : settings_.keys.conflicts()) {
        warn(fmt::format("{}: {}", settingsFile_.string(), conflict.text()));
    }
}

void Game::storeSettings(const Settings::Change& change)
{
    if (settingsFile_.empty()) {
        return;
    }
    if (const auto saved = Settings::update(settingsFile_, defaults_, change); !saved) {
        warn("The change is not kept: " + saved.error().message);
    }
}

void Game::warn(const std::string& text)
{
    log(text);
    if (client_) {
        client_->notify(text);
    }
}

} // namespace echelon
