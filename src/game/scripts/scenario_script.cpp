#include "scenario_script.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/random.hpp"

namespace echelon {
namespace {

std::vector<std::string_view> eventsForScripts()
{
    std::vector<std::string_view> names{"joined"};
    for (std::size_t kind = 0; kind < eventNames.size(); ++kind) {
        if (!Event{.kind = static_cast<Event::Kind>(kind)}.isCommonplace()) {
            names.push_back(eventNames[kind]);
        }
    }
    return names;
}

ScriptValue valueOf(const Happening& happening)
{
    ScriptValue event = positionOf(happening.position);
    event["kind"] = happening.kind;
    event["team"] = static_cast<int>(happening.team);
    event["group"] = happening.group != 0 ? ScriptValue(happening.group) : ScriptValue();
    event["type"] = happening.type.empty() ? ScriptValue() : ScriptValue(happening.type);
    return event;
}

} // namespace

Result<ScriptSource> ScriptSource::read(const std::filesystem::path& path, std::vector<Area> areas)
{
    auto text = readTextFile(path, Sandbox::largestSource);
    if (!text) {
        return text.error();
    }
    return ScriptSource{path.filename().string(), std::move(*text), std::move(areas)};
}

void ScriptSource::traverse(Archive& archive)
{
    archive.fields("fileName", fileName, "text", text, "areas", areas);
    if (fileName.size() > maxNameBytes || !isPrintable(fileName) ||
        text.size() > 2 * Sandbox::largestSource || areas.size() > Scenario::mostAreas) {
        archive.fail("the script is too large, or has no plain name");
    }
}

ScenarioScript::ScenarioScript(const ScriptSource& source, const SimState& state, ScriptCalls::Give give)
    : source_(source), state_(state), give_(std::move(give)), fault_(state.story.fault)
{
}

Result<> ScenarioScript::begin()
{
    Result<> done = compile();
    done = done ? run("begin", static_cast<std::int64_t>(scramble(state_.randomSeed))) : done;
    return done ? remember() : done;
}

void ScenarioScript::takeTurn(std::span<const Happening> happenings)
{
    if (state_.scriptMemory.empty() || state_.isOver()) {
        return;
    }
    Result<> done;
    if (!sandbox_) {
        done = compile();
        done = done ? run("resume", state_.scriptMemory) : done;
    }
    ScriptValue events = ScriptValue::array();
    for (const Happening& happening : happenings) {
        if (std::ranges::count(listensFor_, happening.kind) != 0) {
            events.push_back(valueOf(happening));
        }
    }
    const bool hasNewPlayer = std::exchange(playersSeen_, state_.players.size()) != state_.players.size();
    if (done && (state_.tick >= wakesAt_ || !events.empty() || hasNewPlayer)) {
        done = run("step", {{"tick", state_.tick}, {"players", playersSeen_}, {"events", std::move(events)}});
        done = done ? remember() : done;
    }
    if (done) {
        sandbox_->rest();
        return;
    }
    mistakesTold_.clear();
    noteMistake(done.error().message + "; the script has been stopped");
    std::ignore = give_(Remember{{}, fault_}); // It fails only for a text that is not plain.
    sandbox_.reset();
}

Result<> ScenarioScript::compile()
{
    auto opened =
        Sandbox::open(source_.fileName, [this](std::string_view call, const ScriptValue& arguments) {
            return answer(call, arguments);
        });
    if (!opened) {
        return opened.error();
    }
    sandbox_ = std::move(*opened);
    const auto compiled = sandbox_->run("compile", {{"source", source_.text},
                                                    {"tick", state_.tick},
                                                    {"ticks_per_second", ticksPerSecond},
                                                    {"players", state_.players.size()},
                                                    {"events", eventsForScripts()},
                                                    {"calls", ScriptCalls::names()}});
    return compiled ? Result<>() : compiled.error();
}

Result<ScriptValue> ScenarioScript::answer(std::string_view call, const ScriptValue& arguments)
{
    const std::string words =
        !arguments.empty() && arguments[0].is_string() ? arguments[0].get<std::string>() : "";
    if (call == "log") {
        log(sandbox_->named(plainLine(words, Story::longestText)));
        return ScriptValue();
    }
    if (call == "refuse_event") {
        return failure("on: there is no event {}{}", inQuotes(words), suggestion(words, eventsForScripts()));
    }
    return ScriptCalls{state_, source_.areas, give_, *sandbox_}.answer(call, arguments);
}

/// What comes back may have been shaped by a stranger's save, so nothing about it is taken on trust.
Result<> ScenarioScript::run(const char* entry, const ScriptValue& argument)
{
    auto told = sandbox_->run(entry, argument);
    if (!told) {
        return told.error();
    }
    const ScriptValue wakesAt = (*told)["wakes_at"];
    wakesAt_ = wakesAt.is_number_integer() ? wakesAt.get<std::int64_t>() : 0;
    listensFor_.clear();
    for (const ScriptValue& event : (*told)["listens"]) {
        listensFor_.push_back(event.is_string() ? event.get<std::string>() : "");
    }
    if (const ScriptValue& mistake = (*told)["mistake"]; mistake.is_string()) {
        noteMistake(sandbox_->named(mistake.get<std::string>()));
    }
    return {};
}

Result<> ScenarioScript::remember()
{
    const auto packed = sandbox_->run("remember", {});
    if (!packed) {
        return packed.error();
    }
    const auto& memory = packed->get_ref<const std::string&>();
    if (memory.size() > Story::largestMemory) {
        return Error{sandbox_->located(
            fmt::format("it has passed its limit of {} KiB kept between ticks", Story::largestMemory >> 10))};
    }
    if (memory == state_.scriptMemory && fault_ == state_.story.fault) {
        return {};
    }
    const auto kept = give_(Remember{memory, fault_});
    return kept ? Result<>() : kept.error();
}

void ScenarioScript::noteMistake(const std::string& message)
{
    constexpr std::size_t mostTold = 20;
    const std::string line = plainLine(message, Story::longestText);
    if (mistakesTold_.size() < mostTold && mistakesTold_.insert(line).second) {
        fault_ = line;
        log_.push_back(line);
    }
}

void ScenarioScript::log(std::string line)
{
    constexpr int mostLines = 10'000;
    if (linesLogged_ < mostLines) {
        log_.push_back(++linesLogged_ < mostLines ? std::move(line)
                                                  : sandbox_->named("it prints too much to show"));
    }
}

} // namespace echelon
