#include "support/player.hpp"

namespace echelon::test {
namespace {

/// The scenario as the besiegers, against the opponent.
class Besieger : public Player {
public:
    Besieger() : Player({.scenario = "siege"}), keep(where(allOf("keep", Team{1}).front())) {}

    Men allOf(std::string_view type, Team team = defaultTeam) const
    {
        Men men;
        for (UnitIndex unit = 0; unit < state().units.size(); ++unit) {
            if (state().units.profiles[unit].team == team && state().typeOf(unit).name == type) {
                men.push_back(state().units.handleAt(unit));
            }
        }
        return men;
    }
    void doWithout(std::string_view type, Team team = defaultTeam) const
    {
        must(session().apply(Kill{allOf(type, team)}));
    }
    GroupHandle army() const
    {
        return state().groups.rootOf(state().units.profile(allOf("spearman").front()).group);
    }
    void order(GroupHandle group, const Order& order, bool queue = false) const
    {
        must(session().apply(OrderGroup{group, order, queue}));
    }

    /// Orders it again whenever the army has done, and returns who has won.
    std::optional<Team> assault()
    {
        for (int look = 0; look < 180 && !state().winner; ++look) {
            if (!state().groups[army()].mission && !state().groups[army()].hasOrders()) {
                order(army(), Order::to(OrderKind::Assault, {keep}));
            }
            say("tick 100");
        }
        must(validate(state()));
        return state().winner;
    }

    /// Columns of the front wall that have lost their walkway.
    int lengthOfRuin() const
    {
        int columns = 0;
        for (int x = -24; x <= 24; ++x) {
            const int z = keep.z.floor() + wallBeforeKeep - 1;
            columns += isMasonry(state().world.at({x, state().world.groundAt(x, z) - 1, z})) ? 0 : 1;
        }
        return columns;
    }

    static constexpr int wallBeforeKeep = 32; ///< Blocks.
    Vec2 keep;
};

} // namespace

TEST_CASE("One order takes the castle through breaches or by mines", "[slow]")
{
    Besieger player;
    const std::string_view lacking = GENERATE("sapper", "catapult");
    CAPTURE(lacking);
    player.doWithout(lacking);
    REQUIRE(player.lengthOfRuin() == 0);
    CHECK(player.assault() == defaultTeam);
    CHECK(player.lengthOfRuin() >= 7);
}

TEST_CASE("An army takes a thinly held castle through a tunnel and leaves its wall standing", "[slow]")
{
    Besieger player;
    player.doWithout("catapult");
    for (const std::string_view type : {"tower", "archer", "spearman"}) {
        player.doWithout(type, Team{1});
    }
    const int wall = player.keep.z.floor() + Besieger::wallBeforeKeep;
    const auto footAt = [&](int x, int z) { return BlockPos{x, player.state().world.groundAt(x, z), z}; };
    const Men sappers = player.allOf("sapper");
    for (int lane = 0; lane < 3; ++lane) {
        const GroupHandle crew = player.group(slice(sappers, std::size_t{12} * lane, 12));
        const BlockPos exit = footAt(-13 + 3 * lane, wall - 16);
        const auto below = [&](int depth, int z) { return BlockPos{exit.x, exit.y - depth, z}; };
        for (const auto& [work, from, to] :
             {std::tuple(Work::Ramp, footAt(exit.x, wall + 52), below(6, wall + 40)),
              {Work::Tunnel, below(6, wall + 40), below(6, wall - 6)},
              {Work::Tunnel, below(6, wall - 6), below(3, wall - 12)},
              {Work::Ramp, below(3, wall - 12), exit}}) {
            player.order(crew, Order::toWork(must(layOut(player.state().world, work, from, to))), true);
        }
    }
    const auto isOpen = [&] {
        const NavLayer& layer = player.state().layerFor(defaultTeam);
        return layer.componentAt(footAt(0, wall + 60)) == layer.componentAt(footAt(0, wall - 20));
    };
    for (int look = 0; !isOpen(); ++look) {
        REQUIRE(look < 120);
        player.say("tick 100");
    }

    const UnitHandle keep = player.allOf("keep", Team{1}).front();
    player.order(player.army(), Order::to(OrderKind::Move, {footOf(footAt(-10, wall - 24)).flat()}));
    player.order(player.army(), Order::to(OrderKind::AttackMove, {player.keep}), true);
    for (int look = 0; look < 60 && player.state().units.contains(keep); ++look) {
        player.say("tick 100");
    }
    CHECK_FALSE(player.state().units.contains(keep));
    CHECK(player.state().winner == defaultTeam);
    CHECK(player.lengthOfRuin() == 0);
    CHECK(player.allOf("gate", Team{1}).size() == 1);
}

TEST_CASE("The opponent lays siege and takes the castle from a garrison that does nothing", "[slow]")
{
    Player player({.scenario = "siege", .team = Team{1}});
    for (int look = 0; look < 180 && !player.state().winner; ++look) {
        player.say("tick 100");
    }
    CHECK(player.state().winner == Team{0});
}

} // namespace echelon::test
