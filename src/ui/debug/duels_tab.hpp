#pragma once

#include "tools.hpp"

#include "echelon/game/duel_bench.hpp"

namespace echelon {

/// Sets up a series of duels, and shows what comes of it.
class DuelsTab {
public:
    void draw(const PanelContext& context, Replacement& wanted);
    bool isRunning() const { return bench_.isRunning(); }

private:
    /// A force that is picked by hand. Each choice is a place in its list.
    struct Pick {
        std::size_t type = 0;
        double count = 60;
        std::size_t formation = 0;
        std::size_t task = 0;
    };

    void drawScene(const Rules& rules);
    void drawSweep(const PanelContext& context);
    void drawControls(const PanelContext& context);
    DuelSeries seriesFor(const PanelContext& context) const;

    std::optional<Result<std::vector<DuelRow>>> table_;
    std::size_t scene_ = 0; ///< From 1 it is a row of the table.
    std::array<Pick, 2> picks_;
    double seeds_ = 20;

    bool sweeps_ = false;
    std::size_t sweptType_ = 0; ///< One past the types, it is the tunables.
    std::size_t sweptNumber_ = 0;
    DuelSeries::Sweep sweep_;
    std::array<double, 2> ends_{};
    double valueCount_ = 6;

    DuelBench bench_;
    std::size_t shownStep_ = 0;
};

/// The win rate or its curve, and the trials of one step. Returns one that has been clicked.
const Trial* drawDuelResults(const DuelBench& bench, std::size_t& shownStep);

} // namespace echelon
