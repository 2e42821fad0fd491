#pragma once

#include "echelon/game/duel_scene.hpp"
#include "echelon/game/timeline.hpp"

#include <atomic>
#include <mutex>
#include <thread>

namespace echelon {

/// The rows of all the files in `assets/duels` that are judged by who wins.
Result<std::vector<DuelRow>> loadDuelTable(const Assets& assets);

/// One duel on many seeds, perhaps for each of several values of a number.
struct DuelSeries {
    static constexpr int mostSeeds = 200;
    static constexpr int mostValues = 20;

    struct Sweep {
        std::optional<TypeId> type; ///< Without one, the key names a tunable of the match.
        std::string key;
        std::vector<double> values;
    };

    DuelRow row;
    Rules rules;
    std::vector<Command> tuning; ///< What makes the tunables as they are wanted.
    int seeds = 1;
    std::optional<Sweep> sweep;

    std::size_t stepCount() const { return sweep ? sweep->values.size() : 1; }
    std::size_t trialCount() const { return stepCount() * seeds; }
    std::vector<Command> tuningAt(std::size_t step) const;
    /// Such as "archer weapon.range".
    std::string nameOfSweep() const;
};

struct Trial {
    std::size_t step = 0; ///< Of the sweep.
    int seed = 0;
    bool isWon = false; ///< By the first side.
    double seconds = 0; ///< From the first blow.
    std::array<int, 2> menLeft{};
    std::uint32_t endedAt = 0;
    Vec2 place; ///< Where it was fought.
    CommandLog script;
};

/// A share of wins, with the range that holds the true one nineteen times in twenty.
struct WinRate {
    int wins = 0;
    int trials = 0;

    double share() const { return trials > 0 ? 1.0 * wins / trials : 0; }
    /// Wilson's score interval, which is sound for few trials and at 0 and 1 too.
    std::pair<double, double> interval() const;
};

/// Plays a series on other threads. Each trial is a simulation of its own, so the result never depends on
/// them.
class DuelBench {
public:
    DuelBench() = default;
    DuelBench(const DuelBench&) = delete;
    DuelBench& operator=(const DuelBench&) = delete;
    ~DuelBench() { cancel(); }

    /// In place of the last.
    void start(DuelSeries series);
    /// The trials that are done are kept.
    void cancel();
    /// Takes up those that have ended since the last call.
    void collect();

    bool isRunning() const { return !threads_.empty(); }
    const std::optional<DuelSeries>& series() const { return series_; }
    /// By step, and then by seed.
    const std::vector<Trial>& trials() const { return trials_; }
    std::span<const Trial> trialsAt(std::size_t step) const;
    WinRate winRateAt(std::size_t step) const;
    /// Why a duel could not be set up, which ends the series.
    const std::optional<Error>& problem() const { return problem_; }
    /// A line for each trial.
    std::string csv() const;

private:
    void work(const DuelSeries& series);
    void join();

    std::optional<DuelSeries> series_;
    std::vector<Trial> trials_;
    std::optional<Error> problem_;

    std::vector<std::thread> threads_;
    std::atomic<std::size_t> nextTrial_ = 0;
    std::atomic<std::size_t> threadsDone_ = 0;
    std::atomic<bool> isCancelled_ = false;
    std::mutex mutex_;
    std::vector<Result<Trial>> ended_;
};

} // namespace echelon
