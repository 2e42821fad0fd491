#pragma once

#include "echelon/view/player_view.hpp"

#include <functional>

namespace echelon {

/// It is called once, at once or some ticks later. By then anything may have died, so it captures handles and
/// never indices or references into a view.
using Reply = std::function<void(const Result<Outcome>&)>;

/// Commands that are carried out in turn, with nothing between them, up to the first that fails.
struct Submission {
    std::vector<Command> commands;
    Reply reply; ///< Hears of the failure, or of the last outcome. It may be empty.
    /// For the editor and the debug panel, which the session may or may not allow.
    bool asReferee = false;
};

/// A player's only way to a match, whether he is a person or the computer.
class Connection {
public:
    virtual ~Connection() = default;

    virtual const PlayerView& look() const = 0;
    virtual void submit(Submission submission) = 0;

    void submit(Command command, Reply reply = {})
    {
        submit(Submission{{std::move(command)}, std::move(reply)});
    }
};

} // namespace echelon
