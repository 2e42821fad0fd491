// The parts of the workshop that work beside other threads.
#include "support/files.hpp"
#include "support/player.hpp"

#include "echelon/game/duel.hpp"
#include "echelon/game/duel_bench.hpp"

#include <set>

namespace echelon::test {

TEST_CASE("A win rate has Wilson's interval")
{
    const auto [least, most] = WinRate{15, 20}.interval();
    CHECK(std::abs(least - 0.531) < 0.001);
    CHECK(std::abs(most - 0.888) < 0.001);
    CHECK(WinRate{}.interval() == std::pair(0.0, 1.0));
}

TEST_CASE("A trial with a leader on foot is watched as the bench played it", "[threads]")
{
    Player player;
    const std::vector<DuelRow> table = must(loadDuelTable(player.game().assets()));
    DuelSeries series{
        *std::ranges::find_if(
            table, [](const DuelRow& row) { return row.name.find("on foot") != std::string::npos; }),
        player.state().rules};
    series.row.size = 24;
    series.seeds = 2;
    DuelBench bench;
    for (bench.start(series); bench.isRunning(); bench.collect()) {
        player.say("tick 1");
    }
    REQUIRE(bench.trials().size() == 2);
    const Trial& trial = bench.trials().back();
    CHECK_FALSE(trial.script.empty());

    Duel alone = must(Duel::stage(series.rules, series.row, trial.seed));
    while (!alone.isOver()) {
        alone.tick();
    }
    must(player.game().watch(series, trial));
    player.say(fmt::format("tick 90; rewind {} again", player.state().tick + 40));
    player.say(fmt::format("tick {}", trial.endedAt - player.state().tick));
    CHECK(describeDifference(player.state(), alone.simulation.state()).value_or("none") == "none");
}

TEST_CASE("Slow ticks are profiled by thread and can be retuned and rewound while one runs", "[threads]")
{
    const auto game = must(Game::create({.assets = {sourceFolder() / "assets"},
                                         .match = {.scenario = "flat"},
                                         .threads = 2,
                                         .slowTick = Seconds{}}));
    const auto runFrames = [&](std::uint32_t until) {
        while (game->client().look().tick < until) {
            game->runFrame(Clock::tickLength);
        }
    };
    const Outcome men = must(game->session().apply(Spawn{.count = 2000}));
    must(game->session().apply(OrderUnits{men.units, Order::to(OrderKind::Move, {at(40, 0)})}));
    game->inspector().setOn(true);
    runFrames(5);
    must(game->ruleEditor().set(TypeId{}, "speed", 6));
    runFrames(10);
    CHECK(game->client().look().rules[TypeId{}].speed == 6_fx);
    must(game->rewind(3));
    CHECK(game->client().look().rules[TypeId{}].speed == 4_fx);
    must(game->repeatOrders());
    runFrames(12);
    game->finishTick();
    CHECK(game->client().look().rules[TypeId{}].speed == 6_fx);

    const Profiler::Capture& tick = game->profiler().capture(Profiler::Subject::LastTick);
    CHECK(tick.whole.thread == Profiler::tickThread);
    CHECK(std::ranges::count(tick.spans, "guidance", &Profiler::Span::name) == 1);
}

TEST_CASE("The profiler shows a worker's part in a tick on a row of his own", "[threads]")
{
    const Workers workers(2);
    TickTimes times;
    std::atomic<int> arrivals = 0;
    times.measure(TickPhase::Guidance, [&] {
        // Each waits for the other, so that one thread cannot do both.
        workers.forEach(2, 1, [&](std::size_t /*piece*/) {
            for (++arrivals; arrivals < 2;) {
                std::this_thread::yield();
            }
        });
    });
    Profiler profiler;
    profiler.noteTick(1, times, workers, false);
    std::set<std::string> threads;
    for (const Profiler::Span& span : profiler.capture(Profiler::Subject::WorstTick).spans) {
        threads.insert(Profiler::nameOfThread(span.thread));
    }
    CHECK(threads == std::set<std::string>{"main", "worker 1"});
}

} // namespace echelon::test
