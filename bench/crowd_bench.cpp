#include "contest.hpp"
#include "detour_crowd.hpp"
#include "scenes.hpp"

#include "echelon/world/generators.hpp"

namespace echelon::bench {
namespace {

std::vector<Vec2> positionsOf(const Units& units)
{
    std::vector<Vec2> points(units.size());
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        points[unit] = units.positions.flat(unit);
    }
    return points;
}

double percentCrowded(std::vector<Vec2> points)
{
    constexpr Fixed tooNear = 0.72_fx;
    std::ranges::sort(points, {}, &Vec2::x);
    std::vector<bool> isCrowded(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = i + 1; j < points.size() && points[j].x - points[i].x < tooNear; ++j) {
            if (isWithin(points[j] - points[i], tooNear)) {
                isCrowded[i] = isCrowded[j] = true;
            }
        }
    }
    return 100.0 * static_cast<double>(std::count(isCrowded.begin(), isCrowded.end(), true)) /
           static_cast<double>(points.size());
}

void tickAgainstDetour(benchmark::State& state, Simulation (*scene)())
{
    Simulation simulation = scene();
    DetourCrowd detour(planned(scene()).state().units, simulation.state().units.positions);
    Contest contest(state, "ns_a_unit", 1e-9);
    while (state.KeepRunning()) {
        contest.round([&] { aSecondOf(simulation); }, [&] { aSecondOf(detour); },
                      1.0 * ticksPerSecond * simulation.state().units.size());
    }
}

struct Crossing {
    double worstCrowding = 0;
    double seconds = 0;
    double percentInSlot = 0;
};

template <class Crowd, class PositionsOf>
Crossing cross(Crowd& crowd, const std::vector<Vec3>& posts, int ticksBetweenLooks, PositionsOf positions)
{
    constexpr int limit = 180;
    Crossing crossing;
    for (int tick = 1;
         tick <= limit * ticksPerSecond && (tick < 5 * ticksPerSecond || crossing.percentInSlot < 100);
         ++tick) {
        crowd.tick();
        if (tick % ticksBetweenLooks == 0) {
            const std::vector<Vec2> points = positions();
            int inSlot = 0;
            for (std::size_t i = 0; i < points.size(); ++i) {
                inSlot += isWithin(points[i] - posts[i].flat(), 0.3_fx) ? 1 : 0;
            }
            crossing = {std::max(crossing.worstCrowding, percentCrowded(points)), 1.0 * tick / ticksPerSecond,
                        100.0 * inSlot / static_cast<double>(points.size())};
        }
    }
    return crossing;
}

void report(benchmark::State& state, const Crossing& crossing)
{
    state.counters["worst_percent_crowded"] = crossing.worstCrowding;
    state.counters["seconds"] = crossing.seconds;
    state.counters["percent_in_slot"] = crossing.percentInSlot;
}

void crossing(benchmark::State& state, Simulation (*scene)())
{
    while (state.KeepRunning()) {
        // Men of a company may swap slots on the way, so this reads the posts that they hold at each moment.
        Simulation simulation = scene();
        report(state, cross(simulation, simulation.state().units.posts, 1,
                            [&] { return positionsOf(simulation.state().units); }));
    }
}

void detourCrossing(benchmark::State& state)
{
    while (state.KeepRunning()) {
        const Simulation goals = planned(headOn());
        DetourCrowd detour(goals.state().units, headOn().state().units.positions);
        report(state, cross(detour, goals.state().units.posts, 10, [&] { return detour.positions(); }));
    }
}

/// Companies in ranks and files on a 1,024 x 1,024 plain, planned and under way.
Simulation marching(int companies, int threads)
{
    Simulation simulation = simulationOn(makeFlatWorld(1024), threads);
    for (int company = 0; company < companies; ++company) {
        addCompany(simulation,
                   {Fixed::fromInt(company % 50 * 15 - 390), Fixed::fromInt(490 - company / 50 * 15)},
                   {40_fx, -240_fx});
    }
    return planned(std::move(simulation));
}

void tenTimesTheUnits(benchmark::State& state)
{
    Simulation small = marching(250, 1);
    Simulation large = marching(2500, 1);
    std::array<double, 2> seconds{};
    while (state.KeepRunning()) {
        seconds[0] += secondsFor([&] { aSecondOf(small); });
        seconds[1] += secondsFor([&] { aSecondOf(large); });
    }
    state.counters["ms_at_250000"] =
        seconds[1] * 1000 / ticksPerSecond / static_cast<double>(state.iterations());
    state.counters["times_as_long"] = seconds[1] / seconds[0];
}

void twoThreads(benchmark::State& state)
{
    Simulation one = marching(500, 1);
    Simulation two = marching(500, 2);
    Contest contest(state, "ms", 1e-3);
    while (state.KeepRunning()) {
        contest.round([&] { aSecondOf(two); }, [&] { aSecondOf(one); }, ticksPerSecond);
    }
    state.counters["same_hash"] = one.hash() == two.hash() ? 1 : 0;
}

BENCHMARK_CAPTURE(tickAgainstDetour, headOn, headOn)->Iterations(10);
BENCHMARK_CAPTURE(tickAgainstDetour, alreadyClose, alreadyClose)->Iterations(10);
BENCHMARK_CAPTURE(crossing, headOn, headOn)->Iterations(1);
BENCHMARK_CAPTURE(crossing, alreadyClose, alreadyClose)->Iterations(1);
BENCHMARK(detourCrossing)->Iterations(1);
BENCHMARK(tenTimesTheUnits)->Iterations(20);
BENCHMARK(twoThreads)->Iterations(20);

} // namespace
} // namespace echelon::bench
