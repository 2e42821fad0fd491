#include "support/player.hpp"

#include <set>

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
    void doWithout(std::string_view type) const { must(session().apply(Kill{allOf(type)})); }
    GroupHandle army() const
    {
        return state().groups.rootOf(state().units.profile(allOf("spearman").front()).group);
    }
    void order(GroupHandle group, const Order& order, bool queue = false) const
    {
        must(session().apply(OrderGroup{group, order, queue}));
    }

    /// Gives the order again whenever the army has done with it, and returns who has won.
    std::optional<Team> pressOn(OrderKind how)
    {
        for (int look = 0; look < 180 && !state().winner; ++look) {
            if (!state().groups[army()].mission && !state().groups[army()].hasOrders()) {
                order(army(), Order::to(how, {keep}));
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
    CHECK(player.pressOn(OrderKind::Assault) == defaultTeam);
    CHECK(player.lengthOfRuin() >= 7);
}

TEST_CASE("An army takes the castle through a tunnel", "[slow]")
{
    Besieger player;
    const int wall = player.keep.z.floor() + Besieger::wallBeforeKeep;
    const GroupHandle battery = player.group(player.allOf("catapult"));
    for (const UnitHandle tower : player.allOf("tower", Team{1})) {
        player.order(battery, {.kind = OrderKind::Attack, .target = tower}, true);
    }
    const GroupHandle crew = player.group(player.allOf("sapper"));
    const auto footAt = [&](int z) { return BlockPos{-10, player.state().world.groundAt(-10, z), z}; };
    const BlockPos mouth = footAt(wall + 52);
    const BlockPos exit = footAt(wall - 16);
    const BlockPos down{mouth.x, exit.y - 6, wall + 40};
    const BlockPos under{mouth.x, down.y, wall - 6};
    for (const auto& [work, from, to] :
         {std::tuple(Work::Ramp, mouth, down), {Work::Tunnel, down, under}, {Work::Ramp, under, exit}}) {
        player.order(crew, Order::toWork(must(layOut(player.state().world, work, from, to))), true);
    }
    const auto isOpen = [&] {
        const NavLayer& layer = player.state().layerFor(defaultTeam);
        return layer.componentAt(footAt(wall + 60)) == layer.componentAt(footAt(wall - 20));
    };
    for (int look = 0; !isOpen(); ++look) {
        REQUIRE(look < 120);
        player.say("tick 100");
    }
    player.say("tick 600");

    player.order(player.army(), Order::to(OrderKind::Move, Destination::at(footOf(under))));
    player.order(player.army(), Order::to(OrderKind::AttackMove, {player.keep}), true);
    std::set<UnitHandle> wentUnder;
    for (int look = 0; look < 120; ++look) {
        player.say("tick 20");
        for (const UnitHandle man : player.allOf("spearman")) {
            if (const Vec3 feet = player.state().units.position(man);
                feet.y < 0_fx && feet.z.floor() < wall) {
                wentUnder.insert(man);
            }
        }
    }
    CHECK(wentUnder.size() >= 50);
    CHECK(player.pressOn(OrderKind::AttackMove) == defaultTeam);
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
