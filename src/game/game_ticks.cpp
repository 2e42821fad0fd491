// Running ticks. A slow one runs on a thread of its own while frames go on, and the picture follows that much
// later.

#include "echelon/game/game.hpp"
#include "echelon/game/session.hpp"

namespace echelon {

Session& Game::session() const
{
    session_->finishTick();
    return *session_;
}

void Game::tick()
{
    finishTick();
    startTick();
    finishTick();
}

bool Game::isTicking() const
{
    return session_->isTicking();
}

bool Game::areTicksSlow() const
{
    return options_.slowTick && session_->usualTickTime() >= *options_.slowTick;
}

void Game::startTick()
{
    if (playback_) {
        if (!beginTurn()) {
            return;
        }
    } else if (!std::exchange(hasTriedToRecord_, true) && !session_->recorder()) {
        recordInLibrary();
    }
    isTickUnfinished_ = true;
    hasTickOwnThread_ = areTicksSlow();
    if (hasTickOwnThread_) {
        session_->startTick();
    } else {
        session_->tick();
        finishTick();
    }
}

bool Game::awaitTick()
{
    const bool isDone = session_->waitForTick(patienceEndsAt_);
    if (isDone) {
        finishTick();
    }
    return isDone;
}

void Game::finishTick()
{
    session_->finishTick();
    if (!std::exchange(isTickUnfinished_, false)) {
        return;
    }
    logScript();
    lateBlend_ = std::max(0.0F, lateBlend_ - 1);
    profiler_.noteTick(session_->state().tick, workload().times, workers_, hasTickOwnThread_);
    if (inspector_.isOn() && inspector_.afterTick(client_->look()) && !isInNetworkMatch()) {
        clock().setPaused(true);
    }
    if (ghostSession_) {
        moveGhosts();
    }
    if (playback_) {
        finishTurn({});
        return;
    }
    if (std::cmp_greater_equal(session_->state().tick - autosavedAt_,
                               settings_.tunables.autosaveMinutes * 60 * ticksPerSecond)) {
        autosave();
    }
    if (network_) {
        network_->afterTick();
    }
}

void Game::runDueTicks(Seconds elapsed)
{
    // Where drawing is slow too, the two share the time.
    constexpr Seconds leastPatience{0.004};
    patienceEndsAt_ = std::chrono::steady_clock::now() +
                      std::chrono::ceil<std::chrono::microseconds>(
                          std::max(leastPatience, std::min(elapsed, Clock::longestFrame) / 2));
    untoldTime_ += elapsed;
    lateBlend_ = std::min(lateBlend_, 1.0F) +
                 static_cast<float>(elapsed * settings_.tunables.gameSpeed / Clock::tickLength);
    // A tick that is ready early waits for the picture, which would otherwise jump.
    const bool isEarly = isTicking() && lateBlend_ < 1 && elapsed > Seconds{};
    if (isEarly || !awaitTick()) {
        return;
    }
    const Seconds passed = std::exchange(untoldTime_, {});
    if (network_) {
        network_->update(passed);
        return;
    }
    for (int due = clock().advance(passed, settings_.tunables.gameSpeed);
         due > 0 && awaitTick() && !clock().isPaused(); --due) {
        startTick();
    }
}

float Game::blend()
{
    if (!areTicksSlow() && !isTicking()) {
        lateBlend_ = network_ ? network_->blend() : clock().blend();
    }
    return std::min(lateBlend_, 1.0F);
}

} // namespace echelon
