#pragma once

#include "echelon/game/console.hpp"

namespace echelon {

/// Console lines from a file or standard input. A thread reads them, so that a window never freezes while
/// another program thinks about its next line.
class Script {
public:
    /// "-" is standard input.
    static Result<Script> open(const std::string& source);

    /// Runs the next line, waiting up to `patience` for it, and prints its answer. Returns whether there was
    /// one.
    bool runNextLine(Host& host, Seconds patience);

    bool hasEnded() const;
    bool hasFailed() const { return hasFailed_; }

private:
    struct Lines;

    std::shared_ptr<Lines> lines_;
    std::string name_;
    int lineNumber_ = 0;
    bool hasFailed_ = false;
};

} // namespace echelon
