// What a player of release 1 has stored or scripted goes on working. The fixtures are never to be made again.
#include "support/answers.hpp"
#include "support/player.hpp"
#include "support/remote.hpp"

#include <regex>
#include <set>
#include <sstream>

namespace echelon::test {
namespace {

std::string releaseFile(const std::string& name)
{
    return (sourceFolder() / "tests/fixtures/release-1" / name).string();
}

Json releaseJson(const std::string& name)
{
    return Json::parse(contentsOf(releaseFile(name)));
}

void checkRecordedBlocks(Remote& game, const Json& blocks)
{
    for (const Json& block : blocks) {
        const std::string query =
            fmt::format("block {} {} {}", block[0].dump(), block[1].dump(), block[2].dump());
        CAPTURE(query);
        CHECK(game.say(query).at("material") == block[3]);
    }
}

void checkRecordedTunables(Remote& game, const Json& tunables)
{
    for (const auto& tunable : tunables.items()) {
        CAPTURE(tunable.key());
        CHECK(game.say("get " + tunable.key()).at("value") == tunable.value());
    }
}

/// What is typed as it stands: the flags, or the words and options of a usage but not its placeholders.
std::set<std::string> literalWordsOf(const std::string& text)
{
    const std::regex word("[a-z-][a-z0-9-]*=?");
    return {std::sregex_token_iterator(text.begin(), text.end(), word), std::sregex_token_iterator()};
}

} // namespace

TEST_CASE(
    "A save of release 1 gives the answers that it gave then, plays on, and saves in the present format")
{
    const std::string name = GENERATE("custom", "fight", "on-foot", "works");
    CAPTURE(name);
    const Json then = releaseJson(name + ".json");
    Remote game({"--headless", "--load", releaseFile(name + ".save")}, {});
    CHECK(game.say("status").at("tick") == then.at("tick"));
    CHECK(game.say("status").at("view") == then.at("view"));
    CHECK(game.say("selection").at("ids") == then.at("selection"));
    for (const std::string& loss :
         {firstLoss(then.at("teams"), game.say("teams")),
          firstLoss(then.at("units"), game.say("units").at("units"), "units"),
          firstLoss(then.at("groups"), game.say("groups").at("groups"), "groups")}) {
        CAPTURE(loss);
        CHECK(loss.empty());
    }
    checkRecordedBlocks(game, then.at("blocks"));
    checkRecordedTunables(game, then.at("tunables"));

    const Json played = game.say("tick 100; status");
    CHECK(played.at("tick") == then.at("tick").get<int>() + 100);

    constexpr std::size_t versionByte = 8;
    const TempFolder folder;
    const std::string again = (folder.path() / "again.save").string();
    game.say("save " + again + "; tick 1; load " + again);
    CHECK(int{contentsOf(again).at(versionByte)} == 2);
    CHECK(game.say("status").at("hash") == played.at("hash"));
}

TEST_CASE("Groups in a save of release 1 take up their orders and those that were queued")
{
    Remote game({"--headless", "--load", releaseFile("works.save")}, {});
    const Json before = game.say("groups").at("groups").at(1);
    REQUIRE(before.at("orders").size() == 2); // To build, and then to move.
    const Json goal = before.at("orders").at(1).at("goal");

    CHECK(game.say("tick 2400; groups").at("groups").at(1).at("orders").empty());
    const Json units = game.say("units").at("units");
    const auto arrived = std::count_if(units.begin(), units.end(), [&](const Json& unit) {
        const Json& position = unit.at("pos");
        return unit.at("group") == before.at("id") &&
               std::hypot(position.at(0).get<double>() - goal.at(0).get<double>(),
                          position.at(2).get<double>() - goal.at(1).get<double>()) < 4;
    });
    CHECK(arrived == std::ssize(before.at("members")));
}

TEST_CASE("A replay of release 1 is watched to its end by its snapshots, and verifying says where it parts",
          "[slow]")
{
    constexpr int lastTick = 1800;
    const std::string replay = releaseFile("skirmish.replay");
    const Process::Ending verified = runGame({"--headless", "--replay", replay});
    CAPTURE(verified.output, verified.errors);
    // Men no longer march as they did then.
    CHECK(verified.status == 1);
    CHECK(mentions(Json::parse(verified.output).at("error").get<std::string>(),
                   "tick 1 is the first that differs"));

    Remote game({"--headless", "--replay", replay}, {});
    const Json end = game.say(fmt::format("watch all; tick {}; status", lastTick + 20));
    CHECK(end.at("tick") == lastTick);
    CHECK(game.say("watch 1; seek 610; status").at("tick") == 610);
    // What is shown at a snapshot is what was recorded, however it was come to.
    const Json played = game.say("watch all; seek 1100; tick 100; units");
    CHECK(game.say("seek 1700; seek 1200; units") == played);
    CHECK(game.say(fmt::format("seek {}; status", lastTick)).at("hash") == end.at("hash"));
}

TEST_CASE("A map and a preset of release 1 open")
{
    // Both were written from the match in works.save.
    const Json then = releaseJson("works.json");
    Remote game({"--headless", "--map", releaseFile("works.terrain")}, {});
    checkRecordedBlocks(game, then.at("blocks"));
    game.say("preset load " + releaseFile("preset.toml"));
    checkRecordedTunables(game, then.at("tunables"));
}

TEST_CASE("A settings file of release 1 that binds every action opens")
{
    const TempFolder home;
    home.write("settings.toml", contentsOf(releaseFile("settings.toml")));
    Player player({.scenario = "flat"}, home.path());
    const auto valueOf = [&](const std::string& name) -> Json {
        return Json::parse(player.ask("get " + name).json).at("value");
    };
    // One unknown name would have had the whole file set aside.
    CHECK(valueOf("camera.pan-speed") == 2);
    CHECK(valueOf("camera.edge-scroll") == false);
    CHECK(valueOf("select.double-click-time") == 350);
}

TEST_CASE("Every flag and command and option and tunable of release 1 still exists")
{
    const Json names = releaseJson("names.json");
    const std::set<std::string> flags = literalWordsOf(runGame({"--help"}).output);
    for (const Json& flag : names.at("flags")) {
        CAPTURE(flag);
        CHECK(flags.contains(flag.get<std::string>()));
    }

    Remote game({"--headless", "--scenario", "flat"}, {});
    for (const Json& tunable : names.at("tunables")) {
        game.say("get " + tunable.get<std::string>());
    }

    const Json help = game.say("help");
    std::map<std::string, std::set<std::string>> wordsNow;
    for (const Json& command : help.at("commands")) {
        wordsNow[command.at("name").get<std::string>()].merge(
            literalWordsOf(command.at("usage").get<std::string>()));
    }
    for (const Json& command : names.at("commands")) {
        CAPTURE(command);
        CHECK(wordsNow.contains(command.get<std::string>()));
    }
    std::istringstream usages(contentsOf(releaseFile("usages.txt")));
    for (std::string usage; std::getline(usages, usage);) {
        for (const std::string& word : literalWordsOf(usage)) {
            CAPTURE(usage, word);
            CHECK((word == "or" || wordsNow[usage.substr(0, usage.find(' '))].contains(word)));
        }
    }
}

TEST_CASE("Every field of release 1's answers still exists")
{
    // Those of `units`, `groups` and `teams` are in the saves' recorded answers too.
    const TempFolder folder;
    const std::string file = (folder.path() / "now.save").string();
    const std::vector<std::pair<std::string, std::string>> answers{
        {"spawn spearman 0 0 0 count=4", "ok ids"},
        {"group 1 2 3 4", "group"},
        {"subgroup 1 4", "group"},
        {"selection", "ids"},
        {"camera 0 0 30; units 1", "units/0/screen/base units/0/screen/top"},
        {"block 0 0 0", "material"},
        {"pick 640 360", "block adjacent"},
        {"project 0 0 0", "screen"},
        {"path 0 0 9 9", "reached length points"},
        {"status", "tick hash units searches rescues winner view pointer paused"},
        {"get game.speed", "value"},
        {"tunables", "tunables/0/name tunables/0/value tunables/0/default tunables/0/min tunables/0/max "
                     "tunables/0/unit tunables/0/scope tunables/0/help"},
        {"help", "commands/0/name commands/0/usage commands/0/help"},
        {"save " + file + "; compare " + file, "difference"},
    };
    Remote game({"--headless", "--scenario", "flat"}, {});
    for (const auto& entry : answers) {
        const Json answer = game.say(entry.first);
        std::istringstream fields(entry.second);
        for (std::string field; fields >> field;) {
            CAPTURE(entry.first, field);
            CHECK(answer.contains(Json::json_pointer("/" + field)));
        }
    }
}

TEST_CASE("The skirmish scenario of release 1 gets the island that it got then")
{
    Player player({.scenario = releaseFile("skirmish.toml"), .seed = 3});
    const World& world = player.state().world;
    std::uint32_t digest = 0;
    for (int x = -150; x < 150; x += 7) {
        for (int z = -150; z < 150; z += 7) {
            for (const int y : {1, 4, 8}) {
                digest = digest * 31 + static_cast<std::uint32_t>(world.at({x, y, z}));
            }
        }
    }
    CHECK(digest == 3879703048U);
}

} // namespace echelon::test
