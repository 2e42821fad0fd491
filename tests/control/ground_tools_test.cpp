#include "support/player.hpp"

#include "echelon/base/snapshot.hpp"

namespace echelon::test {

TEST_CASE("A tunnel is dug through a ridge and a group marches through it")
{
    Player player;
    player.say("fill -128 0 -10 127 7 -1 stone; camera 0 0 50 pitch=60");
    const Men sappers = player.spawn(0, 10, 9, "sapper");
    const Men soldiers = player.spawn(15, 10, 30);
    CHECK(mentions(player.ask("path 0 10 0 -30").json, R"("reached":false)"));

    player.box(player.boxRound(sappers));
    player.tap("y");
    player.moveTo(player.groundAt(0.5, 1.5));
    player.say("press mouse-left");
    player.moveTo(player.screenOf({0.5, 8, -9.5}));
    player.frame();
    CHECK(must(player.controls().works().preview()).changes.size() == 10 * 3 * 3);
    player.say("release mouse-left; wait 10");
    for (int second = 0; player.lastNotice() != "The sappers have finished"; ++second) {
        REQUIRE(second < 90);
        player.say("tick 20");
    }

    player.box(player.boxRound(soldiers));
    player.say("camera 0 -30 50");
    player.rightClick(player.groundAt(0, -30));
    player.say("tick 700");
    for (const UnitHandle man : soldiers) {
        CHECK(distance(player.where(man), at(0, -30)) < 6);
    }
}

TEST_CASE("Sappers bridge a channel and a group marches over it")
{
    Player player;
    player.say("fill -128 -5 -14 127 -1 -1 water; camera 0 -5 50 pitch=60");
    const Men men = joined(player.spawn(0, 10, 6, "sapper"), player.spawn(10, 10, 40));
    player.group(men);
    player.tap("f2");
    player.tap("k");
    player.click(player.groundAt(0.5, 0.5));
    player.click(player.groundAt(GENERATE(0.5, 9.5), -15.5));
    player.rightClick(player.groundAt(0, -30), "shift");
    player.say("tick 2000");
    for (const UnitHandle man : men) {
        CHECK(distance(player.where(man), at(0, -30)) < 7);
    }
    CHECK(player.state().world.at({0, -1, -1}) == Material::Planks);
}

TEST_CASE("The cutaway lets a unit in a tunnel be clicked and ordered and a box takes him without it")
{
    Player player;
    player.say("fill -20 0 -20 20 9 20 stone; fill -15 0 -2 15 2 2 air; spawn spearman 0 0 0 y=0; spawn "
               "archer 0 0 0; "
               "camera 0 0 50 pitch=80");
    const UnitHandle miner = player.state().units.find(1);
    player.click(player.waistOf(miner));
    CHECK_FALSE(player.controls().selecting().selection().contains(miner));
    player.box(player.boxRound({miner}));
    CHECK(player.controls().selecting().selection().contains(miner));

    player.say("cutaway 2; wait 10");
    CHECK(player.controls().scene().objectsOnScreen.size() == 1);
    player.click(player.waistOf(miner));
    CHECK(player.hasSelected({miner}));
    player.rightClick(player.groundAt(10.5, 0.5));
    player.say("tick 100");
    CHECK(blockAt(player.state().units.position(miner)) == BlockPos{10, 0, 0});
}

TEST_CASE("Each stroke of the editor can be undone and redone")
{
    Player player;
    player.say("camera 0 0 40");
    player.tap("f4");
    const auto now = [&] {
        return std::pair(hashState(reading(player.state().world)), player.state().units.size());
    };
    std::vector history{now()};
    for (const auto tool : {Brush::Tool::Units, Brush::Tool::Raise, Brush::Tool::Place, Brush::Tool::Remove,
                            Brush::Tool::Lower}) {
        player.controls().editor().brush() = {.tool = tool, .radius = 2, .count = 3};
        player.queueDrag(player.groundAt(0, 0), player.groundAt(9, 0));
        player.frame();
        CHECK(now() != history.back());
        history.push_back(now());
        must(validate(player.state()));
    }
    for (std::size_t step = history.size() - 1; step-- > 0;) {
        player.tap("ctrl+z");
        CHECK(now() == history[step]);
    }
    for (std::size_t step = 1; step < history.size(); ++step) {
        player.tap("ctrl+y");
        CHECK(now() == history[step]);
    }
    player.tap("ctrl+y");
    CHECK(mentions(player.lastNotice(), "nothing to redo"));
}

TEST_CASE("Raising the ground keeps its turf and lifts whoever stands on it")
{
    Player player;
    const UnitHandle man = player.spawn(0.5, 0.5).front();
    player.tap("f4");
    player.controls().editor().brush() = {.tool = Brush::Tool::Raise, .radius = 3};
    player.click(player.groundAt(1.5, 0.5));
    CHECK(player.state().world.at({0, 0, 0}) == Material::Grass);
    CHECK(player.state().world.at({0, -1, 0}) == Material::Dirt);
    CHECK(player.state().units.position(man) == footOf({0, 1, 0}));
}

TEST_CASE("Only a sandbox has the editor and flight")
{
    Player player({.scenario = "skirmish"});
    player.tap("f4");
    player.tap("v");
    CHECK_FALSE(player.controls().editor().isOpen());
    CHECK(player.controls().viewMode() == ViewMode::Overhead);
}

} // namespace echelon::test
