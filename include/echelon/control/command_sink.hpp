#pragma once

#include "echelon/view/connection.hpp"

namespace echelon {

/// The player's connection, with the means to tell him things.
class CommandSink : public Connection {
public:
    using Sequel = std::function<void(bool isDone)>;

    virtual void notify(std::string text) = 0;
    /// Submits commands, and lets him hear that they were taken, or why they were not.
    virtual void attemptAll(std::vector<Command> commands, Sequel sequel) = 0;

    void attempt(Command command, Sequel sequel = {}) { attemptAll({std::move(command)}, std::move(sequel)); }
    void submitAsReferee(Command command, Reply reply)
    {
        submit(Submission{{std::move(command)}, std::move(reply), true});
    }
};

} // namespace echelon
