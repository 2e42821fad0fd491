#include "support/files.hpp"
#include "support/player.hpp"

#include "echelon/game/descriptions.hpp"

namespace echelon::test {
namespace {

/// A plain under fog, with costs.
struct Foggy {
    TempFolder folder;
    Player player{{.scenario = folder
                                   .write("fog.toml", "battle = { fog = true, costs = true, supply = 500 }\n"
                                                      "force = [{ type = 'barracks', at = [-30, 30] }]")
                                   .string()}};
};

} // namespace

TEST_CASE("An enemy who passes into fog is deselected and leaves no trace")
{
    Foggy foggy;
    Player& player = foggy.player;
    player.say("camera 0 -20 120");
    player.spawn(0, 0);
    const Men enemy = player.spawn(0, -25, 1, "spearman", 1);
    player.click(player.waistOf(enemy[0]));
    REQUIRE(player.hasSelected(enemy));

    must(player.session().apply(OrderGroup{player.group(enemy), Order::to(OrderKind::Move, {at(0, -60)})}));
    player.say("tick 300");
    CHECK(player.hasSelected({}));
    CHECK(mentions(player.ask("units 3").json, R"("screen":null)"));
    CHECK(player.client().look().groups.all().empty());
    player.moveTo(player.waistOf(enemy[0]));
    player.frame();
    CHECK(player.controls().selecting().highlight().isEmpty());
    player.click(player.waistOf(enemy[0]));
    CHECK(player.hasSelected({}));
    player.tap("f2");
    player.rightClick(player.waistOf(enemy[0]));
    CHECK(player.state().groups.all().back().orders.front().kind == OrderKind::Move);
}

TEST_CASE("A player boxes and detaches and garrisons and reinforces and retreats and leads on foot")
{
    Foggy foggy;
    Player& player = foggy.player;
    const SimState& state = player.state();
    player.say("camera 0 0 90");
    const Men men = player.spawn(0, 10, 49);
    player.box(player.boxRound(men));
    player.tap("g");
    const GroupHandle army = state.groupOf(men[0])->handle;

    player.box(player.boxRound(slice(men, 42, 7)), "alt");
    player.rightClick(player.groundAt(30, 20));
    player.say("tick 250");
    const Men garrison = state.groups[state.groups[army].subgroups.at(0)].members;
    const Vec2 post = state.units.centreOf(garrison);

    player.say("spawn spearman 1 0 -18 count=64 facing=180");
    const Men enemy = unitsOf(player, "spearman", 1);
    must(player.session().apply(SetStance{player.group(enemy), Stance::Defensive}));
    player.click(player.waistOf(men[3]));
    player.rightClick(player.waistOf(enemy.back()));
    for (int second = 0; state.groups[army].members.size() + garrison.size() > 45; ++second) {
        REQUIRE(second < 60);
        player.say("tick 20");
    }
    player.rightClick(player.groundAt(-10, 22));
    player.say("tick 300");

    CHECK(distance(state.units.centreOf(state.groups[army].members), at(-10, 22)) < 2);

    player.tap("i");
    player.say("tick 600");
    CHECK(state.groups[army].members.size() + garrison.size() == 49);
    CHECK(state.units.centreOf(garrison) == post);

    player.tap("v");
    player.say("look 180 0; press w; wait 9000; release w; wait 4000");
    CHECK(state.units.centreOf(state.groups[army].members).z > 40_fx);
    CHECK(state.units.centreOf(garrison) == post);
}

TEST_CASE("Flags that are queued with Shift and right clicks are all taken")
{
    Player player;
    const std::vector<Vec3> flags{{0_fx, 0_fx, -20_fx}, {10_fx, 0_fx, -60_fx}};
    must(player.session().apply(Declare{.terms = {.isWar = true}, .flags = flags}));
    player.say("camera 0 -20 130");
    player.box(player.boxRound(player.spawn(0, 15, 8, "cavalry")));
    for (const Vec3 flag : flags) {
        player.rightClick(player.screenOf(toGlm(flag)), "shift");
    }
    player.say("tick 1400");
    for (const Flag& flag : player.state().flags) {
        CHECK(flag.holder == defaultTeam);
    }
}

TEST_CASE("A group that rallies says whether it goes on or waits")
{
    const bool hasOrders = GENERATE(false, true);
    Player player;
    const GroupHandle blue = player.group(player.spawn(0, 30, 20));
    const GroupHandle red = player.group(player.spawn(0, 0, 80, "spearman", 1));
    must(player.session().apply(
        OrderGroup{hasOrders ? blue : red, Order::to(OrderKind::AttackMove, {at(0, hasOrders ? -60 : 40)})}));
    const auto runUntilBroken = [&](bool isBroken) {
        for (int second = 0; second < 120 && player.state().groups[blue].morale.isBroken != isBroken;
             ++second) {
            player.say("tick 20");
        }
    };
    runUntilBroken(true);
    REQUIRE(mentions(player.lastReport(), "broken, and falling back"));
    must(player.session().apply(Kill{player.state().groups[red].members}));
    runUntilBroken(false);
    CHECK(mentions(player.lastReport(),
                   hasOrders ? "rallied, and going on with its orders" : "rallied, and waiting for orders"));
}

TEST_CASE("A group is not said to be fighting before it has come to blows")
{
    Player player;
    const GroupHandle blue = player.group(player.spawn(0, 40, 30));
    const Men enemy = player.spawn(0, 0, 30, "spearman", 1);
    player.group(enemy);
    must(player.session().apply(OrderGroup{blue, Order::to(OrderKind::AttackMove, {at(0, -20)})}));
    std::vector<std::string> said;
    for (int step = 0; step < 80; ++step) {
        player.say("tick 5");
        const PlayerView& known = player.client().look();
        const std::string doing(describeOrders(known, known.groups[blue]));
        if (said.empty() || said.back() != doing) {
            said.push_back(doing);
        }
    }
    CHECK(said == std::vector<std::string>{"advancing", "closing in", "fighting"});
}

TEST_CASE("The grand battle has ten thousand a side")
{
    const Player player({.scenario = "grand-battle"});
    CHECK(player.state().armyOf(Team{0}) == 10'000);
    CHECK(player.state().armyOf(Team{1}) == 10'000);
}

TEST_CASE("The legion has fifty thousand a side under one general each", "[slow]")
{
    const Player player({.scenario = "legion"});
    const Groups& groups = player.state().groups;
    for (const Team team : {Team{0}, Team{1}}) {
        const GroupHandle root =
            groups.rootOf(std::ranges::find(groups.all(), team, &UnitGroup::team)->handle);
        CHECK(groups.membersOf(groups.treeOf(root)).size() == 50'000);
        CHECK(groups[root].mission);
    }
}

} // namespace echelon::test
