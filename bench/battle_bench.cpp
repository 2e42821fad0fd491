#include "detour_crowd.hpp"
#include "scenes.hpp"

namespace echelon::bench {
namespace {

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
    Simulation battle = shipped("grand-battle");
    Simulation march = simulationOn(makeFlatWorld(1024));
    for (int company = 0; company < 200; ++company) {
        addCompany(march, {Fixed::fromInt(company % 20 * 15 - 150), Fixed::fromInt(company / 20 * 15 + 200)},
                   {20_fx, -600_fx});
    }
    const auto timeASecond = [](Simulation& simulation) {
        return secondsFor([&] { aSecondOf(simulation); });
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

/// Four minutes of `legion`. Its height is the ten seconds in which most blows land; in the same run, the
/// peer has ten seconds of contact.
void legionAgainstDetour(benchmark::State& state)
{
    constexpr std::size_t window = 10;
    struct Second {
        std::size_t blows = 0;
        double secondsAMan = 0;
    };
    Simulation legion = shipped("legion");
    const Simulation goals = planned(alreadyClose());
    DetourCrowd detour(goals.state().units, alreadyClose().state().units.positions);
    std::vector<Second> seconds;
    double peer = 0;
    while (state.KeepRunning()) {
        const double secondsAMan = secondsFor([&] { aSecondOf(legion); }) / legion.state().units.size();
        seconds.push_back({legion.takeEvents().size(), secondsAMan});
        if (seconds.size() % (state.max_iterations / window) == 0) {
            peer += secondsFor([&] { aSecondOf(detour); }) / goals.state().units.size();
        }
    }
    Second height;
    double worst = 0;
    for (std::size_t first = 0; first + window <= seconds.size(); ++first) {
        Second sum;
        for (const Second& second : std::span(seconds).subspan(first, window)) {
            sum = {sum.blows + second.blows, sum.secondsAMan + second.secondsAMan};
        }
        height = sum.blows > height.blows ? sum : height;
        worst = std::max(worst, sum.secondsAMan);
    }
    state.counters["ours_ns_a_man"] = height.secondsAMan * 1e9 / (window * ticksPerSecond);
    state.counters["peer_ns_a_man"] = peer * 1e9 / (window * ticksPerSecond);
    state.counters["blows_a_second"] = static_cast<double>(height.blows) / window;
    state.counters["times_faster"] = peer / height.secondsAMan;
    state.counters["in_worst_stretch"] = peer / worst;
}

BENCHMARK(legionAgainstDetour)->Iterations(240);

/// From the first order until both missions have ended, or for six minutes.
void worstTick(benchmark::State& state, const char* scenario)
{
    constexpr std::size_t longest = std::size_t{360} * ticksPerSecond;
    const auto hasMission = [](const UnitGroup& group) { return group.mission.has_value(); };
    TickLog log;
    while (state.KeepRunning()) {
        Simulation battle = shipped(scenario);
        for (std::size_t tick = 0;
             tick == 0 || (tick < longest && std::ranges::any_of(battle.state().groups.all(), hasMission));
             ++tick) {
            log.note(tick, secondsFor([&] { battle.tick(); }));
            battle.takeEvents();
        }
    }
    log.report(state);
}

BENCHMARK_CAPTURE(worstTick, grandBattle, "grand-battle")->Iterations(3);
BENCHMARK_CAPTURE(worstTick, legion, "legion")->Iterations(3);

/// What looking about adds to the rest of a tick, over the same two minutes in fog.
void sightInBattle(benchmark::State& state)
{
    Simulation battle = shipped("grand-battle");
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
