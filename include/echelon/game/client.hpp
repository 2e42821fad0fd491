#pragma once

#include "echelon/control/player_controls.hpp"
#include "echelon/game/match_info.hpp"
#include "echelon/game/session_listener.hpp"
#include "echelon/game/settings.hpp"

#include <memory>

namespace echelon {

/// A line for the player, shown for a few seconds.
struct Notice {
    std::string text;
    Seconds age{};
};

/// A message with its first letter made a capital.
std::string capitalised(std::string text);

/// One person in a match: his camera, selection, tools and notices. All that it knows of the match is what
/// its connection shows it.
class Client final : public CommandSink, public SessionListener {
public:
    static constexpr Seconds noticeLifetime{5};

    Client(std::unique_ptr<Connection> connection, const MatchInfo& info, const Settings& settings,
           glm::vec2 viewSize);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client() override = default;

    const PlayerView& look() const override { return connection_->look(); }
    using CommandSink::submit;
    void submit(Submission submission) override;
    void attemptAll(std::vector<Command> commands, Sequel sequel) override;
    void notify(std::string text) override;

    void beforeTick() override { controls_.beforeTick(); }
    void absorb(std::span<const Event> events) override;
    void afterTick() override { controls_.sounds().hearTick(); }
    ClientState stored() const override { return {controls_.viewpoint(), tutorial_}; }

    void restore(const ClientState& state);
    void beginTutorial(Chapter chapter) { tutorial_.emplace(chapter); }
    void afterFrame(Seconds elapsed);

    PlayerControls& controls() { return controls_; }
    const PlayerControls& controls() const { return controls_; }
    const std::optional<Tutorial>& tutorial() const { return tutorial_; }
    /// For him: when his alliance has lost, the others may fight on.
    bool isOver() const;
    /// The tick at which it became so, for a match may run on.
    std::uint32_t endedAt() const { return endedAt_.value_or(look().tick); }
    /// Oldest first.
    const std::vector<Notice>& notices() const { return notices_; }

private:
    void heedAnnouncements();
    void report(const Event& event);
    void sound(const Event& event);
    bool concernsHim(const Event& event) const
    {
        return (event.team == look().team || event.isProclaimed()) && !isSpectating_;
    }

    std::unique_ptr<Connection> connection_;
    bool isSpectating_;
    PlayerControls controls_;
    std::optional<Tutorial> tutorial_;
    std::vector<Notice> notices_;
    bool hasSoundedEnd_ = false;
    std::uint32_t heardUntil_ = connection_->look().tick; ///< The first tick whose announcements are news.
    std::optional<std::uint32_t> endedAt_;
    /// Replies watch this, because they may come after he has left.
    std::shared_ptr<bool> presence_ = std::make_shared<bool>();
};

} // namespace echelon
