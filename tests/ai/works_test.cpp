// What the opponent builds, and the use that it makes of it.
#include "support/files.hpp"
#include "support/player.hpp"

namespace echelon::test {
namespace {

constexpr Team opponent{1};

bool hasTowerNear(const SimState& state, Vec2 point, Fixed radius)
{
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (state.typeOf(unit).name == "tower" &&
            isWithin(state.units.positions.flat(unit) - point, radius)) {
            return true;
        }
    }
    return false;
}

} // namespace

TEST_CASE("The opponent's sappers pass over a flag that has no room for a tower")
{
    const TempFolder folder;
    Player player({.scenario = folder
                                   .write("causeway.toml", R"(
        battle = { opponent = true, costs = true, stone = 400 }
        flag = [{ at = [0, 0] }, { at = [80, -40] }]
        fill = [{ from = [-20, -3, -20], to = [-2, -1, 20], material = "water" },
                { from = [1, -3, -20], to = [20, -1, 20], material = "water" }]
        force = [{ type = "keep", team = 1, at = [0, -70] }, { type = "barracks", team = 1, at = [-20, -70] },
                 { type = "sapper", team = 1, at = [0, -120], count = 8 }, { type = "spearman", team = 1, at = [0, 0], count = 10 },
                 { type = "cavalry", team = 1, at = [80, -40], count = 10 }]
    )")
                                   .string()});
    player.say("tick 1600");
    CHECK(player.state().flags[0].holder == opponent);
    CHECK(hasTowerNear(player.state(), player.state().flags[1].position.flat(), 15_fx));
}

TEST_CASE("The opponent's sappers leave the quarry when they have stone enough")
{
    const TempFolder folder;
    Player player({.scenario = folder
                                   .write("crag.toml", R"(
        battle = { opponent = true, costs = true, stone = 200 }
        fill = [{ from = [-20, 0, -30], to = [20, 7, 0], material = "stone" }]
        force = [{ type = "keep", team = 1, at = [0, -70] }, { type = "barracks", team = 1, at = [-20, -70] },
                 { type = "sapper", team = 1, at = [0, -40], count = 8 }]
    )")
                                   .string()});
    player.say("rule tower stone 220");
    int mostStone = 0;
    for (int look = 0; !hasTowerNear(player.state(), {0_fx, -70_fx}, 30_fx); ++look) {
        REQUIRE(look < 150);
        player.say("tick 20");
        mostStone = std::max(mostStone, player.state().sideOf(opponent).stone);
    }
    CHECK(mostStone < 260); // The whole pit would bring it to over 300.
}

TEST_CASE("The opponent's foot stands at a flag with towers against odds that it would otherwise flee")
{
    const bool hasTowers = GENERATE(false, true);
    CAPTURE(hasTowers);
    const TempFolder folder;
    Player player({.scenario = folder
                                   .write("flag.toml", R"(
        battle = { opponent = true, costs = true }
        flag = [{ at = [0, 0] }]
        force = [{ type = "keep", team = 1, at = [0, -50] }, { type = "spearman", team = 1, at = [0, 0], count = 40, group = "Foot" }]
    )")
                                   .string()});
    const GroupHandle foot = player.state().groups.inOrder().front();
    if (hasTowers) {
        player.say("spawn tower 1 -10 -10; spawn tower 1 10 -10; spawn tower 1 0 -12");
    }
    player.say("tick 400");
    player.spawn(0, 28, 60);
    for (int look = 0; !player.state().groups[foot].mission; ++look) {
        REQUIRE(look < 100);
        player.say("tick 1");
    }
    CHECK(player.state().groups[foot].mission->order.kind ==
          (hasTowers ? OrderKind::Defend : OrderKind::Withdraw));
}

} // namespace echelon::test
