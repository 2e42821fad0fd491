// Going back and forth in the live match, and the ghosts of how it went before.

#include "echelon/game/game.hpp"
#include "echelon/game/session.hpp"

namespace echelon {

Result<> Game::checkMayTinker() const
{
    if (playback_) {
        return failure("a replay can only be watched");
    }
    return isInNetworkMatch() ? network_->permits(request::Submit{.asReferee = true}) : Result<>();
}

Result<> Game::referee(Command command)
{
    Result<Outcome> outcome = Outcome{};
    if (const auto may = checkMayTinker(); !may) {
        return may.error();
    }
    if (isInNetworkMatch()) {
        // He is the host, so he hears at once.
        network_->ask(request::Submit{{std::move(command)}, true},
                      [&](const Result<Outcome>& heard) { outcome = heard; });
    } else {
        outcome = session().apply(std::move(command));
    }
    return outcome ? Result<>() : outcome.error();
}

Result<std::unique_ptr<Session>> Game::resume(const Checkpoint& checkpoint)
{
    writer_.finish();
    auto saved = checkpoint.unpacked();
    auto session = saved ? Session::resume(std::move(*saved), Session::Mode::Play, workers_,
                                           progress_.part("finding the ways", 0, 1))
                         : saved.error();
    if (session) {
        (*session)->setReports(checkpoint.reports);
        (*session)->setCommandDelay(isConnected() ? 0 : options_.commandDelay);
    }
    return session;
}

template <class Step>
void Game::runUntil(const Session& session, std::uint32_t tick, Step step)
{
    const bool isLong = tick > session.state().tick + ticksPerSecond;
    const Progress progress = isLong ? progress_.part("playing it again", 0, 1) : Progress();
    for (const std::uint32_t from = session.state().tick; session.state().tick < tick;) {
        progress.report(static_cast<int>(session.state().tick - from), static_cast<int>(tick - from));
        step();
    }
}

Result<> Game::rewind(std::uint32_t tick)
{
    if (auto may = checkMayTinker(); !may) {
        return may;
    }
    finishTick();
    const std::uint32_t now = session_->state().tick;
    if (const std::uint32_t first = timeline_.firstTick().value_or(now); tick < first || tick > now) {
        return failure("the timeline holds ticks {} to {}, and not {}", first, now, tick);
    }
    if (!timeline_.firstTick()) {
        return {};
    }
    const auto checkpoint = timeline_.checkpointBefore(tick);
    auto earlier = resume(*checkpoint);
    if (!earlier) {
        return earlier.error();
    }
    const ClientState before = client_->stored();
    const Issuer person = client_->look().owner;
    const bool seesAll = client_->look().seesAll;
    const bool onlyWatches = client_->controls().onlyWatches();
    (*earlier)->clock().setPaused(clock().isPaused());
    // The recording is of the match as it comes to be. Where it cannot be cut, another begins.
    if (std::optional<Recorder>& recorder = session_->recorder();
        recorder && !recorder->cutBackTo(checkpoint->tick)) {
        finishRecording();
    }
    timeline_.goBackTo(checkpoint, now);
    exchangeSession(std::move(*earlier));
    runUntil(*session_, tick, [&] { session_->tick(); });
    timeline_.setRepeatsOrders(false);

    if (isInNetworkMatch()) {
        takeNetworkSeat(network_->self()->player);
        network_->noteRewind();
    } else {
        seat(session_->connect(person, seesAll));
    }
    if (onlyWatches) {
        client_->controls().watchOnly();
    }
    client_->restore(before);
    ++rewinds_;
    return {};
}

Result<> Game::scrubTo(std::uint32_t tick)
{
    finishTick();
    if (tick < session_->state().tick) {
        return rewind(tick);
    }
    if (auto may = checkMayTinker(); !may) {
        return may;
    }
    const bool wasRepeating = timeline_.repeatsOrders();
    timeline_.setRepeatsOrders(true);
    runUntil(*session_, std::min(tick, timeline_.lastTick().value_or(tick)), [&] { this->tick(); });
    timeline_.setRepeatsOrders(wasRepeating);
    client_->controls().refreshScene();
    return {};
}

Result<> Game::repeatOrders()
{
    finishTick();
    const std::optional<Run>& run = timeline_.oldRun();
    if (!run || !timeline_.lastTick()) {
        return failure("go back first: there are no orders ahead to give again");
    }
    auto ghosts = resume(*run->start);
    if (!ghosts) {
        return ghosts.error();
    }
    ghostSession_ = std::move(*ghosts);
    ghostCommands_ = run->commands;
    timeline_.setRepeatsOrders(true);
    moveGhosts();
    return {};
}

void Game::stopRepeatingOrders()
{
    timeline_.setRepeatsOrders(false);
    hideGhosts();
}

void Game::hideGhosts()
{
    ghostSession_.reset();
    client_->controls().showGhosts(nullptr);
}

void Game::moveGhosts()
{
    const std::uint32_t now = session_->state().tick;
    if (!timeline_.oldRun() || now > timeline_.oldRun()->end) {
        hideGhosts();
        return;
    }
    runUntil(*ghostSession_, now, [&] {
        giveDueCommands(*ghostSession_, ghostCommands_);
        ghostSession_->tick();
    });
    // Under his own fog, as it was then.
    const PlayerView then = ghostSession_->look(client_->look().owner, client_->look().seesAll);
    client_->controls().showGhosts(&then);
}

} // namespace echelon
