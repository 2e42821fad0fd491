#include "support/files.hpp"
#include "support/player.hpp"

namespace echelon::test {
namespace {

void stageSetFights(Player& player)
{
    // Through a ford and up a step, at a line that holds there under a veteran.
    player.say("fill -36 -1 0 -20 -1 3 water; fill -36 0 -14 -20 0 -5 stone; fill -36 1 -14 -20 1 -7 stone");
    const Men holders = must(player.session().apply(Spawn{must(player.state().rules.findType("spearman")),
                                                          Team{1},
                                                          {at(-28, -9)},
                                                          16,
                                                          0,
                                                          Angle::fromDegrees(180)}))
                            .units;
    const Men veteran = must(player.session().apply(Spawn{
                                 must(player.state().rules.findType("spearman")), {}, {at(-28, 20)}, 1, 4}))
                            .units;
    player.say(fmt::format("order {} hold", player.state().groups.idOf(player.group(holders))));
    player.say(fmt::format("order {} attack-move -28 -20", player.state().groups.idOf(player.group(
                                                               joined(veteran, player.spawn(-28, 16, 15))))));

    // A few men at the back of a line, which has to face about.
    const Serial line = player.state().groups.idOf(player.group(player.spawn(-22, -56, 16, "spearman", 1)));
    player.say(fmt::format("formation {0} line; order {0} hold; spawn spearman 0 -22 -50 count=2", line));

    // Deep ranks of veterans, on the flank of a thin line.
    player.say(fmt::format("formation {} line",
                           player.state().groups.idOf(player.group(player.spawn(20, 4, 12, "spearman", 1)))));
    const Men deep = must(player.session().apply(Spawn{must(player.state().rules.findType("spearman")),
                                                       {},
                                                       {at(34, 4)},
                                                       64,
                                                       3,
                                                       Angle::fromDegrees(270)}))
                         .units;
    player.say(fmt::format("order {} attack-move 5 4", player.state().groups.idOf(player.group(deep))));
}

/// Marching, a pass, work, walking, recruiting and fights. Returns a hash of how they go.
std::uint64_t outcomeWith(const std::string& setting)
{
    const TempFolder folder;
    Player player(
        {.scenario =
             folder
                 .write("all.toml", "[terrain]\nsize = 128\n[battle]\ncosts = true\nsupply = 900\nstone = 99")
                 .string()});
    must(player.session().apply(Spawn{must(player.state().rules.findType("barracks")), {}, {at(50, 50)}}));
    must(player.session().apply(Declare{player.state().terms, {{38_fx, 0_fx, 38_fx}}, 900, 99}));
    player.say(setting + "; fill -64 0 40 -41 2 41 stone; fill -39 0 40 -34 2 41 stone; fill -22 0 40 -10 2 "
                         "41 stone; fill 20 0 -30 30 4 -20 stone");
    const auto roster = [&](double x, double z, int count, const char* type, int team) {
        return player.state().groups.idOf(player.group(player.spawn(x, z, count, type, team)));
    };
    const Serial marchers = roster(-40, 54, 30, "spearman", 0);
    player.say(
        fmt::format("subgroup {0} 2 3 4 5; order {0} move -40 24; order {0} move -55 10 queue", marchers));
    player.say(fmt::format("formation {0} column; order {0} move 0 20", roster(0, 30, 12, "archer", 0)));
    // Three for one gap, with another beside it.
    for (const double x : {-58.0, -52.0, -46.0}) {
        player.say(fmt::format("order {} move {} 26", roster(x, 60, 20, "archer", 0), x));
    }
    const Men slow = player.spawn(-10, 58, 2, "catapult");
    const Men fast = player.spawn(30, 58, 4, "cavalry");
    player.group(slow);
    player.group(fast);
    must(player.session().apply(OrderUnits{joined(slow, fast), Order::to(OrderKind::Move, {at(10, 30)})}));
    player.say(fmt::format("order {} dig 46 -2 20 50 -1 22", roster(44, 26, 3, "sapper", 0)));
    player.say(fmt::format("order {} build 46 0 10 50 2 11", roster(44, 14, 3, "sapper", 0)));
    player.say(fmt::format("order {} attack-move 0 -50", roster(0, -14, 30, "spearman", 0)));
    player.say(fmt::format("order {} attack-move 0 0", roster(0, -40, 30, "spearman", 1)));
    player.say(fmt::format("order {} attack-move 20 -27", roster(-30, -27, 9, "cavalry", 0)));
    player.say(fmt::format("order {} attack-move 0 0", roster(0, -58, 9, "cavalry", 0)));
    player.spawn(25, -28, 9, "archer", 1);
    // An archer whose only mark is in range because he stands high.
    player.say("fill 58 0 -4 63 7 2 stone; spawn archer 0 58.5 -3.5; spawn barracks 1 58 -38");
    player.say("spawn keep 0 -58 -12");
    stageSetFights(player);
    const Men doomed = player.spawn(-50, -50, 3);
    player.group(joined(doomed, player.spawn(-50, -42, 2, "sapper")));
    player.spawn(-50, -53, 12, "cavalry", 1);
    player.ask("recruit 1 archer");
    player.spawn(38, 38, 8);

    const Men walker = player.spawn(45.5, -50.5, 1, "sapper");
    must(player.session().apply(Possess{walker.front()}));
    std::ignore = player.session().apply(EditBlock{{45, -1, -59}, {0, 1, 0}});
    player.say("look 180 0; press w; press shift; press space; wait 10");
    std::uint64_t sum = 0;
    for (int look = 0; look < 100; ++look) {
        player.say("tick 5");
        sum = sum * 31 + quickHashOf(player.state());
    }
    return sum;
}

/// Archers on a wall, a mine, a fall of masonry, training, and two flags of three.
std::uint64_t siegeOutcomeWith(const std::string& setting)
{
    const TempFolder folder;
    Player player({.scenario = folder
                                   .write("siege.toml", R"(
        terrain = { size = 128 }
        battle = { costs = true, victory = true, supply = 900 }
        tunables = { "victory.flag-time" = 4, "victory.majority-time" = 20 }
        work = [{ kind = "rampart", team = 1, from = [-20, 0], to = [20, 0] }]
        force = [{ type = "keep", at = [55, 55] }, { type = "keep", team = 1, at = [0, -55] }]
    )")
                                   .string()});
    must(player.session().apply(Declare{
        player.state().terms, {footOf({-50, 0, 50}), footOf({-50, 0, 25}), footOf({50, 0, -50})}, 900}));
    player.say(setting + "; spawn spearman 0 -50 50 count=8; spawn spearman 0 -50 25 count=8");
    player.say("spawn archer 1 0 -1 y=4 count=2; spawn archer 0 0 18 count=2");
    const Serial crew = player.state().groups.idOf(player.group(player.spawn(40, -5, 8, "sapper")));
    player.say(fmt::format("fill 30 0 -12 50 5 -8 stone; order {0} dig 39 0 -12 41 1 -8", crew));
    player.ask(fmt::format("train {}", crew));
    player.say("spawn barracks 1 40 -24; fill -50 0 -30 -50 4 -30 brick; fill -52 5 -32 -48 5 -28 brick");
    player.say("spawn sapper 1 -48 -30 y=0; fill -50 0 -30 -50 0 -30 air");
    std::uint64_t sum = 0;
    for (int look = 0; look < 300; ++look) {
        player.say("tick 2");
        sum = sum * 31 + quickHashOf(player.state()) + (player.state().winner ? 1 : 0) +
              (player.state().sideOf(Team{1}).sounding ? 2 : 0);
    }
    return sum;
}

} // namespace

TEST_CASE("Every tunable of the match changes what happens", "[slow]")
{
    const std::uint64_t usual = outcomeWith("status");
    const std::uint64_t usualSiege = siegeOutcomeWith("status");
    for (const auto& tunable : SimTunables::tunables()) {
        const TunableInfo& info = tunable.info();
        const auto changesIt = [&](double value) {
            const std::string setting = fmt::format("set {} {}", info.name, value);
            return siegeOutcomeWith(setting) != usualSiege || outcomeWith(setting) != usual;
        };
        CAPTURE(info.name);
        CHECK((changesIt(info.low) || changesIt(info.high)));
    }
}

TEST_CASE("A preset brings back every tunable and a wrong one changes none")
{
    const TempFolder folder;
    const std::string file = (folder.path() / "mine.toml").string();
    Player player;
    const std::string defaults = player.ask("tunables").json;
    player.say("preset save " + file + ".plain");
    const std::vector<TunableEntry> entries(player.game().tunables().begin(), player.game().tunables().end());
    for (const TunableEntry& entry : entries) {
        must(player.game().setTunable(entry.info->name,
                                      entry.value == entry.info->high ? entry.info->low : entry.info->high));
    }
    player.say("preset save " + file);

    Player other;
    CHECK(
        mentions(other
                     .ask("preset load " +
                          folder.write("bad.toml", "[tunables]\nmarch.hurry = 1.1\nmarch.huryy = 1").string())
                     .error,
                 "bad.toml:3"));
    CHECK(other.ask("tunables").json == defaults);
    other.say("preset load " + file);
    CHECK(other.ask("tunables").json == player.ask("tunables").json);
    other.say("preset load " + file + ".plain");
    CHECK(other.ask("tunables").json == defaults);
}

TEST_CASE("A preset's name is refused if it could not be a file's on every system")
{
    const TempFolder folder;
    const Library library(folder.path());
    for (const char* name : {"nul", "CON", "aux ", "Com1", "lpt9", "a/b", "a\\b", "c:", "..", "what?"}) {
        CAPTURE(name);
        CHECK_FALSE(library.preparePreset(name));
    }
    for (const std::string name : {"null", "conquest", "comb", "à l'assaut"}) {
        CHECK(must(library.preparePreset(name)) == library.presetFolder() / (name + ".toml"));
    }
}

} // namespace echelon::test
