#include "contest.hpp"
#include "support/process.hpp"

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

} // namespace
} // namespace echelon::bench
