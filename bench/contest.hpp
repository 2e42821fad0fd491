// Machines are noisy, so every figure is a ratio to a peer, and the two take turns within one run.
#pragma once

#include "echelon/sim/simulation.hpp"

#include <benchmark/benchmark.h>

#include <chrono>
#include <stdexcept>

namespace echelon::bench {

template <class Work>
double secondsFor(Work&& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Adds up the time of both sides. When it goes out of scope it reports each in `unit`s of time, and the
/// ratio.
class Contest {
public:
    Contest(benchmark::State& state, std::string unit, double secondsPerUnit)
        : state_(state), unit_(std::move(unit)), scale_(secondsPerUnit)
    {
    }
    Contest(const Contest&) = delete;
    Contest& operator=(const Contest&) = delete;

    ~Contest()
    {
        state_.counters["ours_" + unit_] = ours_ / rounds_ / scale_;
        state_.counters["peer_" + unit_] = peer_ / rounds_ / scale_;
        state_.counters["times_faster"] = peer_ / ours_;
    }

    /// `count` is how many things each side does in this round.
    template <class Ours, class Peer>
    void round(Ours&& ours, Peer&& peer, double count = 1)
    {
        peer_ += secondsFor(peer);
        ours_ += secondsFor(ours);
        rounds_ += count;
    }

private:
    benchmark::State& state_;
    std::string unit_;
    double scale_;
    double ours_ = 0;
    double peer_ = 0;
    double rounds_ = 0;
};

/// The time of each tick of a run that is played more than once. The least is kept, since the same tick does
/// the same work, and a shared machine now and then stalls for longer than any tick takes.
class TickLog {
public:
    void note(std::size_t tick, double seconds)
    {
        seconds_.resize(std::max(seconds_.size(), tick + 1), seconds);
        seconds_[tick] = std::min(seconds_[tick], seconds);
    }

    void report(benchmark::State& state) const
    {
        std::vector<double> sorted = seconds_;
        std::ranges::sort(sorted);
        state.counters["median_ms"] = sorted[sorted.size() / 2] * 1000;
        state.counters["worst_ms"] = sorted.back() * 1000;
        state.counters["worst_tick"] =
            static_cast<double>(std::ranges::max_element(seconds_) - seconds_.begin());
        state.counters["times_as_long"] = sorted.back() / sorted[sorted.size() / 2];
    }

private:
    std::vector<double> seconds_;
};

template <class T>
T must(Result<T> result)
{
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    return std::move(*result);
}

inline Simulation simulationOn(World world, int threads = 1)
{
    return {must(loadRules({ECHELON_SOURCE_FOLDER "/assets"})), std::move(world), Workers(threads)};
}

/// A standing group of a hundred spearmen, ten by ten, ordered to march by `way`.
inline void addCompany(Simulation& simulation, Vec2 centre, Vec2 way)
{
    const Outcome men = must(simulation.apply(Spawn{.at = {centre}, .count = 100, .facing = headingOf(way)}));
    const GroupHandle group = must(simulation.apply(FormGroup{men.units})).group;
    must(simulation.apply(OrderGroup{group, Order::to(OrderKind::Move, {centre + way})}));
}

} // namespace echelon::bench
