// A limit that is passed stays passed: from then on every line and call raises an error, so whatever catches
// one is itself ended by the next.
//
// Lua raises an error by a long jump. So a function that it calls holds nothing with a destructor at that
// moment.
#include "values.hpp"

#include <array>
#include <chrono>
#include <cstdlib>

namespace echelon {

struct Sandbox::State {
    using Clock = std::chrono::steady_clock;
    /// One instruction can compare megabytes, and one call can move an army, so time is rationed too.
    static constexpr std::chrono::milliseconds mostTimeInHand{3000};
    static constexpr std::chrono::milliseconds timeEarnedInATick{25};

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State()
    {
        if (lua != nullptr) {
            lua_close(lua);
        }
    }

    /// Returns whether the script may go on.
    bool spend(std::int64_t instructions)
    {
        instructionsLeft -= instructions;
        if (instructionsLeft < 0) {
            exceed(fmt::format("it has passed its limit of {} instructions in one tick", mostInstructions));
        }
        return passedLimit.empty();
    }
    void exceed(const std::string& limit)
    {
        passedLimit = passedLimit.empty() ? fmt::format("script:{}: {}", line, limit) : passedLimit;
    }
    void exceedMemory()
    {
        exceed(fmt::format("it has passed its limit of {} MiB of memory", mostMemory >> 20));
    }

    lua_State* lua = nullptr;
    std::string fileName;
    Calls calls;
    std::size_t bytes = 0;
    bool rationsMemory = false; ///< It does only while Lua's own code runs.
    std::int64_t instructionsLeft = mostInstructions;
    Clock::duration timeInHand = mostTimeInHand;
    Clock::time_point deadline;
    int line = 1; ///< The script's own that ran last.
    std::string passedLimit;
};

namespace {

constexpr int instructionsBetweenHooks = 100;
/// What runtime.lua calls the script's chunk. Its file's name takes the place of this in messages.
constexpr std::string_view chunkName = "script";

Sandbox::State& stateOf(lua_State* lua)
{
    void* state = nullptr;
    lua_getallocf(lua, &state);
    return *static_cast<Sandbox::State*>(state);
}

void* allocate(void* data, void* block, std::size_t oldSize, std::size_t size)
{
    constexpr std::size_t bytesForAnInstruction = 64;
    Sandbox::State& state = *static_cast<Sandbox::State*>(data);
    const std::size_t held = block != nullptr ? oldSize : 0;
    if (size > held && state.rationsMemory && state.bytes + (size - held) > Sandbox::mostMemory) {
        return nullptr; // Lua then collects its garbage, and asks once more.
    }
    state.instructionsLeft -=
        size > held ? static_cast<std::int64_t>((size - held) / bytesForAnInstruction) : 0;
    void* moved = size > 0 ? std::realloc(block, size) : (std::free(block), nullptr);
    state.bytes += moved != nullptr || size == 0 ? size - held : 0;
    return moved;
}

bool isInScript(lua_State* lua, lua_Debug& frame)
{
    return lua_getinfo(lua, "Sl", &frame) != 0 && frame.short_src == chunkName;
}

int raiseLimit(lua_State* lua)
{
    lua_pushboolean(lua, 0); // `run` has the words.
    return lua_error(lua);
}

void watchOver(lua_State* lua, lua_Debug* frame)
{
    Sandbox::State& state = stateOf(lua);
    if (frame->event == LUA_HOOKLINE && isInScript(lua, *frame)) {
        state.line = frame->currentline;
    }
    if (frame->event != LUA_HOOKLINE && Sandbox::State::Clock::now() > state.deadline) {
        state.exceed("it has passed its limit of time");
    }
    if (!state.spend(frame->event == LUA_HOOKCOUNT ? instructionsBetweenHooks
                                                   : (frame->event == LUA_HOOKLINE ? 0 : 1))) {
        raiseLimit(lua);
    }
}

/// A message handler, which makes sure that an error begins with the line of the script where it arose.
int locate(lua_State* lua)
{
    constexpr int mostLevels = 64;
    const char* message = lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : "an error that is no text";
    const std::string_view words = message;
    if (words.starts_with("script:")) {
        return 1;
    }
    if (const std::size_t end = words.find(": ");
        words.starts_with("runtime:") && end != std::string_view::npos) {
        message += end + 2;
    }
    int line = stateOf(lua).line; // A tail call leaves no frame.
    lua_Debug frame{};
    for (int level = 0; level < mostLevels && lua_getstack(lua, level, &frame) != 0; ++level) {
        if (isInScript(lua, frame)) {
            line = frame.currentline;
            break;
        }
    }
    lua_pushfstring(lua, "script:%d: %s", line, message);
    return 1;
}

/// As `pcall`, but it cannot catch a limit.
template <bool Locates>
int protectedCall(lua_State* lua)
{
    luaL_checkany(lua, 1);
    lua_pushcfunction(lua, locate);
    lua_insert(lua, 1);
    const int status = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, Locates ? 1 : 0);
    if (status == LUA_ERRMEM) {
        stateOf(lua).exceedMemory();
    }
    if (!stateOf(lua).spend(0)) {
        return raiseLimit(lua);
    }
    lua_copy(lua, lua_upvalueindex(status == LUA_OK ? 1 : 2), 1);
    return lua_gettop(lua);
}

/// Pushes the answer or the error, and returns which.
bool answerCall(lua_State* lua, Sandbox::State& state)
{
    std::int64_t cost = 0;
    Result<ScriptValue> answer = ScriptValue::array();
    for (int index = 2, count = lua_gettop(lua); index <= count && answer; ++index) {
        auto argument = readValue(lua, index, cost);
        argument ? answer->push_back(std::move(*argument)) : void(answer = argument.error());
    }
    if (state.spend(cost) && answer) {
        answer = state.calls(lua_tostring(lua, 1), *answer);
    }
    lua_settop(lua, 0);
    pushValue(lua, answer ? *answer : ScriptValue(answer.error().message));
    return static_cast<bool>(answer);
}

int callGame(lua_State* lua)
{
    luaL_checktype(lua, 1, LUA_TSTRING);
    Sandbox::State& state = stateOf(lua);
    state.rationsMemory = false;
    const bool isAnswered = answerCall(lua, state);
    state.rationsMemory = true;
    return isAnswered && state.spend(0) ? 1 : lua_error(lua);
}

/// Leaves on the stack the table of runtime.lua's entries. Each file gets the results of those before it.
Result<> loadRuntime(lua_State* lua)
{
    const std::array<std::string_view, 3> files{
#include "library.lua.inc"
        ,
#include "memory.lua.inc"
        ,
#include "runtime.lua.inc"
    };
    for (const auto& [name, open] :
         {luaL_Reg{LUA_GNAME, luaopen_base}, luaL_Reg{LUA_STRLIBNAME, luaopen_string},
          luaL_Reg{LUA_TABLIBNAME, luaopen_table}, luaL_Reg{LUA_MATHLIBNAME, luaopen_math},
          luaL_Reg{LUA_UTF8LIBNAME, luaopen_utf8}, luaL_Reg{LUA_DBLIBNAME, luaopen_debug}}) {
        luaL_requiref(lua, name, open, 1);
    }
    for (const auto& [name, function] :
         {luaL_Reg{"pcall", protectedCall<false>}, luaL_Reg{"guarded", protectedCall<true>},
          luaL_Reg{"call_game", callGame}}) {
        lua_pushboolean(lua, 1);
        lua_pushboolean(lua, 0);
        lua_pushcclosure(lua, function, 2);
        lua_setglobal(lua, name);
    }
    lua_settop(lua, 0);
    for (const std::string_view file : files) {
        const int earlier = lua_gettop(lua);
        int status = luaL_loadbufferx(lua, file.data(), file.size(), "=runtime", "t");
        for (int index = 1; index <= earlier && status == LUA_OK; ++index) {
            lua_pushvalue(lua, index);
        }
        if (status = status == LUA_OK ? lua_pcall(lua, earlier, 1, 0) : status; status != LUA_OK) {
            return failure("Lua cannot be started: {}", lua_tostring(lua, -1));
        }
    }
    lua_insert(lua, 1);
    lua_settop(lua, 1);
    return {};
}

} // namespace

Result<Sandbox> Sandbox::open(std::string fileName, Calls calls)
{
    Sandbox sandbox;
    sandbox.state_ = std::make_shared<State>();
    State& state = *sandbox.state_;
    state.fileName = std::move(fileName);
    state.calls = std::move(calls);
    state.lua = lua_newstate(allocate, &state);
    if (const auto loaded = state.lua != nullptr ? loadRuntime(state.lua) : failure("Lua cannot be started");
        !loaded) {
        return loaded.error();
    }
    lua_sethook(state.lua, watchOver, LUA_MASKCOUNT | LUA_MASKLINE | LUA_MASKCALL, instructionsBetweenHooks);
    return sandbox;
}

Result<ScriptValue> Sandbox::run(const char* entry, const ScriptValue& argument)
{
    State& state = *state_;
    lua_State* lua = state.lua;
    lua_settop(lua, 1);
    lua_pushcfunction(lua, locate);
    lua_getfield(lua, 1, entry);
    pushValue(lua, argument);

    state.instructionsLeft = mostInstructions;
    state.deadline = State::Clock::now() + state.timeInHand;
    state.rationsMemory = true;
    const int status = lua_pcall(lua, 1, 1, 2);
    state.rationsMemory = false;
    state.timeInHand = state.deadline - State::Clock::now();
    if (status == LUA_ERRMEM) {
        state.exceedMemory();
    } else if (status == LUA_ERRERR) {
        state.exceed("its calls go too deep");
    }

    if (!state.passedLimit.empty() || status != LUA_OK) {
        return Error{named(state.passedLimit.empty() ? lua_tostring(lua, -1) : state.passedLimit)};
    }
    std::int64_t cost = 0;
    return readValue(lua, lua_gettop(lua), cost);
}

Result<> Sandbox::charge(std::int64_t instructions)
{
    return state_->spend(instructions) ? Result<>() : Error{state_->passedLimit};
}

void Sandbox::rest()
{
    state_->timeInHand = std::min<State::Clock::duration>(State::mostTimeInHand,
                                                          state_->timeInHand + State::timeEarnedInATick);
}

std::string Sandbox::located(std::string_view message) const
{
    return fmt::format("{}:{}: {}", state_->fileName, state_->line, message);
}

std::string Sandbox::named(std::string_view message) const
{
    return message.starts_with("script:")
               ? fmt::format("{}{}", state_->fileName, message.substr(chunkName.size()))
               : fmt::format("{}: {}", state_->fileName, message);
}

} // namespace echelon
