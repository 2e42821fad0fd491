// What a stranger's script cannot do, and how its mistakes are told.
#include "support/scripted.hpp"

namespace echelon::test {
namespace {

/// The body runs a second into the match, from the script's second line.
std::string faultOf(std::string_view body)
{
    Scripted player(fmt::format("after(1, function()\n{}\nend)\nafter(2, say, 'on')", body));
    player.say("tick 60");
    CHECK(player.state().tick == 60);
    CHECK_FALSE(player.state().isOver());
    return player.story().fault + (player.said() == "on" ? " [goes on]" : " [stopped]");
}

} // namespace

TEST_CASE("A script has no way to files, processes, bytecode or the debugger")
{
    Scripted player(R"(
        for _, name in ipairs { "io", "os", "package", "require", "dofile", "loadfile", "load", "debug", "coroutine",
                                "collectgarbage", "warn", "guarded", "call_game" } do
          assert(_G[name] == nil and _ENV[name] == nil, name)
        end
        assert(string.dump == nil and ("").dump == nil and ("").find == nil and string.gsub == nil)
        assert(not getmetatable("") and not getmetatable(_G))
        say("closed"))");
    CHECK(player.said() == "closed");

    const TempFolder folder;
    CHECK(mentions(player.ask("scenario " + writeScripted(folder, "\x1bLuaT")).error, "binary chunk"));
    const auto outside = folder.write("outside.toml", "script = '../test.lua'");
    CHECK(mentions(player.ask("scenario " + outside.string()).error,
                   "outside.toml:1: 'script': must be the name"));
}

TEST_CASE("A table cannot be made weak after it has been given its metatable")
{
    Scripted player(R"(
        local class = { __len = function() return 7 end }
        local cache = setmetatable({}, class)
        assert(getmetatable(cache) == class and #cache == 7)
        class.__mode = "k"
        cache[{}] = true
        for _ = 1, 200 do local garbage = ("x"):rep(1 << 16) end
        for key in pairs(cache) do say("kept") end)");
    CHECK(player.said() == "kept");
}

TEST_CASE("Nothing that a script does gets round its limit of instructions")
{
    const std::string body = GENERATE(
        "while true do end", "while true do pcall(function() while true do end end) end",
        "local function f() pcall(f) pcall(f) end f()",
        "xpcall(function() while true do end end, function() while true do end end)",
        "xpcall(error, function() while true do end end)",
        "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do "
        "end",
        "table.move({}, 1, math.maxinteger - 1, 1)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 0)",
        "table.remove(setmetatable({}, { __len = function() return 1 << 50 end }), 1)",
        "table.sort(setmetatable({}, { __len = function() return 1 << 50 end }))",
        "table.concat(setmetatable({}, { __index = table.concat }), '', 1, 1 << 50)",
        "local s = ('x'):rep(1 << 20) while true do local t = s .. 'y' end",
        "while true do count { team = 0 } end", "while true do pcall(say, 'again') end", "::top:: goto top");
    CAPTURE(body);
    const std::string fault = faultOf(body);
    CHECK(mentions(fault, "test.lua:2: it has passed its limit of"));
    CHECK(mentions(fault, "[stopped]"));
}

TEST_CASE("Nothing that a script does gets round its limits of memory")
{
    const auto [body, limit] = GENERATE(table<std::string, std::string>({
        {"local s = ('x'):rep(1 << 30)", "16 MiB"},
        {"pcall(string.rep, 'x', 1 << 30)", "16 MiB"},
        {"local s = 'x' while true do pcall(function() s = s .. s end) end", "16 MiB"},
        {"local t = {} for i = 1, 99 do t[i] = ('x'):rep(1 << 20) .. i end", "16 MiB"},
        {"after(9, say, ('x'):rep(1 << 18))", "128 KiB"},
    }));
    CAPTURE(body);
    const std::string fault = faultOf(body);
    CHECK(mentions(fault, "test.lua:"));
    CHECK(mentions(fault, "it has passed its limit of " + limit));
    CHECK(mentions(fault, "[stopped]"));
}

TEST_CASE("A mistake names its line and its cause, and ends only the function that made it")
{
    const auto [body, cause] = GENERATE(table<std::string, std::string>({
        {"local x = nothing.field", "attempt to index a nil value (global 'nothing')"},
        {"error({})", "an error that is no text"},
        {"error('plain', 0)", "plain"},
        {"error('%s {}\\n\\255')", "%s {}"},
        {"return spawn { type = 'speerman', team = 0, at = 'ford' }",
         "spawn: 'type' cannot be 'speerman'; did you mean 'spearman'?"},
        {"spawn { type = 'archer', team = 0, at = 'ford', cuont = 3 }",
         "spawn: the force has an unknown key 'cuont'; did you mean 'count'?"},
        {"spawn { type = 'archer', team = 0, at = { 0/0, 1 } }", "spawn: x must be a number from"},
        {"spawn { type = 'archer', team = 0, at = { 900, 1 } }", "spawn: that is outside the world"},
        {"order('Van', 'move', 'frod')", "order: the place cannot be 'frod'; did you mean 'ford'?"},
        {"order(nil, 'hold')", "order: the group must be a group's id or name"},
        {"complete('none')", "complete: there is no objective yet"},
        {"say(('x'):rep(500))", "say: a text is one plain line"},
        {"on('slian', print)", "on: there is no event 'slian'; did you mean 'slain'?"},
        {"after(-1, print)", "after: the time must be from 0"},
        {"after(1)", "after: what is to be done must be a function"},
        {"local t = {} t[1] = t count(t)", "an argument is too large, or holds itself"},
        {"setmetatable({}, { __gc = print })", "a script cannot use __gc"},
        {"table.insert(nil, 1)", "attempt to get length of a nil value"},
        {"local function f() return 1 + tostring(setmetatable({}, { __tostring = f })) end f()",
         "C stack overflow"},
    }));
    CAPTURE(body);
    const std::string fault = faultOf(body);
    CHECK(mentions(fault, "test.lua:2: " + cause));
    CHECK(mentions(fault, "[goes on]"));
}

TEST_CASE("A script that fails at its top is refused, and the match under way goes on")
{
    const TempFolder folder;
    Player player;
    player.spawn(0, 0, 3);
    for (const auto& [script, cause] :
         {std::pair{"say('a')\n\nlocal = 3", "test.lua:3: <name> expected"},
          {"\xef\xbb\xbfsay('a')\r\nsay()\r\n", "test.lua:2: say: the message must be a text"},
          {"\nwhile true do end", "test.lua:2: it has passed its limit of 2000000 instructions"}}) {
        CHECK(mentions(player.ask("scenario " + writeScripted(folder, script)).error,
                       (folder.path() / cause).string()));
    }
    CHECK(mentions(player.ask("scenario " + writeScripted(folder, std::string(300'000, ' '))).error,
                   "test.lua"));
    CHECK(player.state().units.size() == 3);
}

TEST_CASE("The library that is written again in Lua does what Lua's own does, in an order that repeats")
{
    const Scripted player(R"(
        local list = { 5, 3, 9, 1, 7 }
        table.sort(list)
        table.insert(list, 2, 2)
        table.insert(list, 11)
        say(table.concat({ table.remove(list, 1), table.remove(list), table.concat(list) }, ","))
        table.sort(list, function(a, b) return a > b end)
        say(table.concat(table.move(list, 1, 3, 2)))
        local keys = {}
        for key in pairs { b = 1, a = 1, [2] = 1, c = 1, [1] = 1 } do keys[#keys + 1] = key end
        say(table.concat(keys) .. next { z = 1, y = 2 } .. tostring(next {}) .. tostring(table.remove {}))
        say(("ab"):rep(2, "-") .. (""):rep(1 << 60) .. select(2, xpcall(error, string.upper, "é x", 0))))");
    CHECK(player.said() == "1,11,23579 99752 12abcynilnil ab-abé X");
}

} // namespace echelon::test
