#pragma once

#include "console_tab.hpp"
#include "duels_tab.hpp"
#include "inspect_tab.hpp"
#include "presets_tab.hpp"
#include "rules_tab.hpp"
#include "timings_tab.hpp"

namespace echelon {

class DebugPanel {
public:
    /// Returns its left edge.
    float draw(PanelContext& context, bool& isOpen, Replacement& wanted);
    bool isPlayingDuels() const { return duels_.isRunning(); }
    TimingsTab& timings() { return timings_; }
    ConsoleTab& console() { return console_; }

private:
    void drawTunables(const PanelContext& context);
    void drawSpawnTools(const PanelContext& context);
    void drawIsland(const PanelContext& context, Replacement& wanted);

    std::string search_;
    int clientsSeen_ = 0;
    IslandPlan island_;

    TypeId spawnType_{};
    int spawnTeam_ = 0;
    int spawnCount_ = 25;
    int spawnRank_ = 0;
    bool spawnsGroup_ = false;

    RulesTab rules_;
    PresetsTab presets_;
    InspectTab inspect_;
    DuelsTab duels_;
    TimingsTab timings_;
    ConsoleTab console_;
};

} // namespace echelon
