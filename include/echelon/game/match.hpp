#pragma once

#include "echelon/ai/commander.hpp"
#include "echelon/base/phrase.hpp"
#include "echelon/control/player_controls.hpp"
#include "echelon/game/clock.hpp"
#include "echelon/game/scenario.hpp"
#include "echelon/game/settings.hpp"
#include "echelon/game/tutorial.hpp"

namespace echelon {

/// A line for the player, shown for a few seconds.
struct Notice {
    std::string text;
    Seconds age{};
};

/// One scenario being played: its simulation, its clock and the player's controls.
class Match final : public CommandSink {
public:
    static constexpr Seconds noticeLifetime{5};

    Match(const Scenario& scenario, Opening opening, const Settings& settings, glm::vec2 viewSize,
          bool isSpectated);
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    ~Match() override = default;

    const Simulation& simulation() const override { return simulation_; }
    Result<Outcome> apply(const Command& command) override;
    void notify(std::string text) override;
    void answer(const Command& command, bool isDone) override;

    void tick();
    void afterFrame(Seconds elapsed);

    const SimState& state() const { return simulation_.state(); }
    const std::string& title() const { return title_; }
    /// Nothing unless the terrain is a generated island.
    const std::optional<IslandPlan>& island() const { return island_; }
    bool isSandbox() const { return isSandbox_; }
    Clock& clock() { return clock_; }
    const Clock& clock() const { return clock_; }
    PlayerControls& controls() { return controls_; }
    const PlayerControls& controls() const { return controls_; }

    bool isSpectated() const { return isSpectated_; }
    const std::optional<Tutorial>& tutorial() const { return tutorial_; }
    bool isOver() const { return state().winner || (tutorial_ && tutorial_->isOver()); }
    /// The size of each team's army, every five seconds until the match is won.
    const std::vector<std::array<int, teamCount>>& history() const { return history_; }
    int fallenOf(Team team) const { return fallen_[static_cast<std::size_t>(team)]; }
    /// Oldest first.
    const std::vector<Notice>& notices() const { return notices_; }

private:
    void absorbChanges();
    void report(const Event& event);
    void sound(const Event& event);

    std::string title_;
    bool isSandbox_;
    bool isSpectated_;
    std::optional<IslandPlan> island_;
    Simulation simulation_;
    Clock clock_;
    PlayerControls controls_;
    std::vector<Commander> commanders_;
    std::optional<Tutorial> tutorial_;
    std::vector<Notice> notices_;
    std::vector<std::array<int, teamCount>> history_;
    std::array<int, teamCount> fallen_{};
    bool hasSoundedEnd_ = false;
};

/// Such as "Captain, Veteran Spearman 12".
Phrase describeLeader(const SimState& state, const UnitGroup& group);

/// Such as "marching, 2 more" or "following".
Phrase describeOrders(const SimState& state, const UnitGroup& group);

} // namespace echelon
