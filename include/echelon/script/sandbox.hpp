// Runs a stranger's Lua safely. It knows nothing of the game but the names of the calls that it is given.
//
// sandbox.cpp enforces the limits. The rest is Lua, and so runs under them too: library.lua is the part of
// the standard library that a script gets, runtime.lua has timers and handlers, and memory.lua turns all that
// a script holds into bytes and back.
#pragma once

#include "echelon/base/result.hpp"

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace echelon {

/// What passes between a script and the game: copies, never references.
using ScriptValue = nlohmann::json;

class Sandbox {
public:
    static constexpr std::size_t largestSource = 256 << 10;     ///< Bytes.
    static constexpr std::size_t mostMemory = 16 << 20;         ///< Bytes.
    static constexpr std::int64_t mostInstructions = 2'000'000; ///< In one `run`.

    /// Gets the name of a call and the list of its arguments. A failure becomes an error in the script.
    using Calls = std::function<Result<ScriptValue>(std::string_view name, const ScriptValue& arguments)>;

    /// Messages begin with `fileName` and a line.
    static Result<Sandbox> open(std::string fileName, Calls calls);

    /// Calls one of the functions that runtime.lua returns. Once a limit has been passed it always fails.
    Result<ScriptValue> run(const char* entry, const ScriptValue& argument);
    /// For a call whose work is worth that many instructions. It fails if they are not left.
    Result<> charge(std::int64_t instructions);
    /// Once a tick. It earns the script more of the time that stands behind the count of instructions.
    void rest();
    /// A message of the script's own, with its file's name in it.
    std::string named(std::string_view message) const;

    /// For a limit that only the game can judge: with the file, and the line that ran last.
    std::string located(std::string_view message) const;

    struct State;

private:
    std::shared_ptr<State> state_;
};

} // namespace echelon
