#pragma once

#include "echelon/game/host.hpp"

namespace echelon {

inline constexpr std::size_t maxConsoleLineBytes = std::size_t{4} << 20;

struct Answer {
    bool isOk = true;
    std::string json; ///< One line, without its line end.
    std::string error;
};

struct ConsoleCommandInfo {
    std::string_view usage; ///< Its first word is the command's name.
    std::string_view help;

    std::string_view name() const { return usage.substr(0, usage.find(' ')); }
};

std::vector<ConsoleCommandInfo> consoleCommands();

/// The answer has `tick`, `hash` and `complete`; and `differs`, the first tick that does, or null.
Answer verifyReplayFile(const std::filesystem::path& path, const Workers& workers);

/// Runs one line. A blank line or a comment has no answer.
std::optional<Answer> runConsoleLine(Host& host, std::string_view line);

} // namespace echelon
