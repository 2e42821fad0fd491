#pragma once

#include "echelon/control/key_bindings.hpp"
#include "echelon/control/player_tunables.hpp"

#include <functional>

namespace echelon {

/// The player's own choices. The file holds only what differs from the defaults.
struct Settings {
    using Change = std::function<void(Settings&)>;

    PlayerTunables tunables = defaultsOf<PlayerTunables>();
    KeyBindings keys;

    /// A missing file gives the defaults.
    static Result<Settings> load(const std::filesystem::path& path, const Settings& defaults);
    /// Makes one change to the file as it is now, so that what another game has put there stays.
    static Result<> update(const std::filesystem::path& path, const Settings& defaults, const Change& change);
};

} // namespace echelon
