#pragma once

#include "tools.hpp"

namespace echelon {

/// The last few seconds of one timing.
class History {
public:
    void add(float milliseconds)
    {
        values_[std::exchange(next_, (next_ + 1) % values_.size())] = milliseconds;
    }
    void plot(std::string_view name) const;

private:
    std::array<float, 160> values_{};
    std::size_t next_ = 0;
};

/// The zones of a tick or a frame by thread, and the recent past of each phase.
class TimingsTab {
public:
    /// Every frame, open or not, so that the plots already have a past when it opens.
    void record(Game& game, Seconds elapsed);
    void draw(const PanelContext& context);

private:
    void drawPlots() const;

    Profiler::Subject subject_ = Profiler::Subject::WorstTick;
    History frames_;
    std::array<History, framePhaseNames.size()> framePhases_;
    std::array<History, renderPassNames.size()> passes_;
    std::array<History, tickPhaseNames.size()> tickPhases_;
    std::uint32_t lastTick_ = 0;
};

} // namespace echelon
