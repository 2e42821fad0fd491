// What the console tells a tuner and a bot.
#include "support/player.hpp"

#include <set>

namespace echelon::test {

TEST_CASE("Inspecting says why a man stands or marches or fights")
{
    Player player;
    const auto why = [&](int id) -> std::string {
        return player.query(fmt::format("inspect {}", id))["why"];
    };
    player.say("spawn spearman 0 0 0 count=16");
    CHECK(why(1) == "He is standing, because he has no orders.");
    CHECK(player.query("inspect 1")["slot"].is_null());
    player.say("ally 2 3; spawn sapper 2 60 0; spawn sapper 3 62 0; spawn archer 1 60 20");
    CHECK(why(17) == why(1));
    CHECK(mentions(why(19), "in a sandbox only an order or a blow starts a fight"));
    player.say("group 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16; order 1 move 0 -40");
    CHECK(mentions(why(1), "waits for his turn to find a route"));
    player.say("tick 40");
    CHECK(why(1) == "He is marching, because his group has been ordered to move to (0, -40).");
    const nlohmann::json marching = player.query("inspect 1");
    CHECK(marching["state"] == "marching");
    CHECK(marching["route"].back()[2].get<double>() < -35);
    CHECK(std::abs(marching["slot"][2].get<double>() -
                   player.where(player.state().units.find(1)).z.toDouble()) < 2);

    player.say("tick 300; order 1 hold; spawn spearman 1 0 -55 count=4; group 20 21 22 23; order 2 attack 1; "
               "tick 120");
    int striking = 0;
    for (int id = 1; id <= 16; ++id) {
        if (const nlohmann::json man = player.query(fmt::format("inspect {}", id));
            man["state"] == "striking") {
            CHECK(mentions(why(id), "He is striking spearman " + man["target"].dump()));
            ++striking;
        }
    }
    CHECK(striking > 0);
    CHECK(mentions(player.ask("inspect 99").error, "99"));
}

TEST_CASE("Those at work say what they are doing")
{
    Player player;
    const auto why = [&](int id) -> std::string {
        return player.query(fmt::format("inspect {}", id))["why"];
    };
    player.say(
        "spawn tower 0 0 0; spawn spearman 1 10 0; spawn catapult 0 20 20; group 3; order 1 bombard 50 20");
    player.say("spawn sapper 0 -20 0 count=2; group 4 5; order 2 erect tower -25 0");
    player.say("spawn sapper 0 -20 40; group 6; work 3 wall -22 0 42 0 0 42; tick 120");
    CHECK(mentions(why(1), "in a sandbox"));
    CHECK(why(3) == "He is loading and shooting, because his group has been ordered to bombard (50, 20).");
    CHECK(mentions(why(4), "He is building, because his group has been ordered to erect a tower"));
    CHECK(mentions(why(6), "a block, because"));
}

TEST_CASE("A man who is left behind says so")
{
    Player player;
    player.say("fill 8 0 -2 12 3 2 crag; fill 9 0 -1 11 3 1 air; spawn spearman 0 0 0 count=3; spawn "
               "spearman 0 10.5 0.5");
    player.say("group 1 2 3 4; order 1 move -30 0; tick 400");
    CHECK(mentions(player.query("inspect 4")["why"].get<std::string>(), "there is no way from here"));
}

TEST_CASE("Everyone in a whole skirmish can be inspected and the fog keeps an enemy's mind", "[slow]")
{
    Player player({.scenario = "skirmish"});
    const nlohmann::json theirKeep = player.query("units 2")["units"][0]["pos"];
    player.say(fmt::format("order 1 assault {} {}", theirKeep[0].dump(), theirKeep[2].dump()));
    CHECK_FALSE(player.ask("as 0 inspect 2").isOk);
    std::set<std::string> states;
    int enemies = 0;
    int choices = 0;
    for (int look = 0; look < 40; ++look) {
        const nlohmann::json seen = player.query("as 0 step 60");
        for (const nlohmann::json& unit : seen["units"]) {
            const nlohmann::json man = player.query("as 0 inspect " + unit["id"].dump());
            const std::string why = man["why"];
            REQUIRE((why.ends_with('.') && std::isupper(why.front()) != 0));
            states.insert(man["state"].get<std::string>());
            choices += static_cast<int>(man["choices"].size());
            if (unit["team"] != 0) {
                ++enemies;
                REQUIRE((man["target"].is_null() && man["slot"].is_null() && man["fear"].is_null() &&
                         man["route"].empty() && man["plan"].is_null()));
                REQUIRE(mentions(why, "the fog hides"));
            }
        }
    }
    CHECK(states.size() >= 6);
    CHECK(enemies > 0);
    CHECK(choices > 0);
}

TEST_CASE("A step answers as the separate queries do and with what happened meanwhile")
{
    Player player({.scenario = "skirmish"});
    player.say("spawn archer 0 0 0 count=9; spawn spearman 1 0 9");
    const std::string as = GENERATE("", "as 0 ", "as 1 ");
    const nlohmann::json seen = player.query(as + "step 200");
    CHECK(seen["tick"] == 200);
    CHECK(seen["winner"].is_null());
    for (const char* part : {"units", "groups", "teams"}) {
        CHECK(seen[part] == player.query(as + part)[part]);
    }
    CHECK(seen["teams"].size() == (as.empty() ? 2U : 1U));
    const auto countOf = [&](const char* kind, int team) {
        return std::ranges::count_if(seen["events"], [&](const nlohmann::json& event) {
            return event["kind"] == kind && event["team"] == team;
        });
    };
    CHECK(countOf("slain", 1) == 1);
    CHECK(player.query(as + "step 0")["events"].empty());
}

TEST_CASE("A step tells a player nothing of a fight that he cannot see")
{
    Player player({.scenario = "skirmish"});
    player.say("spawn archer 2 0 0 count=9; spawn spearman 1 0 9");
    const nlohmann::json seen = player.query("as 0 step 200");
    CHECK_FALSE(player.ask("units 302").isOk);
    CHECK(
        std::ranges::all_of(seen["events"], [](const nlohmann::json& event) { return event["team"] == 0; }));
    CHECK(std::ranges::all_of(seen["units"], [](const nlohmann::json& unit) { return unit["team"] == 0; }));
}

} // namespace echelon::test
