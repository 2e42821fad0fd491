// The commands about who plays, and with what rights.
#include "command_table.hpp"

namespace echelon {
namespace {

Result<Fields> listPlayers(Caller& caller)
{
    const PlayerView known = caller.look();
    // Every team has a first player, but in most matches most teams are empty.
    std::uint8_t teamsPresent = bitOf(known.team);
    for (const Profile& profile : known.units.profiles) {
        teamsPresent |= bitOf(profile.team);
    }
    for (const Seat& seat : std::span(known.players).subspan(teamCount)) {
        teamsPresent |= bitOf(seat.team);
    }
    const Lobby* lobby = caller.game().isInNetworkMatch() ? &caller.game().network()->lobby() : nullptr;
    const std::vector<std::string>& names = caller.game().info().names;
    Json list = Json::array();
    for (std::size_t id = 0; id < known.players.size(); ++id) {
        const Seat& seat = known.players[id];
        const auto player = static_cast<PlayerId>(id);
        const Member* holder = lobby != nullptr ? lobby->holderOf(player) : nullptr;
        const bool isComputer = lobby != nullptr ? lobby->isPlayedByComputer(player)
                                                 : player == firstPlayerOf(seat.team) &&
                                                       caller.game().session().opponentOf(seat.team);
        if (known.sideOf(seat.team).isPlaying || (teamsPresent & bitOf(seat.team)) != 0 ||
            known.alliances.membersWith(seat.team) != bitOf(seat.team) || holder != nullptr) {
            list.push_back(
                Fields{}
                    .with("id", id)
                    .with("name", id < names.size() && !names[id].empty() ? names[id] : seat.name)
                    .with("team", static_cast<int>(seat.team))
                    .with("alliance", static_cast<int>(known.alliances.of(seat.team)))
                    .with("kind", isComputer ? "ai" : "human")
                    .with("connected", holder != nullptr ? !holder->isAway() : lobby == nullptr || isComputer)
                    .json);
        }
    }
    return Fields{}.with("players", std::move(list));
}

Effect readAs(Caller& caller, Arguments& arguments)
{
    const PlayerId player = arguments.player();
    return [&caller, player, words = arguments.restAsWords("COMMAND")] {
        Caller him(caller.host(), player);
        return caller.isReferee() || him.isAtKeyboard()
                   ? runCommand(him, words)
                   : failure("in a network match the console is only its own player's");
    };
}

Effect readGrant(Caller& caller, Arguments& arguments)
{
    const GroupHandle group = arguments.group();
    return applying(caller,
                    Grant{group, arguments.flag("none") ? std::nullopt : std::optional(arguments.player())});
}

} // namespace

std::span<const ConsoleCommand> seatCommands()
{
    static const std::vector<ConsoleCommand> table{
        {{"players", "Describes each player."}, withoutArguments<listPlayers>, OpenTo::Anyone},
        {{"as PLAYER COMMAND...", "Runs a command with that player's rights and sight."}, readAs},
        {{"seat TEAM", "Adds a further player to a team, who controls nothing yet."},
         [](Caller& caller, Arguments& in) { return applying(caller, AddSeat{in.team()}); }},
        {{"grant GROUP PLAYER|none",
          "Hands a group and all under it to a player of its team, or takes it back."},
         readGrant,
         OpenTo::Anyone},
        {{"ally TEAM TEAM", "They share sight and victory, and do not fight."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, Ally{in.team(), in.team()});
         }},
    };
    return table;
}

} // namespace echelon
