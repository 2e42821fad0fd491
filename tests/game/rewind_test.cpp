#include "support/files.hpp"
#include "support/player.hpp"

namespace echelon::test {
namespace {

std::string hashOf(Player& player)
{
    return player.query("status")["hash"];
}

constexpr std::string_view twoCompanies =
    "spawn archer 0 0 0 count=6; group 1 2 3 4 5 6; spawn spearman 1 0 -60 count=6; group 7 8 9 10 11 12";

} // namespace

TEST_CASE("Going back in a skirmish gives the hash of that tick and playing on gives the same again",
          "[slow]")
{
    Player player({.scenario = "skirmish"});
    player.say("order 1 assault 0 0");
    std::map<int, std::string> hashes{{0, hashOf(player)}};
    int now = 0;
    for (const int tick : {1, 599, 600, 601, 1333, 1900}) {
        player.say(fmt::format("tick {}", tick - std::exchange(now, tick)));
        hashes[tick] = hashOf(player);
    }
    for (const auto& [tick, hash] : hashes) {
        CAPTURE(tick);
        player.say(fmt::format("rewind {}", tick));
        CHECK(player.state().tick == static_cast<std::uint32_t>(tick));
        CHECK(hashOf(player) == hash);
        player.say(fmt::format("tick {}", now - tick));
        CHECK(hashOf(player) == hashes[now]);
    }
}

TEST_CASE("After a rewind the later orders are dropped unless they are asked for again")
{
    Player player;
    player.say(
        fmt::format("{}; tick 10; order 2 attack 1; tick 20; kill 3; tick 700; order 2 move 30 30; tick 20",
                    twoCompanies));
    const std::string end = hashOf(player);
    player.say("rewind 20 again; tick 730");
    CHECK(hashOf(player) == end);

    player.say("rewind 20; tick 40");
    CHECK(player.ask("units 3").isOk);
    CHECK(player.query("groups")["groups"][1]["orders"].size() == 1);
    CHECK_FALSE(player.game().timeline().lastTick());
    CHECK(mentions(player.ask("rewind 61").error, "holds ticks 0 to 60, and not 61"));
    CHECK_FALSE(player.ask("as 0 rewind 5").isOk);
}

TEST_CASE("The same orders under a new number give another fight beside the ghosts of the old")
{
    Player player;
    player.say(fmt::format("{}; tick 10; order 2 move 0 -10; tick 10; rule spearman speed 3; tick 100",
                           twoCompanies));
    const Vec2 oldPlace = player.where(player.state().units.find(7));
    player.say("rewind 5; rule spearman speed 6");
    must(player.game().repeatOrders());
    player.say("tick 115");
    CHECK(player.query("rule spearman speed")["value"] == 6);
    CHECK(player.where(player.state().units.find(7)).z > oldPlace.z + 8_fx);
    CHECK(std::ranges::any_of(player.controls().scene().ghosts, [&](const GhostFigure& ghost) {
        return ghost.position.x == oldPlace.x.toFloat() && ghost.position.z == oldPlace.z.toFloat();
    }));
    player.say("tick 1");
    CHECK(player.controls().scene().ghosts.empty());
}

TEST_CASE("A walk on foot and a change to another number are repeated too")
{
    Player player;
    player.say(
        "spawn spearman 0 0 0; tick 10; possess 1; press w; wait 1000; release w; wait 100; possess none");
    player.say("rule cavalry speed 9; tick 20");
    const std::string end = hashOf(player);
    const std::uint32_t now = player.state().tick;
    REQUIRE(player.where(player.state().units.find(1)).z < -2_fx);
    player.say(fmt::format("rewind 5 again; tick {}", now - 5));
    CHECK(hashOf(player) == end);
    player.say(fmt::format("rewind 5 again; rule archer speed 5; tick {}", now - 5));
    CHECK(player.query("rule cavalry speed")["value"] == 9);
}

TEST_CASE("The opponent can be rewound after he has seen men as strong as the rules allow")
{
    Player player({.scenario = "skirmish"});
    player.say("rule archer health 1000000; rule archer weapon.damage 100000; rule archer weapon.reload 0.1");
    player.say("spawn archer 0 92 -48 count=20; tick 600");
    const std::string then = hashOf(player);
    player.say("rewind 600");
    CHECK(hashOf(player) == then);
}

TEST_CASE("The recording of a match that was rewound and retuned is the match as it came to be")
{
    const TempFolder folder;
    Player player({.scenario = "flat"}, folder.path());
    player.say(fmt::format(
        "{}; tick 650; kill 1; tick 650; rewind 630; rule archer weapon.range 70; tick 30; kill 2",
        twoCompanies));
    player.say("rewind 640; tick 5; rule archer health 5; reload; order 2 attack 3; tick 700");
    const std::string hash = hashOf(player);
    const std::filesystem::path recording = player.game().recording();
    must(player.game().close());
    const nlohmann::json verdict = nlohmann::json::parse(verifyReplayFile(recording, Workers()).json);
    CHECK(verdict["ok"] == true);
    CHECK(verdict["hash"] == hash);
    CHECK(player.game().library().list(FileKind::Replay).size() == 1);
    player.say("replay " + recording.string());
    CHECK(mentions(player.ask("rewind 0").error, "only be watched"));
}

TEST_CASE("A loaded match goes back as far as its loading")
{
    const TempFolder folder;
    Player player;
    player.say(fmt::format("{0}; order 2 attack 1; tick 33; save {1}; tick 9; load {1}", twoCompanies,
                           (folder.path() / "a.save").string()));
    const std::string loaded = hashOf(player);
    player.say("rewind 33; tick 50; rewind 33");
    CHECK(hashOf(player) == loaded);
    CHECK(mentions(player.ask("rewind 32").error, "holds ticks 33 to 33"));
}

TEST_CASE("The timeline keeps within its room by forgetting the oldest ticks")
{
    constexpr std::size_t room = 30'000;
    Player player;
    BackgroundWriter writer;
    Timeline timeline(writer, room);
    player.say(twoCompanies);
    player.session().setTimeline(&timeline);
    for (int halfMinute = 0; halfMinute < 20; ++halfMinute) {
        player.say(fmt::format("order 1 move {} 60; tick 600", halfMinute));
        writer.finish();
        CHECK(timeline.bytes() <= room);
    }
    CHECK(timeline.firstTick() > 0U);
    CHECK(timeline.firstTick() < player.state().tick);
}

} // namespace echelon::test
