#pragma once

#include "echelon/sim/simulation.hpp"

namespace echelon {

/// Where the player's commands go, and where he is answered.
class CommandSink {
public:
    virtual ~CommandSink() = default;

    virtual const Simulation& simulation() const = 0;
    virtual Result<Outcome> apply(const Command& command) = 0;
    virtual void notify(std::string text) = 0;
    /// Lets him hear that a command was taken, or refused.
    virtual void answer(const Command& command, bool isDone) = 0;

    /// Applies a command, and tells the player if it is refused.
    bool attempt(const Command& command)
    {
        const auto outcome = apply(command);
        answer(command, static_cast<bool>(outcome));
        if (!outcome) {
            notify(outcome.error().message);
        }
        return static_cast<bool>(outcome);
    }
};

} // namespace echelon
