#include "scenes.hpp"
#include "support/process.hpp"

#include "echelon/game/game.hpp"
#include "echelon/game/session.hpp"

namespace echelon::bench {
namespace {

/// A bot's round trip through the pipes of the real program, in a skirmish that is cut down to 200 men. The
/// answer is read whole, and not parsed. The peer is `tick 1` in another run of the same match.
void stepAgainstTick(benchmark::State& state, const std::string& prefix)
{
    constexpr int callsInARound = 100;
    // The later companies of spearmen, and a few archers of each side.
    std::string trimming = "kill 233 234 263 264";
    for (int id = 149; id <= 232; ++id) {
        trimming += fmt::format(" {}", id);
    }
    const std::vector<std::string> command{ECHELON_PROGRAM, "--headless", "--threads", "1", "--script", "-"};
    test::Process stepping(command);
    test::Process ticking(command);
    std::size_t longestAnswer = 0;
    const auto round = [&](test::Process& game, const std::string& line) {
        for (int call = 0; call < callsInARound; ++call) {
            game.writeLine(prefix + line);
            longestAnswer = std::max(longestAnswer, game.readLine().size());
        }
    };
    for (test::Process* game : {&stepping, &ticking}) {
        game->writeLine(trimming);
        game->readLine();
    }
    Contest contest(state, "us", 1e-6);
    while (state.KeepRunning()) {
        contest.round([&] { round(stepping, "step 1"); }, [&] { round(ticking, "tick 1"); }, callsInARound);
    }
    state.counters["answer_bytes"] = static_cast<double>(longestAnswer);
}

BENCHMARK_CAPTURE(stepAgainstTick, asPlayer, "as 0 ")->Iterations(10);
BENCHMARK_CAPTURE(stepAgainstTick, seeingAll, "")->Iterations(10);

std::unique_ptr<Game> gameOf(const char* scenario)
{
    return must(Game::create({.assets = {ECHELON_SOURCE_FOLDER "/assets"}, .match = {.scenario = scenario}}));
}

/// Two minutes with the timeline and the profiler, which are on while the panel is closed, against the same
/// without. Then how much the timeline holds, and how long the worst rewind takes.
void closedPanel(benchmark::State& state, const char* scenario)
{
    const auto ours = gameOf(scenario);
    const auto bare = gameOf(scenario);
    bare->session().setTimeline(nullptr);
    Contest contest(state, "us", 1e-6);
    while (state.KeepRunning()) {
        contest.round([&] { aSecondOf(*ours); }, [&] { aSecondOf(bare->session()); }, ticksPerSecond);
    }
    ours->finishWriting();
    state.counters["timeline_kB"] = static_cast<double>(ours->timeline().bytes()) / 1000;
    state.counters["rewind_s"] = secondsFor([&] { must(ours->rewind(ours->session().state().tick - 1)); });
}

BENCHMARK_CAPTURE(closedPanel, skirmish, "skirmish")->Iterations(120);
BENCHMARK_CAPTURE(closedPanel, grandBattle, "grand-battle")->Iterations(120);

} // namespace
} // namespace echelon::bench
