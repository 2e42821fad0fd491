#include "game/scripts/script_calls.hpp"
#include "net/gathering.hpp"
#include "support/process.hpp"
#include "support/scripted.hpp"

#include "echelon/base/random.hpp"

namespace echelon::test {
namespace {

/// It keeps state in every way that Lua has, and acts on all of it.
constexpr std::string_view busyScript = R"(
    local waves, Tally = 0, {}
    Tally.__index = Tally
    function Tally:add(n) self.sum = self.sum + n end
    fallen = setmetatable({ sum = 0.5, big = 1 << 40 }, Tally)
    fallen.itself = fallen
    local function counter()
      local n = 0
      return function() n = n + 1 end, function() return n end
    end
    local bump, read = counter()
    local floor = math.floor
    objective("a", "Hold")
    on("slain", function(event) fallen:add(event.team) bump() end)
    every(3, function()
      waves = waves + 1
      local raiders = spawn { type = "archer", team = 1, count = math.random(1, 3), at = { math.random(8, 12), waves } }
      after(1, function()
        order(raiders, "attack-move", group("Van") or "ford")
        objective("a", string.format("%d %d %d %d", waves, read(), floor(fallen.itself.sum), fallen.big))
      end)
    end))";

} // namespace

TEST_CASE("A script sets objectives, watches an area, and decides the match")
{
    Scripted player(R"(
        objective("reach", "Reach the ford", { area = "ford", seconds = 60 })
        objective("bows", "Keep the bows")
        objective("rest", "Rest")
        on_enter({ team = 0, area = "ford" }, function()
          complete("reach")
          fail("bows")
          say("Over at " .. group("Van").men, "ford")
          after(2, win, "Well done")
        end))");
    player.say("tick 100");
    CHECK(player.query("objectives")["objectives"][0] ==
          nlohmann::json{{"text", "Reach the ford"}, {"state", "open"}, {"key", "reach"}});
    player.say("order 1 move 20 0; tick 300");
    const auto answer = player.query("as 0 objectives");
    CHECK(answer["objectives"][0]["state"] == "done");
    CHECK(answer["objectives"][1]["state"] == "failed");
    CHECK(answer["objectives"][2]["state"] == "open");
    CHECK(answer["messages"][0]["text"] == "Over at 4");
    CHECK(answer["verdict"] == "Well done");
    CHECK(answer["fault"].is_null());
    CHECK(player.query("status")["winner"] == 0);
    CHECK(player.client().isOver());
}

TEST_CASE("Timers fire at their ticks, in the order in which they were set, until they are cancelled")
{
    Scripted player(R"(
        local function tell(word) say(word .. time()) end
        local beat = every(1, tell, "beat")
        after(1, tell, "once")
        cancel(after(1.5, tell, "never"))
        after(2.5, cancel, beat)
        when(function() return time() > 3 end, function() tell("when") end))");
    player.say("tick 200");
    CHECK(player.said() == "beat1.0 once1.0 beat2.0 when3.5");
}

TEST_CASE("A script brings reinforcements, gives a leader a mission, and hears how it ends")
{
    Scripted player(R"(
        local foot = spawn { type = "spearman", team = 0, count = 20, at = { -20, 20 }, group = "Foot", leader_rank = 5 }
        spawn { type = "archer", team = 0, count = 8, at = { -20, 28 }, parent = foot }
        spawn { type = "sapper", team = 1, count = 2, at = "ford", stance = "hold-fire" }
        give(0, { supply = 40, stone = 7 })
        fill({ 0, 0, -30 }, { 3, 1, -30 }, "brick")
        assert(order("Foot", "assault", "ford") and not order("Nobody", "hold"))
        assert(count { group = foot } == 28 and count { team = 0, type = "archer" } == 8 and #armies { team = 0 } == 2)
        assert(unit(group(foot).leader).rank == 5 and stores(0).stone == 7 and count {} == 0)
        assert(block(1, 0, -30) == "brick" and ground { 1, -30 } == 2 and can_walk(0, "ford", { 0, 0 }))
        on("slain", function(event) say(event.type .. event.team) end)
        on("mission-done", function(event) lose(group(event.group).name) end))");
    player.say("tick 1600");
    CHECK(player.story().fault.empty());
    CHECK(player.said() == "sapper1 sapper1");
    CHECK(player.story().verdict == "Foot");
    CHECK(player.client().look().hasLost());
}

TEST_CASE("A script that is saved at any tick goes on exactly as if it had not been, without its file")
{
    Scripted whole(busyScript);
    whole.say("spawn spearman 0 0 4 count=20; tick 900");
    REQUIRE(whole.story().fault.empty());
    REQUIRE(whole.game().info().fallen[1] > 3);

    Scripted broken(busyScript);
    broken.say("spawn spearman 0 0 4 count=20");
    std::filesystem::remove(broken.files.path() / "test.lua");
    const std::string save = (broken.files.path() / "half.save").string();
    for (Random random(7); broken.state().tick < 900;) {
        const int ticks = std::min(random.between(1, 12), 900 - static_cast<int>(broken.state().tick));
        broken.say(fmt::format("tick {0}; save {1}; load {1}", ticks, save));
    }
    CHECK(broken.story().objectives.front().text == whole.story().objectives.front().text);
    CHECK(broken.query("status")["hash"] == whole.query("status")["hash"]);
}

TEST_CASE("What a script has added to the library is there after a load, and so are its classes")
{
    Scripted player(R"(
        function math.twice(x) return 2 * x end
        function string.shout(text) return text:upper() end
        local Post = {}
        Post.__index = Post
        local post = setmetatable({ name = "ford" }, Post)
        function Post:call() return self.name:shout() end
        after(2, function() say(post:call() .. math.twice(2) .. tostring(getmetatable(post) == Post)) end))");
    player.say(
        fmt::format("tick 20; save {0}; load {0}; tick 30", (player.files.path() / "a.save").string()));
    CHECK(player.said() == "FORD4true");
}

TEST_CASE("A group that is attached to one that has ended stays where it is")
{
    Scripted player(R"(
        local gone = spawn { type = "archer", team = 0, at = "ford" }
        local rear = spawn { type = "archer", team = 0, at = "ford", parent = "Van" }
        kill { group = gone }
        say(tostring(attach(rear, gone)) .. " " .. group(rear).parent))");
    CHECK(player.said() == "false 1");
}

TEST_CASE("A scripted match is rewound and replayed exactly")
{
    Scripted player(busyScript);
    player.say("tick 750");
    const auto hash = player.query("status")["hash"];
    player.say("rewind 610; tick 140");
    CHECK(player.query("status")["hash"] == hash);

    const std::string replay = (player.files.path() / "a.replay").string();
    const std::string scenario = (player.files.path() / "test.toml").string();
    REQUIRE(runGame({"--headless", "--scenario", scenario, "--record", replay, "--script", "-"}, "tick 750")
                .status == 0);
    const auto verified = runGame({"--headless", "--replay", replay});
    CHECK(verified.status == 0);
    CHECK(nlohmann::json::parse(verified.output)["hash"] == hash);
}

TEST_CASE("A save whose script has a damaged memory opens, and at worst the script stops")
{
    Scripted player(busyScript);
    player.say("tick 70");
    const SavedMatch whole = player.session().copy();
    for (int seed = 0; seed < seedCount(60); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        SavedMatch saved = whole;
        std::string& memory = saved.state.scriptMemory;
        memory[random.between(0, static_cast<int>(memory.size()) - 1)] = static_cast<char>(random.next());
        const auto session = must(Session::resume(std::move(saved), Session::Mode::Play, Workers()));
        for (int tick = 0; tick < 60; ++tick) {
            session->tick();
        }
        CHECK((!session->state().scriptMemory.empty() || mentions(session->state().story.fault, "test.lua")));
    }
}

TEST_CASE("A friend joins the host's team, is handed a group, and can go on alone from his own save")
{
    Gathering gathering;
    const std::string scenario =
        writeScripted(gathering.files,
                      std::string(busyScript) + "\non('joined', function(friend) grant('Van', friend) end)",
                      "battle = { together = true, fog = true }");
    Machine& ann = gathering.host({.startsWith = 2}, {.match = {.scenario = scenario}});
    Machine& bob = gathering.join("Bob");
    gathering.awaitPlay(bob);
    gathering.say(bob, "until 150");
    CHECK(groupNamed(bob, "Van", 0).controller == bob.network().self()->player);
    gathering.checkInStep(ann, {&bob});

    const std::string save = (gathering.files.path() / "bob.save").string();
    gathering.say(bob, "save " + save);
    Player alone;
    alone.say("load " + save);
    alone.say(fmt::format("tick {}", 330 - alone.state().tick));
    CHECK(alone.state().story.objectives.front().text.starts_with("5 "));
    CHECK(alone.state().story.fault.empty());
}

TEST_CASE("The check finds a mistake at a script's top, or in its first seconds")
{
    const TempFolder folder;
    std::filesystem::create_directory(folder.path() / "scenarios");
    folder.write("scenarios/a.toml", "script = 'a.lua'");
    for (const auto& [script, told] :
         {std::pair{"\nif then", "scenarios/a.lua:2: unexpected symbol"},
          {"after(3, function()\nsay(1) end)", "scenarios/a.lua:2: say: the message"},
          {"print('all', 1)", "there are no mistakes"}}) {
        folder.write("scenarios/a.lua", script);
        const auto ending = runGame({"--check", folder.path().string()});
        CHECK(mentions(ending.errors, told));
        CHECK(ending.status == (std::string_view(told).starts_with("there") ? 0 : 1));
    }
}

TEST_CASE("The script in the manual works as it stands, and the manual has every call")
{
    const std::string page = contentsOf(sourceFolder() / "docs/scripts.md");
    const auto listing = [&](std::string_view language) {
        const std::size_t start = page.find(fmt::format("```{}\n", language)) + language.size() + 4;
        return page.substr(start, page.find("```", start) - start);
    };
    const TempFolder folder;
    folder.write("ford.lua", listing("lua"));
    Player player({.scenario = folder.write("ford.toml", listing("toml")).string()});
    player.say("order 1 attack-move 0 -40; tick 3600");
    CHECK(player.state().story.fault.empty());
    CHECK(player.state().winner == defaultTeam);

    for (const std::string_view name : ScriptCalls::names()) {
        CAPTURE(name);
        CHECK(page.find(fmt::format("`{}(", name)) != std::string::npos);
    }
}

} // namespace echelon::test
