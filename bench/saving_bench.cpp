#include "contest.hpp"

#include "echelon/game/game.hpp"
#include "echelon/game/session.hpp"

namespace echelon::bench {
namespace {

/// What an autosave or a snapshot costs the frame, against packing it there and then.
void autosave(benchmark::State& state, const char* scenario)
{
    const auto game =
        must(Game::create({.assets = {ECHELON_SOURCE_FOLDER "/assets"}, .match = {.scenario = scenario}}));
    for (int tick = 0; tick < 200; ++tick) {
        game->tick();
    }
    const SavedMatch saved = game->session().copy();
    std::size_t bytes = 0;
    Contest contest(state, "ms", 1e-3);
    while (state.KeepRunning()) {
        contest.round([&] { benchmark::DoNotOptimize(game->session().copy()); },
                      [&] { bytes = must(saved.packed()).size(); });
    }
    state.counters["kilobytes"] = static_cast<double>(bytes) / 1000;
}

BENCHMARK_CAPTURE(autosave, skirmish, "skirmish")->Iterations(40);
BENCHMARK_CAPTURE(autosave, grandMarch, "grand-march")->Iterations(10);

} // namespace
} // namespace echelon::bench
