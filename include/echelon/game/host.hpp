#pragma once

#include "echelon/game/game.hpp"

namespace echelon {

/// What the console needs from the program round it. As it stands it is the headless one: no picture, and
/// time that passes only when asked.
class Host {
public:
    explicit Host(Game& game) : game_(game) {}
    virtual ~Host() = default;

    /// Runs frames for this long.
    virtual void wait(std::chrono::milliseconds duration)
    {
        constexpr std::chrono::milliseconds frameLength{10};
        for (; duration.count() > 0 && !isQuitting_; duration -= frameLength) {
            runFrame(std::min(duration, frameLength), true);
        }
    }

    virtual void runFrame(Seconds elapsed, bool runsClock) { game_.runFrame(elapsed, runsClock); }

    virtual Result<> screenshot(const std::filesystem::path& /*path*/)
    {
        return failure("--headless draws nothing; use --offscreen for screenshots");
    }

    void quit() { isQuitting_ = true; }
    bool isQuitting() const { return isQuitting_; }
    Game& game() { return game_; }

private:
    Game& game_;
    bool isQuitting_ = false;
};

} // namespace echelon
