#include "boost_search.hpp"
#include "contest.hpp"
#include "detour_routes.hpp"
#include "support/grid_scenarios.hpp"

#include "echelon/base/random.hpp"
#include "echelon/nav/route_finder.hpp"
#include "echelon/world/generators.hpp"
#include "echelon/world/grid_map.hpp"

namespace echelon::bench {
namespace {

std::filesystem::path gridMap(const char* name)
{
    const char* data = std::getenv("ECHELON_TEST_DATA");
    return std::filesystem::path(data != nullptr ? data : "ECHELON_TEST_DATA") / "grid-maps" /
           (std::string(name) + ".map");
}

/// Lengths are judged on every trip, and time on every tenth.
void routes(benchmark::State& state)
{
    const char* name = test::gridMapNames.at(state.range());
    const auto world = loadGridMap(gridMap(name));
    if (!world) {
        state.SkipWithError(world.error().message.c_str());
        return;
    }
    const std::vector<test::GridTrip> trips = test::tripsFor(gridMap(name), *world);
    const Navigation navigation(*world, {}, Workers());
    RouteFinder finder;
    const auto routeFor = [&](const test::GridTrip& trip) {
        return finder.find(navigation.layer(), {footOf(trip.from), {footOf(trip.to).flat()}});
    };

    double ratios = 0;
    double worst = 0;
    std::vector<test::GridTrip> timed;
    for (std::size_t i = 0; i < trips.size(); ++i) {
        const double length = routeFor(trips[i]).length().toDouble();
        ratios += length / trips[i].shortest;
        worst = std::max(worst, (length - 2) / trips[i].shortest);
        if (i % 10 == 0) {
            timed.push_back(trips[i]);
        }
    }
    state.SetLabel(name);
    state.counters["mean_length"] = ratios / static_cast<double>(trips.size());
    state.counters["worst_less_2"] = worst;

    BoostSearch peer(*world);
    const auto runOurs = [&] {
        for (const test::GridTrip& trip : timed) {
            benchmark::DoNotOptimize(routeFor(trip));
        }
    };
    const auto runPeer = [&] {
        for (const test::GridTrip& trip : timed) {
            if (std::abs(peer.lengthOf(trip.from, trip.to) - trip.shortest) > 0.1) {
                throw std::runtime_error("the peer's route is not the published one");
            }
        }
    };
    Contest contest(state, "us", 1e-6);
    while (state.KeepRunning()) {
        contest.round(runOurs, runPeer, static_cast<double>(timed.size()));
    }
}

/// Over every trip that the peer finds a way for.
void routesAgainstDetour(benchmark::State& state)
{
    const char* name = test::gridMapNames.at(state.range());
    const auto world = loadGridMap(gridMap(name));
    if (!world) {
        state.SkipWithError(world.error().message.c_str());
        return;
    }
    const Navigation navigation(*world, {}, Workers());
    RouteFinder finder;
    DetourRoutes peer(*world);
    std::vector<test::GridTrip> trips;
    double ratios = 0;
    for (const test::GridTrip& trip : test::tripsFor(gridMap(name), *world)) {
        if (const auto length = peer.lengthOf(trip.from, trip.to)) {
            trips.push_back(trip);
            ratios += *length / trip.shortest;
        }
    }
    state.SetLabel(name);
    state.counters["trips"] = static_cast<double>(trips.size());
    state.counters["peer_mean_length"] = ratios / static_cast<double>(trips.size());

    const auto runOurs = [&] {
        for (const test::GridTrip& trip : trips) {
            benchmark::DoNotOptimize(
                finder.find(navigation.layer(), {footOf(trip.from), {footOf(trip.to).flat()}}));
        }
    };
    const auto runPeer = [&] {
        for (const test::GridTrip& trip : trips) {
            benchmark::DoNotOptimize(peer.lengthOf(trip.from, trip.to));
        }
    };
    Contest contest(state, "us", 1e-6);
    while (state.KeepRunning()) {
        contest.round(runOurs, runPeer, static_cast<double>(trips.size()));
    }
}

/// Puts down a pillar's worth of stone on random open ground, one block at a time.
void repair(benchmark::State& state, Result<World> (*makeWorld)())
{
    constexpr int edits = 200;
    auto world = makeWorld();
    if (!world) {
        state.SkipWithError(world.error().message.c_str());
        return;
    }
    Navigation navigation(*world, {}, Workers());
    Random random(1);
    const BlockBox bounds = world->bounds();
    double repairing = 0;
    double rebuilding = 0;
    while (state.KeepRunning()) {
        rebuilding += secondsFor([&] { benchmark::DoNotOptimize(Navigation(*world, {}, Workers())); });
        for (int done = 0; done < edits;) {
            if (const auto ground =
                    placeFor(navigation.layer(), {footOf({random.between(bounds.low.x, bounds.high.x), 0,
                                                          random.between(bounds.low.z, bounds.high.z)})
                                                      .flat()})) {
                const BlockPos block = *ground + BlockPos{0, 1, 0};
                world->set(block, Material::Stone);
                repairing += secondsFor([&] { navigation.repair(*world, {block, block}); }) / edits;
                ++done;
            }
        }
    }
    state.counters["repair_us"] = repairing * 1e6 / static_cast<double>(state.iterations());
    state.counters["rebuild_ms"] = rebuilding * 1e3 / static_cast<double>(state.iterations());
    state.counters["times_faster"] = rebuilding / repairing;
}

BENCHMARK(routes)->DenseRange(0, test::gridMapNames.size() - 1)->Iterations(2);
BENCHMARK(routesAgainstDetour)->DenseRange(0, test::gridMapNames.size() - 1)->Iterations(2);
BENCHMARK_CAPTURE(repair, TheFrozenSea, [] { return loadGridMap(gridMap("TheFrozenSea")); })->Iterations(3);
BENCHMARK_CAPTURE(repair, island, [] { return Result<World>(makeIsland({.size = 1024})); })->Iterations(3);
BENCHMARK_CAPTURE(repair, flat, [] { return Result<World>(makeFlatWorld(1024)); })->Iterations(3);

} // namespace
} // namespace echelon::bench
