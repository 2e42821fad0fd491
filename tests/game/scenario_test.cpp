#include "support/files.hpp"
#include "support/player.hpp"

#include "echelon/nav/route_finder.hpp"
#include "echelon/nav/walk.hpp"

namespace echelon::test {

TEST_CASE("The skirmish has two like armies that can reach each other on any seed")
{
    const int seed = GENERATE(range(1, 1 + seedCount(4)));
    CAPTURE(seed);
    const Player player({.seed = seed});
    const SimState& state = player.state();
    std::map<std::pair<int, std::string>, int> counts;
    std::vector<Component> components;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        const int team = static_cast<int>(state.units.profiles[unit].team);
        ++counts[{team, state.typeOf(unit).name}];
        if (!state.typeOf(unit).isBuilding()) {
            ++counts[{team, state.units.profiles[unit].group ? "grouped" : "loose"}];
            components.push_back(state.navigation.layer().componentAt(blockAt(state.units.positions[unit])));
        }
    }
    for (const int team : {0, 1}) {
        CHECK(counts[{team, "barracks"}] == 1);
        CHECK(counts[{team, "spearman"}] > 50);
        CHECK(counts[{team, "archer"}] > 50);
        CHECK(counts[{team, "grouped"}] == counts[{1 - team, "grouped"}]);
        CHECK(counts[{team, "loose"}] == 0);
    }
    CHECK(std::ranges::count(components, components.front()) == std::ssize(components));
    CHECK(player.controls().scene().objectsOnScreen.size() == state.units.size() / 2);
    CHECK(state.world.bounds().size().x == 384);
}

TEST_CASE("The grand march has fifty thousand who all march", "[slow]")
{
    Player player({.scenario = "grand-march"});
    REQUIRE(player.state().units.size() == 50'000);
    CHECK(player.state().world.bounds().size().x == 1024);
    player.say("tick 40");
    CHECK(std::ranges::count_if(player.state().units.states, &SoldierState::isEnRoute) > 49'000);
}

TEST_CASE("A scenario's own map and forces and tunables are set up")
{
    const TempFolder folder;
    folder.write("carte à moi.map", "height 3\nwidth 6\nmap\n......\n..@...\n......\n");
    const auto file = folder.write(
        "own.toml",
        "[terrain]\nkind = 'map'\nfile = 'carte à moi.map'\n[tunables]\nformation.spacing = 2\n"
        "[[force]]\ntype = 'archer'\nteam = 3\ncount = 2\nat = [4.5, 1.5]\ngroup = '100%s Élite'\n");
    const Player player({.scenario = file.string()});
    CHECK(player.state().tunables.spacing == 2_fx);
    CHECK(player.state().world.bounds().size().x == 6);
    CHECK(player.state().groups.all().front().name == "100%s Élite");
    CHECK(player.state().groups.all().front().team == Team{3});
}

TEST_CASE("A force's leader and first order are ahead of it whichever way it faces")
{
    const TempFolder folder;
    const Player player(
        {.scenario = folder
                         .write("east.toml", "[[force]]\ntype = 'archer'\nat = [0, 0]\ncount = 9\nfacing = "
                                             "90\ngroup = 'A'\nleader-rank = 2\nmove = [0, 30]")
                         .string()});
    const UnitGroup& group = player.state().groups.all().front();
    CHECK(isWithin(group.orders.at(0).goal.point - at(30, 0), 0.1_fx));
    CHECK(player.where(group.leader.unit).x > 1.5_fx);
}

TEST_CASE("A bad scenario is refused with its line and the match goes on")
{
    const TempFolder folder;
    Player player;
    player.spawn(0, 0);
    const auto problem = [&](std::string_view text) {
        return errorOf(player.game().start({folder.write("s.toml", text).string()}));
    };
    CHECK(mentions(problem("[[force]]\ntype = 'archr'\nat = [0, 0]"),
                   "s.toml:2: 'type': 'archr' is unknown; did you mean 'archer'?"));
    CHECK(mentions(problem("[[force]]\ntype = 'archer'\nat = [0, 0]\ncuont = 3"),
                   "s.toml:4: unknown key 'cuont'"));
    CHECK(mentions(problem("\n[[force]]\ntype = 'archer'\nat = [900, 0]"),
                   "s.toml:2: that is outside the world"));
    CHECK(mentions(problem("[[force]]\ntype = 'archer'\nat = [0, 0]\ngroup = 'A'\nparent = 'B'"),
                   "s.toml:5: 'parent'"));
    CHECK(mentions(problem("[terrain]\nsize = 99999"),
                   "s.toml:2: 'size': must be a whole number from 16 to 2048"));
    CHECK(mentions(problem("[terrain]\nkind = 'map'\nfile = 'none.map'"), "none.map: cannot be read"));
    CHECK(mentions(errorOf(player.game().start({"skirmsh"})), "did you mean 'skirmish'"));
    CHECK(player.state().units.size() == 1);
}

TEST_CASE("One click gives each of the grand march's five hundred companies ground of its own", "[slow]")
{
    Player player({.scenario = "grand-march"});
    const Groups& groups = player.state().groups;
    must(player.session().apply(
        OrderUnits{groups.membersOf(groups.inOrder()), Order::to(OrderKind::Move, {at(0, -100)})}));
    // A few start in hollows that they cannot leave, and have what room there is.
    const NavLayer& layer = player.state().navigation.layer();
    const Component mainland = layer.componentAt(must(placeFor(layer, {at(0, -100)})));
    std::vector<Vec3> plots;
    for (const UnitGroup& group : groups.all()) {
        if (layer.componentAt(must(placeFor(layer, group.orders.front().goal))) == mainland) {
            plots.push_back(footOf(must(placeFor(layer, group.orders.front().goal))));
        }
    }
    const auto crowded = std::ranges::count_if(plots, [&](Vec3 plot) {
        // Two may be near with a cliff between them.

        return std::ranges::count_if(plots, [&](Vec3 other) {
                   return isWithin(other.flat() - plot.flat(), 8_fx) && canWalk(layer, plot, other, 0_fx);
               }) > 1;
    });
    CHECK(plots.size() > 490);
    CHECK(groups.all().size() == 500);
    CHECK(crowded == 0);
}

TEST_CASE("The grand march arrives in twice the time of its longest lone walk and two minutes",
          "[.][long][trips]")
{
    const Destination goal{at(0, -100)};
    Player player({.scenario = "grand-march"});
    const SimState& state = player.state();
    must(player.session().apply(
        OrderUnits{state.groups.membersOf(state.groups.inOrder()), Order::to(OrderKind::Move, goal)}));
    RouteFinder finder;
    double longestWalk = 0;
    for (const UnitGroup& group : state.groups.all()) {
        const Route route = finder.find(state.navigation.layer(),
                                        {state.units.position(group.leader.unit), group.orders.front().goal});
        longestWalk =
            std::max(longestWalk, (route.length() / state.typeOf(group.leader.unit).speed).toDouble());
    }
    const auto isOver = [&] {
        return std::ranges::all_of(state.groups.all(),
                                   [](const UnitGroup& group) { return group.orders.empty(); });
    };
    const double limit = 2 * longestWalk + 120;
    while (!isOver() && state.tick < limit * ticksPerSecond) {
        player.session().tick();
    }
    WARN(state.tick / ticksPerSecond << " s, of " << limit);
    CHECK(isOver());
    const NavLayer& layer = state.navigation.layer();
    const Component mainland = layer.componentAt(must(placeFor(layer, goal)));
    int leftWithARoute = 0;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        const bool isLeft = state.units.assignments[unit].hindrance != Hindrance::None;
        leftWithARoute +=
            isLeft && layer.componentAt(blockAt(state.units.positions[unit])) == mainland ? 1 : 0;
    }
    CHECK(leftWithARoute == 0);
}

} // namespace echelon::test
