#pragma once

#include "echelon/ai/commander.hpp"
#include "echelon/base/phrase.hpp"
#include "echelon/control/player_controls.hpp"
#include "echelon/game/clock.hpp"
#include "echelon/game/saved_match.hpp"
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

    /// In a replay nobody thinks, and the player can only watch.
    Match(MatchInfo info, Simulation simulation, const Settings& settings, glm::vec2 viewSize,
          bool isReplay = false);
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    ~Match() override = default;

    const Simulation& simulation() const override { return simulation_; }
    Result<Outcome> apply(const Command& command) override;
    void notify(std::string text) override;
    void answer(const Command& command, bool isDone) override;

    /// One from a recording. Returns whether it is still accepted.
    bool replay(const Command& command);
    void keepJournal() { simulation_.keepJournal(); }
    std::vector<StoredCommand> takeJournal() { return simulation_.takeJournal(); }
    SavedMatch copy() const { return {info_, state(), controls_.viewpoint()}; }

    void tick();
    void afterFrame(Seconds elapsed);

    const SimState& state() const { return simulation_.state(); }
    const MatchInfo& info() const { return info_; }
    const std::string& title() const { return info_.title; }
    bool isSandbox() const { return info_.isSandbox; }
    Clock& clock() { return clock_; }
    const Clock& clock() const { return clock_; }
    PlayerControls& controls() { return controls_; }
    const PlayerControls& controls() const { return controls_; }

    bool isSpectated() const { return info_.choice.isSpectated; }
    const std::optional<Tutorial>& tutorial() const { return info_.tutorial; }
    bool isOver() const { return state().winner || (tutorial() && tutorial()->isOver()); }
    /// Oldest first.
    const std::vector<Notice>& notices() const { return notices_; }

private:
    void absorbChanges();
    void report(const Event& event);
    void sound(const Event& event);

    MatchInfo info_;
    bool isReplay_;
    Simulation simulation_;
    Clock clock_;
    PlayerControls controls_;
    std::vector<Notice> notices_;
    bool hasSoundedEnd_ = false;
};

/// Such as "Captain, Veteran Spearman 12".
Phrase describeLeader(const SimState& state, const UnitGroup& group);

/// Such as "marching, 2 more" or "following".
Phrase describeOrders(const SimState& state, const UnitGroup& group);

} // namespace echelon
