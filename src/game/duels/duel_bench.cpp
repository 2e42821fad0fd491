#include "echelon/game/duel_bench.hpp"

#include "echelon/game/duel.hpp"

namespace echelon {

Result<std::vector<DuelRow>> loadDuelTable(const Assets& assets)
{
    std::vector<DuelRow> table;
    for (const char* file : {"companies.toml", "armies.toml", "sieges.toml"}) {
        const auto rows = loadDuels(assets.shipped / "duels" / pathOf(file));
        if (!rows) {
            return rows.error();
        }
        std::ranges::copy_if(*rows, std::back_inserter(table), [](const DuelRow& row) { return !row.saves; });
    }
    return table;
}

std::vector<Command> DuelSeries::tuningAt(std::size_t step) const
{
    std::vector<Command> commands = tuning;
    if (sweep) {
        commands.push_back(sweep->type ? Command(SetRule{*sweep->type, sweep->key, sweep->values[step]})
                                       : Command(SetTunable{sweep->key, sweep->values[step]}));
    }
    return commands;
}

std::string DuelSeries::nameOfSweep() const
{
    if (!sweep) {
        return {};
    }
    return sweep->type ? fmt::format("{} {}", rules[*sweep->type].name, sweep->key) : sweep->key;
}

std::pair<double, double> WinRate::interval() const
{
    constexpr double deviations = 1.96;
    constexpr double spread = deviations * deviations;
    const double middle = (wins + spread / 2) / (trials + spread);
    const double half = deviations * std::sqrt(wins * (1 - share()) + spread / 4) / (trials + spread);
    return {std::max(0.0, middle - half), std::min(1.0, middle + half)};
}

void DuelBench::start(DuelSeries series)
{
    cancel();
    trials_.clear();
    problem_.reset();
    nextTrial_ = 0;
    threadsDone_ = 0;
    isCancelled_ = false;
    const DuelSeries& started = series_.emplace(std::move(series));
    // One core is left to the game.
    const std::size_t count = std::max(2U, std::thread::hardware_concurrency()) - 1;
    while (threads_.size() < std::min(count, started.trialCount())) {
        threads_.emplace_back([this, &started] { work(started); });
    }
}

void DuelBench::work(const DuelSeries& series)
{
    // Seed by seed, so that the whole curve shows early and then firms up.
    for (std::size_t next = 0; !isCancelled_ && (next = nextTrial_++) < series.trialCount();) {
        const std::size_t step = next % series.stepCount();
        const auto seed = static_cast<int>(next / series.stepCount());
        auto duel = Duel::stage(series.rules, series.row, seed, series.tuningAt(step));
        while (duel && !duel->isOver() && !isCancelled_) {
            duel->tick();
        }
        const std::scoped_lock lock(mutex_);
        if (!duel) {
            ended_.emplace_back(duel.error());
            isCancelled_ = true;
        } else if (duel->isOver()) {
            ended_.emplace_back(Trial{step,
                                      seed,
                                      duel->isWonByFirstSide(),
                                      duel->secondsSinceFirstBlow(),
                                      {duel->menLeft(0), duel->menLeft(1)},
                                      duel->simulation.state().tick,
                                      duel->whereItWasFought(),
                                      std::move(duel->script)});
        }
    }
    ++threadsDone_;
}

void DuelBench::join()
{
    std::ranges::for_each(threads_, &std::thread::join);
    threads_.clear();
}

void DuelBench::cancel()
{
    isCancelled_ = true;
    join();
    collect();
}

void DuelBench::collect()
{
    if (threadsDone_ == threads_.size()) {
        join();
    }
    const auto placeOf = [](const Trial& trial) { return std::pair(trial.step, trial.seed); };
    const std::scoped_lock lock(mutex_);
    for (Result<Trial>& trial : ended_) {
        if (trial) {
            const auto place = std::ranges::upper_bound(trials_, placeOf(*trial), {}, placeOf);
            trials_.insert(place, std::move(*trial));
        } else {
            problem_ = trial.error();
        }
    }
    ended_.clear();
}

std::span<const Trial> DuelBench::trialsAt(std::size_t step) const
{
    return {std::ranges::lower_bound(trials_, step, {}, &Trial::step),
            std::ranges::upper_bound(trials_, step, {}, &Trial::step)};
}

WinRate DuelBench::winRateAt(std::size_t step) const
{
    const std::span<const Trial> atStep = trialsAt(step);
    return {static_cast<int>(std::ranges::count_if(atStep, &Trial::isWon)), static_cast<int>(atStep.size())};
}

std::string DuelBench::csv() const
{
    // Names of types and numbers are plain, so nothing needs quotes.
    const auto* sweep = series_ && series_->sweep ? &*series_->sweep : nullptr;
    std::string text = (sweep != nullptr ? series_->nameOfSweep() + ',' : "") +
                       "seed,won,seconds,first side left,second side left\n";
    for (const Trial& trial : trials_) {
        text += sweep != nullptr ? fmt::format("{},", sweep->values[trial.step]) : "";
        text += fmt::format("{},{:d},{},{},{}\n", trial.seed, trial.isWon, trial.seconds, trial.menLeft[0],
                            trial.menLeft[1]);
    }
    return text;
}

} // namespace echelon
