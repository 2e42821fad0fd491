#pragma once

#include "echelon/game/game.hpp"

namespace echelon {

/// What the console needs from the program round it. As it stands it is the headless one: no picture, and
/// time that passes only when asked, except in a network match.
class Host {
public:
    explicit Host(Game& game) : game_(game) {}
    virtual ~Host() = default;

    /// Runs frames for this long.
    void wait(std::chrono::milliseconds duration);
    /// Rests a moment, and runs a frame for the time that has really passed since the last.
    virtual void runRealFrame();

    virtual void runFrame(Seconds elapsed, bool runsClock) { game_.runFrame(elapsed, runsClock); }

    virtual Result<> screenshot(const std::filesystem::path& /*path*/)
    {
        return failure("--headless draws nothing; use --offscreen for screenshots");
    }

    /// Reads the rules again, and with a picture the models.
    virtual Result<> reload() { return game_.ruleEditor().reload(RuleEditor::Edits::AreDropped); }

    void quit() { isQuitting_ = true; }
    bool isQuitting() const { return isQuitting_; }
    Game& game() { return game_; }

protected:
    virtual bool isInRealTime() const { return game_.isConnected(); }
    /// Between real frames, so that they do not take a whole core.
    virtual std::chrono::milliseconds rest() { return std::chrono::milliseconds(4); }
    /// The time since the last frame is not owed to the clock.
    void forgiveTime() { lastFrame_ = std::chrono::steady_clock::now(); }

private:
    Game& game_;
    std::chrono::steady_clock::time_point lastFrame_ = std::chrono::steady_clock::now();
    bool isQuitting_ = false;
};

} // namespace echelon
