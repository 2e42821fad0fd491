#pragma once

#include "echelon/control/key_bindings.hpp"
#include "echelon/control/player_tunables.hpp"

namespace echelon {

/// The player's own choices. The file holds only what differs from the defaults.
struct Settings {
    PlayerTunables tunables = defaultsOf<PlayerTunables>();
    KeyBindings keys;

    /// A missing file gives the defaults.
    static Result<Settings> load(const std::filesystem::path& path, const Settings& defaults);
    Result<> save(const std::filesystem::path& path, const Settings& defaults) const;
};

} // namespace echelon
