// A scenario's script at work. It reads the true state and acts by commands, and after each turn it puts all
// that it holds into the match by one more. So it can be thrown away at any moment, and made again from
// there.
#pragma once

#include "script_calls.hpp"

#include <set>

namespace echelon {

class ScenarioScript {
public:
    ScenarioScript(const ScriptSource& source, const SimState& state, ScriptCalls::Give give);

    /// Runs the script from its top. A mistake there is a failure, since there is no match yet to go on with.
    Result<> begin();
    /// Before each tick. It wakes the script only if a timer is due or it listens for one of these.
    void takeTurn(std::span<const Happening> happenings);

    /// What the script has printed, and its mistakes, since the last call.
    std::vector<std::string> takeLog() { return std::exchange(log_, {}); }

private:
    Result<> compile();
    Result<ScriptValue> answer(std::string_view call, const ScriptValue& arguments);
    Result<> run(const char* entry, const ScriptValue& argument);
    Result<> remember();
    void noteMistake(const std::string& message);
    void log(std::string line);

    const ScriptSource& source_;
    const SimState& state_;
    ScriptCalls::Give give_;
    std::optional<Sandbox> sandbox_;
    std::int64_t wakesAt_ = 0; ///< A tick.
    std::vector<std::string> listensFor_;
    std::size_t playersSeen_ = 0;
    std::string fault_;
    std::set<std::string> mistakesTold_;
    std::vector<std::string> log_;
    int linesLogged_ = 0;
};

} // namespace echelon
