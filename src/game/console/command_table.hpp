#pragma once

#include "arguments.hpp"
#include "json_text.hpp"

#include "echelon/game/console.hpp"
#include "echelon/game/session.hpp"

#include <nlohmann/json.hpp>

namespace echelon {

using Json = nlohmann::ordered_json;

/// The fields that follow "ok" in the answer.
struct Fields {
    Json json = Json::object();
    JsonText written; ///< They come after those.

    Fields&& with(const char* name, Json value) &&
    {
        json[name] = std::move(value);
        return std::move(*this);
    }
};

/// What a command will do. Reading a command gives one of these, and it runs only if the whole line was
/// right: so a line that fails has changed nothing.
using Effect = std::function<Result<Fields>()>;

/// Whom a line is run for: the console itself, with every right and no fog, or under `as` one player. In a
/// network match the console has only the rights and sight of the person, unless he hosts a sandbox.
class Caller {
public:
    explicit Caller(Host& host, std::optional<PlayerId> player = {}) : host_(host), player_(player) {}

    Host& host() { return host_; }
    Game& game() { return host_.game(); }
    PlayerControls& controls() { return game().client().controls(); }

    bool isConsoleItself() const { return !player_; }
    bool isReferee()
    {
        return !player_ &&
               (!game().isInNetworkMatch() || (game().network()->isHost() && game().info().isSandbox));
    }
    bool isAtKeyboard() { return !player_ || (*player_ == person().owner.player && !person().seesAll); }
    Issuer issuer()
    {
        if (player_) {
            return {*player_, Rights::Player};
        }
        return isReferee() ? Issuer{person().owner.player, Rights::Referee} : person().owner;
    }
    PlayerView look()
    {
        return game().session().look(issuer(), isReferee() || (!player_ && person().seesAll));
    }

private:
    const PlayerView& person() { return game().client().look(); }

    Host& host_;
    std::optional<PlayerId> player_;
};

/// Who may run a command under `as`.
enum class OpenTo {
    Nobody,
    Keyboard, ///< The player whose camera it uses. Never for a key or a click, which could reach the editor.
    Anyone,   ///< It reads only `Caller::look`, and changes the match only through `applying`.
};

struct ConsoleCommand {
    ConsoleCommandInfo info;
    Effect (*read)(Caller& caller, Arguments& arguments);
    OpenTo openTo = OpenTo::Nobody;
};

std::span<const ConsoleCommand> matchCommands();
std::span<const ConsoleCommand> seatCommands();
std::span<const ConsoleCommand> networkCommands();
std::span<const ConsoleCommand> keyboardCommands();
std::span<const ConsoleCommand> fileCommands();
std::span<const ConsoleCommand> queryCommands();
std::span<const ConsoleCommand> workshopCommands();

/// The first word is the command's name.
Result<Fields> runCommand(Caller caller, std::vector<std::string> words);
/// Gives a command in the caller's name, and answers with what it has made.
Effect applying(Caller& caller, Command command);
/// Asks the host of a network match, and runs frames until it has been carried out here.
Result<Fields> askHost(Caller& caller, Request asked);
Result<Fields> fieldsOf(Caller& caller, const Result<Outcome>& outcome);

inline constexpr int mostTicksAtOnce = 24 * 60 * 60 * ticksPerSecond;
/// Runs them as fast as they go, and then one frame. `hear` gets all their events.
Result<> runTicks(Caller& caller, int count, const std::function<void(std::span<const Event>)>& hear = {});

Json jsonOf(const TunableInfo& info, double value);

/// Of units or groups, in order.
template <class Things, class Handles>
std::vector<Serial> idsOf(const Things& things, const Handles& handles)
{
    std::vector<Serial> ids;
    ids.reserve(handles.size());
    for (const auto handle : handles) {
        ids.push_back(things.idOf(handle));
    }
    std::ranges::sort(ids);
    return ids;
}

/// For an effect that cannot fail and has nothing to tell.
template <class Work>
Effect doing(Work work)
{
    return [work = std::move(work)]() -> Result<Fields> {
        work();
        return Fields{};
    };
}

inline Result<Fields> nothingOr(const Result<>& result)
{
    return result ? Result<Fields>(Fields{}) : result.error();
}

template <Result<Fields> (*query)(Caller&)>
Effect withoutArguments(Caller& caller, Arguments& /*arguments*/)
{
    return [&caller] { return query(caller); };
}

} // namespace echelon
