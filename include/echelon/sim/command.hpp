// Every change to a match is one of these values, whether it comes from the mouse, the console or a panel.
#pragma once

#include "echelon/sim/player_commands.hpp"
#include "echelon/sim/players.hpp"
#include "echelon/sim/referee_commands.hpp"

namespace echelon {

using Command = std::variant<PlayerCommand, RefereeCommand>;

/// Calls `visit` with the command as the type that it is.
template <class AnyCommand, class Visit>
auto visitCommand(AnyCommand& command, Visit visit)
{
    return std::visit([&](auto& ofSomeone) { return std::visit(visit, ofSomeone); }, command);
}

/// Null if it is not that command of a player's.
template <class Particular, class AnyCommand>
auto* commandAs(AnyCommand& command)
{
    return std::get_if<Particular>(std::get_if<PlayerCommand>(&command));
}

/// As it is recorded.
struct IssuedCommand {
    Issuer issuer;
    Command command;

    void traverse(Archive& archive);
};

/// What a command brought into being.
struct Outcome {
    std::vector<UnitHandle> units;
    GroupHandle group;
    std::vector<BlockChange> undoing; ///< What would put edited blocks back.
    std::optional<PlayerId> player;
};

} // namespace echelon
