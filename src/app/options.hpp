#pragma once

#include "echelon/game/game.hpp"

namespace echelon {

enum class ExitStatus { Success = 0, Failure = 1, WrongFlags = 2 };

enum class Display { Window, Offscreen, Headless };

struct Options {
    MatchChoice match;
    std::filesystem::path load;
    std::filesystem::path replay;
    std::filesystem::path record;
    std::optional<NetworkOptions> network;
    std::string hostsAddress; ///< To listen at, or to call, as it was given.
    bool hasNoFlags = false;  ///< As when it is started from the desktop, where nobody sees the log.
    bool opensMenu = false;   ///< Nothing has said what to play.
    Display display = Display::Window;
    glm::ivec2 size{1280, 720};
    int threads = 0;
    int commandDelay = 0; ///< Ticks.
    std::vector<std::pair<std::string, double>> tunables;
    std::optional<std::string> script;
    std::filesystem::path data;
    std::filesystem::path custom;
    std::filesystem::path check;
};

/// Either the options, or the status to exit with once help, the version or a mistake has been printed.
std::variant<Options, ExitStatus> parseOptions(int count, const char* const* arguments);

/// One line on standard error.
void logLine(std::string_view message);

} // namespace echelon
