#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace echelon::test {

/// A child program with pipes to its standard input and from its output. It is killed if it outlives this.
class Process {
public:
    /// `environment` holds NAME=VALUE to add, or NAME to remove.
    explicit Process(const std::vector<std::string>& command,
                     const std::vector<std::string>& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void writeLine(const std::string& line);
    std::string readLine();
    /// As a crash would, with no chance to tidy up.
    void kill() const;
    /// As Ctrl+C would.
    void interrupt() const;

    struct Ending {
        int status = 0; ///< -1 for a crash.
        std::string output;
        std::string errors;
    };

    /// Closes its input and waits for it to end.
    Ending finish();

private:
    int id_ = 0;
    std::FILE* input_ = nullptr;
    std::FILE* output_ = nullptr;
    std::FILE* errors_ = nullptr;
};

bool isInstalled(const std::string& program);

/// Runs the game to its end without a display, with this on its standard input.
Process::Ending runGame(std::vector<std::string> flags, const std::string& input = {},
                        std::vector<std::string> environment = {});

} // namespace echelon::test
