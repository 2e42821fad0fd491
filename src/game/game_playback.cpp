// Watching a replay.

#include "echelon/game/game.hpp"

namespace echelon {

Result<> Game::watch(const std::filesystem::path& path)
{
    if (std::error_code ignored; std::filesystem::equivalent(path, recording(), ignored)) {
        finishRecording();
    }
    writer_.finish();
    auto file = RecordFile::read(path, FileKind::Replay);
    return file ? watch(std::move(*file)) : file.error();
}

Result<> Game::watch(RecordFile file)
{
    auto replay = Replay::open(std::move(file));
    auto start = replay ? replay->rewindTo(0) : replay.error();
    auto match = start ? resume(std::move(*start), replay->file(), true) : start.error();
    if (!match) {
        return match.error();
    }
    install(std::move(*match));
    playback_ = {std::move(*replay)};
    if (!playback_->replay.isComplete()) {
        match_->notify("this recording was cut short, and plays as far as it got");
    }
    return {};
}

Result<> Game::seek(std::uint32_t tick)
{
    if (!playback_) {
        return failure("no replay is being watched");
    }
    const Replay& replay = playback_->replay;
    tick = std::clamp(tick, replay.firstTick(), replay.lastTick());
    if (tick < match_->state().tick || replay.snapshotBefore(tick) > match_->state().tick) {
        if (auto rewound = rewindTo(tick); !rewound) {
            return rewound;
        }
    }
    const Progress progress = progress_.part("seeking", 0, 1);
    for (const std::uint32_t from = match_->state().tick;
         match_->state().tick < tick && !playback_->isOver;) {
        progress.report(static_cast<int>(match_->state().tick - from), static_cast<int>(tick - from));
        playTick();
    }
    match_->controls().refreshScene();
    return {};
}

/// The match is replaced, but whoever watches keeps his place.
Result<> Game::rewindTo(std::uint32_t tick)
{
    Replay& replay = playback_->replay;
    auto snapshot = replay.rewindTo(tick);
    if (snapshot) {
        snapshot->viewpoint = match_->controls().viewpoint();
    }
    auto match = snapshot ? resume(std::move(*snapshot), replay.file(), true) : snapshot.error();
    if (!match) {
        playback_->isOver = true;
        return match.error();
    }
    (*match)->controls().lookAs(match_->controls().scene().eyes);
    (*match)->clock().setPaused(match_->clock().isPaused());
    install(std::move(*match));
    playback_->isOver = playback_->hasStrayed = false;
    return {};
}

void Game::playTick()
{
    if (playback_->isOver) {
        match_->clock().setPaused(true);
        return;
    }
    Result<> played = playTurn();
    if (played && match_->state().tick == playback_->replay.lastTick()) {
        played = playTurn(); // The commands that came after the last tick.
        playback_->isOver = true;
    }
    if (playback_->isOver || !played) {
        playback_->isOver = true;
        match_->clock().setPaused(true);
        played ? match_->notify("the end of the replay") : warn(played.error().message);
    }
}

Result<> Game::playTurn()
{
    Playback& playback = playback_.value();
    const auto turn = playback.replay.nextTurn();
    if (!turn || !*turn) {
        playback.isOver = true;
        return turn ? Result<>() : turn.error();
    }
    bool agrees = true;
    for (const StoredCommand& stored : (*turn)->commands) {
        agrees = match_->replay(stored.command) && agrees;
    }
    if ((*turn)->hash) {
        match_->tick();
        agrees = agrees && quickHashOf(match_->state()) == (*turn)->hash;
    }
    playback.hasStrayed = playback.hasStrayed || !agrees;
    if (!agrees && !playback.firstTickThatDiffers) {
        playback.firstTickThatDiffers = match_->state().tick;
        warn(fmt::format(
            "{}: from tick {} this version plays it differently, so it is put right at each snapshot",
            playback.replay.file().name(), match_->state().tick));
    }
    return playback.hasStrayed && playback.replay.isAtSnapshot() ? rewindTo(match_->state().tick)
                                                                 : Result<>();
}

} // namespace echelon
