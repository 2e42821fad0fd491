#include "contest.hpp"

#include "echelon/game/scenario.hpp"

namespace echelon::bench {
namespace {

Simulation grandBattle()
{
    const Rules rules = must(loadRules({ECHELON_SOURCE_FOLDER "/assets"}));
    const Scenario scenario =
        must(loadScenario(ECHELON_SOURCE_FOLDER "/assets/scenarios/grand-battle.toml", rules));
    return std::move(must(buildScenario(scenario, rules, Workers())).simulation);
}

/// Each second of the battle's first two minutes, in turns with one of the same armies as a single team,
/// marching side by side. The height of the fight is the five seconds in which most blows land.
void battleAgainstMarch(benchmark::State& state)
{
    constexpr std::size_t window = 5;
    struct Second {
        std::size_t blows = 0;
        double fighting = 0;
        double marching = 0;
    };
    Simulation battle = grandBattle();
    Simulation march = simulationOn(makeFlatWorld(1024));
    for (int company = 0; company < 200; ++company) {
        addCompany(march, {Fixed::fromInt(company % 20 * 15 - 150), Fixed::fromInt(company / 20 * 15 + 200)},
                   {20_fx, -600_fx});
    }
    const auto timeASecond = [](Simulation& simulation) {
        return secondsFor([&] {
            for (int tick = 0; tick < ticksPerSecond; ++tick) {
                simulation.tick();
            }
        });
    };
    std::vector<Second> seconds;
    while (state.KeepRunning()) {
        const double fighting = timeASecond(battle);
        seconds.push_back({battle.takeEvents().size(), fighting, timeASecond(march)});
    }
    Second height;
    double worst = 0;
    for (std::size_t first = 1; first + window <= seconds.size(); ++first) {
        Second sum;
        for (const Second& second : std::span(seconds).subspan(first, window)) {
            sum = {sum.blows + second.blows, sum.fighting + second.fighting, sum.marching + second.marching};
        }
        height = sum.blows > height.blows ? sum : height;
        worst = std::max(worst, sum.fighting / sum.marching);
    }
    state.counters["battle_ms"] = height.fighting * 1000 / (window * ticksPerSecond);
    state.counters["march_ms"] = height.marching * 1000 / (window * ticksPerSecond);
    state.counters["blows_a_second"] = static_cast<double>(height.blows) / window;
    state.counters["times_as_long"] = height.fighting / height.marching;
    state.counters["worst_times"] = worst;
}

BENCHMARK(battleAgainstMarch)->Iterations(120);

/// What looking about adds to the rest of a tick, over the same two minutes in fog.
void sightInBattle(benchmark::State& state)
{
    Simulation battle = grandBattle();
    Terms terms = battle.state().terms;
    terms.hasFog = true;
    must(battle.apply(Declare{terms}));
    double looking = 0;
    double all = 0;
    while (state.KeepRunning()) {
        all += secondsFor([&] { battle.tick(); }) * 1000;
        looking += battle.tickTimes().milliseconds()[static_cast<std::size_t>(TickPhase::Sight)];
        battle.takeEvents();
    }
    state.counters["sight_ms"] = looking / static_cast<double>(state.iterations());
    state.counters["tick_ms"] = all / static_cast<double>(state.iterations());
    state.counters["percent_added"] = 100 * looking / (all - looking);
}

BENCHMARK(sightInBattle)->Iterations(std::int64_t{120} * ticksPerSecond);

} // namespace
} // namespace echelon::bench
