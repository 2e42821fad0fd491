#include "support/files.hpp"
#include "support/player.hpp"

namespace echelon::test {
namespace {

constexpr int ticksInAMinute = 60 * ticksPerSecond;

std::optional<Team> playOut(Player& player)
{
    while (!player.state().winner && player.state().tick < 30 * ticksInAMinute) {
        player.say("tick 200");
        must(validate(player.state()));
    }
    return player.state().winner;
}

} // namespace

TEST_CASE("Two opponents fight a skirmish to a win and meet within two minutes", "[slow]")
{
    const int seed = GENERATE(1, 2);
    Player player({.seed = seed, .isSpectated = true});
    player.say("tick 2400");
    CHECK(player.session().info().fallen[0] + player.session().info().fallen[1] > 0);
    CHECK(playOut(player));
}

TEST_CASE("Hard beats easy four times in five", "[slow]")
{
    int wins = 0;
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Player player;
        player.say("set opponent.level 0; set spectate.level 2");
        must(player.game().start({.seed = seed, .isSpectated = true}));
        wins += playOut(player) == Team{0} ? 1 : 0;
    }
    CHECK(wins >= 4);
}

TEST_CASE("Easy beats a player who does nothing", "[slow]")
{
    Player player;
    player.say("set opponent.level 0");
    must(player.game().start({.seed = 3}));
    CHECK(playOut(player) == Team{1});
}

TEST_CASE("The opponent bridges a channel and breaches a wall to get at the keep", "[slow]")
{
    const bool isWall = GENERATE(false, true);
    CAPTURE(isWall);
    const TempFolder folder;
    const auto file =
        folder.write("moat.toml", fmt::format(R"(
        battle = {{ opponent = true, fog = true, costs = true, victory = true, supply = 900 }}
        camp = [{{ team = 0, at = [0, 0.6] }}, {{ team = 1, at = [0, -0.6] }}]
        fill = [{{ from = [-128, {}, -4], to = [127, {}, 4], material = "{}" }}]
        force = [{{ type = "keep", at = [0, 0] }}, {{ type = "barracks", team = 1, at = [14, 0] }},
                 {{ type = "spearman", team = 1, at = [0, 20], count = 90 }}, {{ type = "sapper", team = 1, at = [-12, 0], count = 8 }}]
    )",
                                              isWall ? 0 : -5, isWall ? 3 : -1, isWall ? "brick" : "water"));
    Player player({.scenario = file.string()});
    CHECK(playOut(player) == Team{1});
}

TEST_CASE("The opponent resigns a match that is lost before its keep has fallen")
{
    const TempFolder folder;
    Player player({.scenario = folder
                                   .write("lost.toml", R"(
        battle = { opponent = true, victory = true, costs = true }
        force = [{ type = "keep", at = [0, 110] }, { type = "archer", at = [0, -50], count = 300, group = "Host" },
                 { type = "keep", team = 1, at = [0, -110] }, { type = "spearman", team = 1, at = [0, -95], count = 8 }]
    )")
                                   .string()});
    player.say("stance 1 hold-fire; tick 3000");
    CHECK(player.state().winner == Team{0});
    CHECK(player.state().sideOf(Team{1}).hasResigned);
}

TEST_CASE("What the opponent does depends on nothing that its team has not seen")
{
    const auto ordersAfterAWhile = [](bool hasHiddenArmy) {
        Player player({.scenario = "skirmish"});
        if (hasHiddenArmy) {
            player.say("spawn cavalry 0 -95 75 count=200");
        }
        player.say("tick 200");
        std::vector<Vec3> positions;
        for (UnitIndex unit = 0; unit < player.state().units.size(); ++unit) {
            if (player.state().units.profiles[unit].team != defaultTeam) {
                positions.push_back(player.state().units.positions[unit]);
            }
        }
        return positions;
    };
    CHECK((ordersAfterAWhile(true) == ordersAfterAWhile(false)));
}

TEST_CASE("A map that is too small for a skirmish gets a message")
{
    const TempFolder folder;
    std::string map = "type octile\nheight 40\nwidth 40\nmap\n";
    for (int row = 0; row < 40; ++row) {
        map += std::string(40, '.') + '\n';
    }
    Player player;
    CHECK(mentions(errorOf(player.game().start({.map = folder.write("yard.map", map)})),
                   "yard.map: the map is too small"));
}

TEST_CASE("The opponent forms line and wedge and braces for an enemy who comes at it")
{
    const bool isHorse = GENERATE(false, true);
    const TempFolder folder;
    Player player({.scenario = folder
                                   .write("drill.toml", R"(
        battle = { opponent = true }
        force = [{ type = "spearman", team = 1, at = [0, -30], count = 40, facing = 180, group = "Foot" },
                 { type = "cavalry", team = 1, at = [110, -110], count = 12, group = "Horse" }]
    )")
                                   .string()});
    const GroupHandle foot = player.state().groups.inOrder()[0];
    const GroupHandle horse = player.state().groups.inOrder()[1];
    const GroupHandle own =
        player.group(player.spawn(0, 50, isHorse ? 16 : 40, isHorse ? "cavalry" : "spearman"));
    player.say("tick 50");
    CHECK(player.state().groups[horse].formation == Formation::Wedge);

    must(player.session().apply(
        OrderGroup{own, {.kind = OrderKind::Attack, .target = player.state().groups[foot].leader.unit}}));
    for (int look = 0; !player.state().groups[foot].engagement.posture.is(Posture::Melee); ++look) {
        REQUIRE(look < 200);
        player.say("tick 5");
    }
    CHECK(player.state().groups[foot].mission);
    CHECK(player.state().groups[foot].engagement.standsGround);
    CHECK(player.state().groups[foot].formation == (isHorse ? Formation::Box : Formation::Line));
}

} // namespace echelon::test
