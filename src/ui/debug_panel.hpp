#pragma once

#include "console_tab.hpp"
#include "presets_tab.hpp"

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

class DebugPanel {
public:
    /// Every frame, open or not, so that the plots already have a past when it opens.
    void record(Game& game, Seconds elapsed);

    void draw(PanelContext& context, bool& isOpen);
    /// The match that the player has asked for. It is started after the panels are drawn, which hold on to
    /// the old.
    std::optional<MatchChoice> takeNewMatch() { return std::exchange(newMatch_, std::nullopt); }
    ConsoleTab& console() { return console_; }

private:
    void drawTunables(const PanelContext& context);
    void drawTimings() const;
    void drawSpawnTools(const PanelContext& context);

    void drawIsland(const PanelContext& context);

    std::string search_;
    int clientsSeen_ = 0;
    IslandPlan island_;
    std::optional<MatchChoice> newMatch_;
    History frames_;
    std::array<History, framePhaseNames.size()> framePhases_;
    std::array<History, renderPassNames.size()> passes_;
    std::array<History, tickPhaseNames.size()> tickPhases_;
    std::uint32_t lastTick_ = 0;

    TypeId spawnType_{};
    int spawnTeam_ = 0;
    int spawnCount_ = 25;
    int spawnRank_ = 0;
    bool spawnsGroup_ = false;
    PresetsTab presets_;
    ConsoleTab console_;
};

} // namespace echelon
