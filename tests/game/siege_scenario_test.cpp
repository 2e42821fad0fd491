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
    void doWithout(std::string_view type) const { must(session().apply(Kill{allOf(type)})); }
    GroupHandle army() const
    {
        return state().groups.rootOf(state().units.profile(allOf("spearman").front()).group);
    }
    void order(GroupHandle group, const Order& order, bool queue = false) const
    {
        must(session().apply(OrderGroup{group, order, queue}));
    }

    GroupHandle organised(const Men& men) const { return must(session().apply(Organise{men})).group; }

    template <class Condition>
    void waitUntil(int seconds, Condition condition)
    {
        for (int second = 0; !condition(); second += 2) {
            REQUIRE(second < seconds);
            say("tick 40");
        }
    }

    /// By the west shore, to that far from the keep.
    void marchUnseen(GroupHandle group, Vec2 offset) const
    {
        order(group, Order::to(OrderKind::Move, {keep + at(-85, 90)}));
        order(group, Order::to(OrderKind::Move, {keep + offset}), true);
    }

    /// As one drag between two columns, counted from the keep's, and until it is open.
    void digTunnel(glm::ivec2 from, glm::ivec2 to)
    {
        const auto footAt = [&](glm::ivec2 offset) {
            const int x = keep.x.floor() + offset.x;
            const int z = keep.z.floor() + offset.y;
            return BlockPos{x, state().world.groundAt(x, z), z};
        };
        const Men sappers = allOf("sapper");
        const GroupHandle crew = state().units.profile(sappers.front()).group;
        order(crew, Order::toWork(must(layOut(state().world, Work::Tunnel, footAt(from), footAt(to)))), true);
        const auto componentAt = [&](glm::ivec2 offset) {
            return state().layerFor(defaultTeam).componentAt(footAt(offset));
        };
        waitUntil(400, [&] { return componentAt({0, 80}) == componentAt({0, 10}); });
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

    bool isWallWhole() const { return lengthOfRuin() == 0 && allOf("gate", Team{1}).size() == 1; }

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

TEST_CASE("An army that waits unseen by a tunnel takes the castle when the garrison sallies", "[slow]")
{
    Besieger player;
    const Men spearmen = player.allOf("spearman");
    const GroupHandle guard = player.organised(
        joined(slice(spearmen, 0, 84), joined(player.allOf("archer"), player.allOf("catapult"))));
    const GroupHandle stormers = player.organised(slice(spearmen, 84, spearmen.size() - 84));
    player.order(guard, Order::to(OrderKind::Defend, {player.keep + at(0, 136)}));
    player.marchUnseen(stormers, at(-90, 0));
    player.marchUnseen(player.group(player.allOf("sapper")), at(-80, -2));
    player.digTunnel({-76, -2}, {-12, -2});

    const auto isOutside = [&](UnitHandle man) { return player.where(man).z > player.keep.z + 70_fx; };
    player.waitUntil(400, [&] { return std::ranges::any_of(player.allOf("spearman", Team{1}), isOutside); });
    player.order(stormers, Order::to(OrderKind::Assault, {player.keep}));
    player.waitUntil(300, [&] { return player.state().winner.has_value(); });
    CHECK(player.state().winner == defaultTeam);
    CHECK(player.allOf("keep", Team{1}).empty());
    CHECK(player.isWallWhole());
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
