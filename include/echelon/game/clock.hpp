#pragma once

#include "echelon/control/input_event.hpp"
#include "echelon/sim/ids.hpp"

namespace echelon {

/// Turns the uneven time between frames into whole ticks, and says how far the picture is between two.
class Clock {
public:
    static constexpr std::chrono::microseconds tickLength{1'000'000 / ticksPerSecond};

    /// A longer frame counts as this long: a slow machine then runs the game slowly, where catching up would
    /// make each frame slower than the last.
    static constexpr Seconds longestFrame{0.25};

    /// The number of ticks now due.
    int advance(Seconds elapsed, float speed)
    {
        if (!isPaused_) {
            owed_ += std::chrono::round<std::chrono::microseconds>(std::min(elapsed, longestFrame) * speed);
        }
        const auto due = static_cast<int>(owed_ / tickLength);
        owed_ %= tickLength;
        return due;
    }

    float blend() const { return isPaused_ ? 1 : static_cast<float>(Seconds(owed_) / tickLength); }
    bool isPaused() const { return isPaused_; }

    void setPaused(bool isPaused)
    {
        // A paused picture shows the last tick itself, so the next one is due at once and nobody steps back.
        if (isPaused_ && !isPaused) {
            owed_ = tickLength - std::chrono::microseconds(1);
        }
        isPaused_ = isPaused;
    }

private:
    std::chrono::microseconds owed_{};
    bool isPaused_ = false;
};

} // namespace echelon
