#include "support/war.hpp"

namespace echelon::test {

TEST_CASE("A player orders only what he controls and does nothing that is the referee's")
{
    War war(false);
    war.say("spawn spearman 0 0 0 count=4; spawn spearman 1 60 0 count=4; group 3 4 5 6; group 7 8 9 10");
    const std::uint64_t hash = war.session().simulation().hash();
    for (const char* line : {"spawn spearman 0 0 0",
                             "kill 3",
                             "fill 0 0 0 1 1 1 stone",
                             "order 2 move 9 9",
                             "group 3 7",
                             "attach 1 2",
                             "attach 2 1",
                             "disband 2",
                             "possess 7",
                             "rename 2 Mine",
                             "grant 2 1",
                             "seat 0",
                             "ally 0 1",
                             "set game.speed 2",
                             "scenario flat",
                             "save x",
                             "press f3",
                             "click Menu",
                             "screenshot x",
                             "as 1 order 2 hold"}) {
        CAPTURE(line);
        CHECK_FALSE(war.ask(fmt::format("as 0 {}", line)).isOk);
    }
    CHECK(war.session().simulation().hash() == hash);
    war.say("as 0 order 1 move 9 9; as 1 order 2 move 70 9; order 2 hold");
    CHECK(mentions(war.refusalOf("as 1 camera 0 0 50"), "for the player at the keyboard"));
    CHECK(mentions(war.refusalOf("as 9 units"), "PLAYER must be a whole number from 0 to 7"));
    CHECK(mentions(war.refusalOf("as 0"), "COMMAND is missing"));
}

TEST_CASE("A granted group and all under it obey only their new player until they are taken back")
{
    War war;
    war.say("spawn spearman 0 0 0 count=8; group 3 4 5 6 7 8 9 10; subgroup 1 9 10");
    CHECK(war.answerTo("seat 0")["player"] == 8);
    CHECK_FALSE(war.ask("as 8 order 1 hold").isOk);
    CHECK_FALSE(war.ask("as 0 grant 1 1").isOk);
    war.tap("f2");
    REQUIRE(war.controls().selecting().soldiers().size() == 8);

    war.say("as 0 grant 1 8; as 8 order 1 hold; as 8 order 2 move 20 0");
    CHECK(war.controls().selecting().soldiers().empty());
    CHECK(war.answerTo("groups")["groups"][1]["controller"] == 8);
    CHECK(mentions(war.refusalOf("as 0 order 2 hold"), "another player's command"));

    war.say(fmt::format("save {0}; load {0}", war.fileNamed("granted.save").string()));
    CHECK_FALSE(war.ask("as 0 order 1 hold").isOk);
    war.say("as 0 grant 1 none; as 0 order 2 hold");
    CHECK(war.answerTo("groups")["groups"][0]["controller"].is_null());
    CHECK_FALSE(war.ask("as 8 order 1 hold").isOk);
}

TEST_CASE("A further player cannot grant himself another's group by granting its parent")
{
    War war;
    war.say(
        "spawn spearman 0 0 0 count=4; group 3 4 5 6; subgroup 1 5 6; seat 0; seat 0; grant 1 8; grant 2 9");
    CHECK(mentions(war.refusalOf("as 8 grant 1 8"), "another player's command"));
    war.say("as 9 grant 2 8; as 8 grant 1 9");
}

TEST_CASE("Each player has a possessed unit of his own")
{
    War war;
    war.say("spawn spearman 0 0 0; spawn spearman 1 80 0; as 1 possess 4; wait 10");
    CHECK(war.controls().viewMode() == ViewMode::Overhead);
    war.say("as 0 possess 3; as 1 possess none; tick 2");
    CHECK(war.controls().viewMode() == ViewMode::Walk);
    CHECK(war.state().avatars.size() == 1);
}

TEST_CASE("Allies share sight and victory and do not fight")
{
    War war;
    war.say("spawn spearman 0 0 0 count=9; spawn spearman 2 4 0 count=9; spawn spearman 2 90 60");
    CHECK_FALSE(war.ask("as 0 units 21").isOk);
    war.say("ally 0 2; as 0 units 21; tick 200");
    CHECK(war.state().units.size() == 21);
    CHECK(war.answerTo("players")["players"][2]["alliance"] == 0);
    war.say("kill 2; tick 2");
    CHECK(war.answerTo("status")["winners"] == nlohmann::json{0, 2});
    CHECK(war.refusalOf("ally 0 1") == "the match is over");
}

TEST_CASE("When both keeps fall in one tick the match is a draw")
{
    War war;
    war.say("tick 3; kill 1 2; tick 1");
    CHECK(war.answerTo("status")["draw"] == true);
    CHECK(war.answerTo("status")["winner"].is_null());
    CHECK(war.client().isOver());
}

TEST_CASE("A spectator's mouse and keys command nobody")
{
    Player player({.scenario = "flat", .isSpectated = true});
    const Men men = player.spawn(0, 0, 4);
    player.say("pause on; camera 0 0 40");
    player.box(player.boxRound(men));
    REQUIRE(player.hasSelected(men));
    player.rightClick(player.groundAt(10, 5));
    CHECK(player.controls().intent() == Intent::None);
    CHECK(player.lastNotice() == "A spectator commands nobody");
    player.tap("g");
    player.tap("v");
    CHECK(player.state().groups.all().empty());
    CHECK(player.state().avatars.empty());
}

TEST_CASE("The person can play any team of a skirmish of four")
{
    const bool hasAllies = GENERATE(false, true);
    Player player;
    player.say(fmt::format("scenario {} team=3; tick 1", hasAllies ? "skirmish-2v2" : "skirmish-ffa"));
    const auto players = nlohmann::json::parse(player.ask("players").json)["players"];
    REQUIRE(players.size() == 4);
    for (int id = 0; id < 4; ++id) {
        CHECK(players[id]["kind"] == (id == 3 ? "human" : "ai"));
        CHECK(players[id]["alliance"] == (hasAllies ? id % 2 : id));
    }
    CHECK(player.state().flags.size() == 9);
    CHECK(player.client().look().sees(toFixed(player.controls().camera().focus()).flat()));
    player.tap("f2");
    const Men army = player.controls().selecting().soldiers();
    REQUIRE(army.size() > 100);
    CHECK(std::ranges::all_of(
        army, [&](UnitHandle man) { return player.state().units.profile(man).team == Team{3}; }));

    for (UnitIndex unit = 0; unit < player.state().units.size(); ++unit) {
        if (player.state().typeOf(unit).isKeep && player.state().units.profiles[unit].team == Team{3}) {
            must(player.session().apply(Kill{{player.state().units.handleAt(unit)}}));
        }
    }
    player.say("tick 1");
    CHECK(player.client().isOver() == !hasAllies);
    CHECK_FALSE(player.state().isOver());
    CHECK(mentions(player.ask("scenario skirmish team=2").error, "team 2 has no part in Skirmish"));
}

TEST_CASE("A side that has lost while others fight on has still lost when a save is loaded")
{
    War war;
    war.say("spawn keep 2 0 0");
    must(war.session().apply(Declare{war.state().terms}));
    war.say(fmt::format("kill 1; tick 1; save {0}; load {0}", war.fileNamed("beaten.save").string()));
    CHECK_FALSE(war.state().isOver());
    CHECK(war.client().look().hasLost());
}

TEST_CASE("A submission is answered once its delay has passed and stops at the first refusal")
{
    War war;
    const GroupHandle group = war.group(war.spawn(0, 0, 4));
    war.session().setCommandDelay(4);
    std::vector<bool> answers;
    war.client().submit(
        Submission{{Rename{group, "First"}, Kill{}, Rename{group, "Second"}},
                   [&](const Result<Outcome>& outcome) { answers.push_back(static_cast<bool>(outcome)); }});
    for (int tick = 0; tick < 4; ++tick) {
        CHECK(answers.empty());
        war.game().tick();
    }
    CHECK(answers == std::vector{false});
    CHECK(war.state().groups[group].name == "First");

    war.client().submit(Disband{group}, [&](const Result<Outcome>&) { answers.push_back(true); });
    war.game().watchAs(std::nullopt);
    war.say("tick 4");
    CHECK_FALSE(war.state().groups.contains(group));
    CHECK(answers.size() == 1);
}

} // namespace echelon::test
