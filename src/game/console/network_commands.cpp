// The commands that only a network match has.
#include "command_table.hpp"

namespace echelon {
namespace {

Error noNetwork()
{
    return failure("that is for a network match");
}

Effect asking(Caller& caller, Request asked)
{
    return [&caller, asked = std::move(asked)] { return askHost(caller, asked); };
}

Result<Fields> waitFor(Caller& caller, std::uint32_t tick)
{
    Game& game = caller.game();
    if (!game.isInNetworkMatch()) {
        return noNetwork();
    }
    game.network()->keepHashes();
    while (game.isConnected() && game.session().state().tick < tick && !caller.host().isQuitting()) {
        caller.host().runRealFrame();
    }
    game.finishTick();
    // A frame runs the menu too, from which he may have left for another match.
    if (!game.isInNetworkMatch() || game.session().state().tick < tick) {
        const auto ending = game.network() != nullptr ? game.network()->ending() : std::nullopt;
        return failure("the network match ended before tick {}: {}", tick, ending.value_or("you have left"));
    }
    const auto hash = game.network()->hashAt(tick);
    return hash ? Result<Fields>(Fields{}.with("tick", tick).with("hash", fmt::format("{:016x}", *hash)))
                : failure("tick {} has passed, and this game has not kept its hash", tick);
}

Result<Fields> listChat(Caller& caller)
{
    if (caller.game().network() == nullptr) {
        return noNetwork();
    }
    Json lines = Json::array();
    for (const auto& [line, heardAt] : caller.game().network()->chat()) {
        lines.push_back(Fields{}
                            .with("name", line.speaker.empty() ? Json() : Json(line.speaker))
                            .with("text", line.text)
                            .with("allies", line.isForAllies)
                            .json);
    }
    return Fields{}.with("lines", std::move(lines));
}

Result<Fields> listMembers(Caller& caller)
{
    const NetworkMatch* network = caller.game().network();
    if (network == nullptr) {
        return noNetwork();
    }
    Json members = Json::array();
    for (const Member& member : network->lobby().members) {
        members.push_back(Fields{}
                              .with("id", static_cast<int>(member.id))
                              .with("name", member.name)
                              .with("player", member.player ? Json(static_cast<int>(*member.player)) : Json())
                              .with("state", presenceNames[static_cast<std::size_t>(member.presence)])
                              .with("ping", member.pingMilliseconds)
                              .with("behind", member.ticksBehind)
                              .json);
    }
    return Fields{}
        .with("members", std::move(members))
        .with("port", network->address().port)
        .with("ended", network->ending() ? Json(*network->ending()) : Json());
}

} // namespace

Result<Fields> askHost(Caller& caller, Request asked)
{
    if (caller.game().network() == nullptr) {
        return noNetwork();
    }
    // The reply may outlive this call, if the program is told to quit.
    const auto answer = std::make_shared<std::optional<Result<Fields>>>();
    caller.game().network()->ask(std::move(asked),
                                 [&caller, awaited = std::weak_ptr(answer)](const Result<Outcome>& outcome) {
                                     if (const auto place = awaited.lock()) {
                                         *place = fieldsOf(caller, outcome);
                                     }
                                 });
    while (!*answer && !caller.host().isQuitting()) {
        caller.host().runRealFrame();
    }
    return answer->value_or(failure("the program is ending"));
}

std::span<const ConsoleCommand> networkCommands()
{
    static const std::vector<ConsoleCommand> table{
        {{"until TICK", "In a network match, waits for that tick, and answers its hash."},
         [](Caller& caller, Arguments& in) -> Effect {
             return [&caller, tick = in.integer("TICK", {0, maxCount})] { return waitFor(caller, tick); };
         },
         OpenTo::Anyone},
        {{"say TEXT", "Says it to everyone."},
         [](Caller& caller, Arguments& in) { return asking(caller, request::Say{in.rest("TEXT")}); },
         OpenTo::Keyboard},
        {{"say-to-allies TEXT", "Says it to his alliance."},
         [](Caller& caller, Arguments& in) {
             return asking(caller, request::Say{in.rest("TEXT"), true});
         },
         OpenTo::Keyboard},
        {{"chat", "The last hundred lines of chat and news."}, withoutArguments<listChat>, OpenTo::Keyboard},
        {{"mark X Z", "Points that place out to his alliance."},
         [](Caller& caller, Arguments& in) { return asking(caller, request::MarkMap{in.point()}); },
         OpenTo::Keyboard},
        {{"members", "Describes each person in the network match."},
         withoutArguments<listMembers>,
         OpenTo::Anyone},
        {{"remove MEMBER", "The host sends that member away for good."},
         [](Caller& caller, Arguments& in) {
             return asking(caller,
                           request::Remove{static_cast<MemberId>(in.integer("MEMBER", {0, UINT16_MAX}))});
         }},
    };
    return table;
}

} // namespace echelon
