#include "echelon/game/console.hpp"

#include "command_table.hpp"

#include "echelon/base/text.hpp"

namespace echelon {
namespace {

std::vector<const ConsoleCommand*> allCommands()
{
    std::vector<const ConsoleCommand*> all;
    for (const auto table : {matchCommands(), seatCommands(), networkCommands(), keyboardCommands(),
                             fileCommands(), queryCommands(), workshopCommands()}) {
        for (const ConsoleCommand& command : table) {
            all.push_back(&command);
        }
    }
    return all;
}

Answer answerOf(Fields fields, const std::string& error)
{
    Json json = Json::object();
    json["ok"] = error.empty();
    if (!error.empty()) {
        json["error"] = error;
    }
    for (const auto& field : fields.json.items()) {
        json[field.key()] = std::move(field.value());
    }
    std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    if (const std::string& more = fields.written.text(); !more.empty()) {
        text.back() = ',';
        text.reserve(text.size() + more.size() + 1);
        text.append(more).append("}");
    }
    return {error.empty(), std::move(text), error};
}

} // namespace

Result<Fields> runCommand(Caller caller, std::vector<std::string> words)
{
    const std::string name = lowercase(words.front());
    words.erase(words.begin());
    std::vector<std::string_view> names;
    for (const ConsoleCommand* command : allCommands()) {
        if (names.emplace_back(command->info.name()) != name) {
            continue;
        }
        if (!caller.isConsoleItself() && command->openTo == OpenTo::Nobody) {
            return failure("only the console itself may use {}", inQuotes(name));
        }
        if (command->openTo == OpenTo::Keyboard && !caller.isAtKeyboard()) {
            return failure("{} is for the player at the keyboard", inQuotes(name));
        }
        Arguments arguments(std::move(words), command->info.usage, caller.look());
        const Effect effect = command->read(caller, arguments);
        const auto finished = arguments.finish();
        return finished ? effect() : finished.error();
    }
    const std::string hint = suggestion(name, names);
    return failure("there is no command {}{}", inQuotes(name), hint.empty() ? "; 'help' lists them" : hint);
}

Effect applying(Caller& caller, Command command)
{
    return [&caller, command = std::move(command)]() -> Result<Fields> {
        Game& game = caller.game();
        // The host of a sandbox may speak for any player, and his own session is the one that counts.
        if (game.network() != nullptr &&
            !(game.isConnected() && game.isInNetworkMatch() && Caller(caller.host()).isReferee())) {
            return askHost(caller, request::Submit{{command}});
        }
        return fieldsOf(caller, game.session().apply(command, caller.issuer()));
    };
}

Result<Fields> fieldsOf(Caller& caller, const Result<Outcome>& outcome)
{
    if (!outcome) {
        return outcome.error();
    }
    if (outcome->player) {
        return Fields{}.with("player", static_cast<int>(*outcome->player));
    }
    if (outcome->group) {
        return Fields{}.with("group", caller.look().groups.idOf(outcome->group));
    }
    return outcome->units.empty() ? Fields{}
                                  : Fields{}.with("ids", idsOf(caller.look().units, outcome->units));
}

std::vector<ConsoleCommandInfo> consoleCommands()
{
    std::vector<ConsoleCommandInfo> infos;
    for (const ConsoleCommand* command : allCommands()) {
        infos.push_back(command->info);
    }
    return infos;
}

std::optional<Answer> runConsoleLine(Host& host, std::string_view line)
{
    auto words = line.size() <= maxConsoleLineBytes
                     ? splitLine(withoutByteOrderMark(line))
                     : failure("a line holds at most {} MiB", maxConsoleLineBytes >> 20);
    if (words && words->empty()) {
        return std::nullopt;
    }
    auto fields = words ? runCommand(Caller(host), std::move(*words)) : words.error();

    return fields ? answerOf(std::move(*fields), {}) : answerOf({}, fields.error().message);
}

Answer verifyReplayFile(const std::filesystem::path& path, const Workers& workers)
{
    auto file = RecordFile::read(path, FileKind::Replay);
    auto replay = file ? Replay::open(std::move(*file)) : file.error();
    const auto verdict = replay ? verify(*replay, workers) : replay.error();
    if (!verdict) {
        return answerOf({}, verdict.error().message);
    }
    const auto& differs = verdict->firstTickThatDiffers;
    const std::string detail = verdict->difference.empty()
                                   ? ""
                                   : fmt::format("; at tick {}, {}", verdict->tick, verdict->difference);
    return answerOf(Fields{}
                        .with("tick", verdict->tick)
                        .with("hash", fmt::format("{:016x}", verdict->hash))
                        .with("complete", replay->isComplete())
                        .with("differs", differs ? Json(*differs) : Json()),
                    differs ? fmt::format("{}: tick {} is the first that differs from the recording{}",
                                          path.string(), *differs, detail)
                            : "");
}

Json jsonOf(const TunableInfo& info, double value)
{
    if (info.kind == TunableKind::Decimal) {
        return value;
    }
    return info.kind == TunableKind::Switch ? Json(value != 0) : Json(static_cast<int>(value));
}

} // namespace echelon
