#include "echelon/game/host.hpp"

namespace echelon {

void Host::wait(std::chrono::milliseconds duration)
{
    constexpr std::chrono::milliseconds frameLength{10};
    if (!isInRealTime()) {
        for (; duration.count() > 0 && !isQuitting_; duration -= frameLength) {
            runFrame(std::min(duration, frameLength), true);
        }
        return;
    }
    const Seconds end = game_.time() + (std::chrono::steady_clock::now() - lastFrame_) + duration;
    do {
        runRealFrame();
    } while (game_.time() < end && !isQuitting_);
}

void Host::runRealFrame()
{
    std::this_thread::sleep_until(lastFrame_ + rest());
    const auto now = std::chrono::steady_clock::now();
    runFrame(now - std::exchange(lastFrame_, now), true);
}

} // namespace echelon
