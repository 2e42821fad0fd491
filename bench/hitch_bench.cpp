// The worst tick after something large has been asked of 50,000 men, against the usual one.
#include "contest.hpp"

#include "echelon/world/generators.hpp"

namespace echelon::bench {
namespace {

Vec2 at(int x, int z)
{
    return {Fixed::fromInt(x), Fixed::fromInt(z)};
}

class Army {
public:
    enum class Shape { OneGroup, Companies, Tree };

    Army(World world, Shape shape) : simulation(simulationOn(std::move(world)))
    {
        const int companies = shape == Shape::OneGroup ? 1 : 500;
        for (int company = 0; company < companies; ++company) {
            const Vec2 middle =
                companies == 1 ? at(0, 100) : at(company % 25 * 16 - 192, company / 25 * 16 - 40);
            const auto raised =
                must(simulation.apply(Spawn{.at = {middle}, .count = 50'000 / companies})).units;
            men.insert(men.end(), raised.begin(), raised.end());
            groups.push_back(must(simulation.apply(FormGroup{raised})).group);
        }
        if (shape == Shape::Tree) {
            groups = {must(simulation.apply(Organise{men})).group};
        }
        run(ticksPerSecond);
    }

    void run(int ticks)
    {
        for (int tick = 0; tick < ticks; ++tick) {
            simulation.tick();
        }
    }

    std::vector<Command> ordersForEach(Vec2 way) const
    {
        const SimState& state = simulation.state();
        std::vector<Command> orders;
        for (const GroupHandle group : groups) {
            const Vec2 goal = state.units.centreOf(state.groups[group].members) + way;
            orders.emplace_back(OrderGroup{group, Order::to(OrderKind::Move, {goal})});
        }
        return orders;
    }

    void march(Vec2 way)
    {
        for (const Command& order : ordersForEach(way)) {
            must(simulation.apply(order));
        }
        run(20 * ticksPerSecond);
    }

    Simulation simulation;
    std::vector<UnitHandle> men;
    std::vector<GroupHandle> groups;
};

World island()
{
    IslandPlan plan{.seed = 3, .size = 1024};
    plan.shape.rocks = 0_fx;
    return makeIsland(plan);
}

std::vector<Command> firstRider(Army& army)
{
    army.march(at(0, -220));
    return {Spawn{.type = must(army.simulation.state().rules.findType("cavalry")), .at = {at(0, 0)}}};
}

std::vector<Command> oneOrder(Army& army)
{
    return {OrderUnits{army.men, Order::to(OrderKind::Move, {at(0, -120)})}};
}

std::vector<Command> anOrderEach(Army& army)
{
    return army.ordersForEach(at(0, -220));
}

/// They are on their way to the nearer of two gaps in a wall.
std::vector<Command> closedPass(Army& army)
{
    const auto wall = [](int west, int east, Material material) {
        return Fill{{{west, 0, -100}, {east, 3, -99}}, material};
    };
    for (const Fill& fill :
         {wall(-512, 511, Material::Stone), wall(-10, 10, Material::Air), wall(190, 210, Material::Air)}) {
        must(army.simulation.apply(fill));
    }
    army.march(at(0, -380));
    return {wall(-10, 10, Material::Stone)};
}

/// Over the next twenty seconds. The commands count toward the first tick.
void hitch(benchmark::State& state, World (*ground)(), Army::Shape shape,
           std::vector<Command> (*prepare)(Army&))
{
    TickLog log;
    while (state.KeepRunning()) {
        Army army(ground(), shape);
        std::vector<Command> commands = prepare(army);
        for (std::size_t tick = 0; tick < std::size_t{20} * ticksPerSecond; ++tick) {
            log.note(tick, secondsFor([&] {
                         for (const Command& command : std::exchange(commands, {})) {
                             must(army.simulation.apply(command));
                         }
                         army.simulation.tick();
                     }));
        }
    }
    log.report(state);
}

World plain()
{
    return makeFlatWorld(1024);
}

BENCHMARK_CAPTURE(hitch, firstRider, island, Army::Shape::Companies, firstRider)->Iterations(2);
BENCHMARK_CAPTURE(hitch, orderToOneGroup, island, Army::Shape::OneGroup, oneOrder)->Iterations(2);
BENCHMARK_CAPTURE(hitch, orderToATree, island, Army::Shape::Tree, oneOrder)->Iterations(2);
BENCHMARK_CAPTURE(hitch, orderToAllCompanies, island, Army::Shape::Companies, oneOrder)->Iterations(2);
BENCHMARK_CAPTURE(hitch, fiveHundredOrders, island, Army::Shape::Companies, anOrderEach)->Iterations(2);
BENCHMARK_CAPTURE(hitch, closedPass, plain, Army::Shape::Companies, closedPass)->Iterations(2);

} // namespace
} // namespace echelon::bench
