#include "support/files.hpp"
#include "support/player.hpp"

namespace echelon::test {

TEST_CASE("Every action has a default key and none conflicts")
{
    const KeyBindings keys = must(KeyBindings::load(sourceFolder() / "assets" / "keys.toml"));
    for (const Action action : allActions()) {
        CAPTURE(infoOf(action).name);
        CHECK_FALSE(keys.chordsOf(action).empty());
    }
    CHECK(keys.conflicts().empty());
}

TEST_CASE("Keys are rebound in the settings file and conflicts are reported")
{
    const TempFolder folder;
    folder.write("settings.toml",
                 "[keys]\r\ngroup = ' Ctrl + K '\r\nexact = 'w'\r\nhold = 's'\r\nrecall = 'ctrl+4'\r\n");
    Player player({.scenario = "flat"}, folder.path());
    const std::vector<std::string> warnings = player.game().takeWarnings();
    REQUIRE(warnings.size() == 2);
    CHECK(mentions(warnings[0], "settings.toml: s is bound to both 'stop' and 'hold'"));
    CHECK(mentions(warnings[1], "ctrl+4 is bound to both 'recall' and 'control-group-4'"));

    const Men men = player.spawn(0, 0, 4);
    player.box(player.boxRound(men));
    player.tap("g");
    CHECK(player.state().groups.all().empty());
    player.tap("ctrl+k");
    CHECK(player.state().groups.all().size() == 1);
    player.click(player.waistOf(men[3]), "w");
    CHECK(player.hasSelected({men[3]}));
}

TEST_CASE("A key that an older settings file has put to use is not taken by a newer action")
{
    const TempFolder folder;
    folder.write("settings.toml", "[keys]\nhold = 'd'\n");
    Player player({.scenario = "flat"}, folder.path());
    CHECK(player.game().takeWarnings().empty());
    CHECK(player.game().settings().keys.chordsOf(Action::Defend).empty());
    CHECK_FALSE(player.game().settings().keys.chordsOf(Action::Assault).empty());
}

TEST_CASE("What the player chose is there at the next start and what a flag set is not")
{
    const TempFolder folder;
    Player first({.scenario = "flat"}, folder.path());
    KeyBindings keys = first.game().settings().keys;
    keys.bind(Action::Stop, {must(Chord::parse("alt+f5")), must(Chord::parse("grave"))});
    keys.bind(Action::Hold, {});
    first.say("set camera.pan-speed 2.35; set camera.edge-scroll off; set select.exact on");
    first.game().remember("camera.pan-speed");
    first.game().remember("camera.edge-scroll");
    first.game().setKeys(keys);

    const Player second({.scenario = "flat"}, folder.path());
    CHECK((second.game().settings().keys == keys));
    CHECK(second.game().settings().tunables.panSpeed == 2.35F);
    CHECK_FALSE(second.game().settings().tunables.edgeScroll);
    CHECK_FALSE(second.game().settings().tunables.selectsExactly);
}

TEST_CASE("A damaged settings file is reported and set aside")
{
    const std::string damaged = GENERATE("[keys]\nstop = 'ctrl+'\n", "[keys]\nstpo = 'x'\n",
                                         "[tunables]\ncamera.pan-speed = 99\n", "\n[keys\n");
    const TempFolder folder;
    const auto file = folder.write("settings.toml", damaged);
    Player player({.scenario = "flat"}, folder.path());
    CHECK(mentions(player.game().takeWarnings().at(0), "settings.toml:2"));
    player.game().setKeys({});
    CHECK(mentions(contentsOf(file), "[keys]"));
    folder.write("settings.toml", "again");
    const Player later({.scenario = "flat"}, folder.path());
    CHECK(contentsOf(folder.path() / "settings-damaged-1.toml") == damaged);
    CHECK(contentsOf(folder.path() / "settings-damaged-2.toml") == "again");
}

TEST_CASE("Every tunable survives both ends of its range")
{
    Player player;
    const Men men = player.spawn(0, 0, 30);
    player.say("fill -9 0 -12 9 2 -12 stone");
    for (const TunableEntry& entry : player.game().tunables()) {
        for (const double value : {entry.info->low, entry.info->high, entry.info->initial}) {
            CAPTURE(entry.info->name, value);
            must(player.game().setTunable(entry.info->name, value));
            CHECK(must(player.game().tunable(entry.info->name)).value == value);
            must(player.session().apply(
                OrderUnits{men, Order::to(OrderKind::Move, {at(0, value == entry.info->low ? -25 : 5)})}));
            player.say("press left; wheel 1; wait 200; release left; camera 0 0 50");
            must(validate(player.state()));
        }
        CHECK_FALSE(player.game().setTunable(entry.info->name, entry.info->high + 1));
    }
}

} // namespace echelon::test
