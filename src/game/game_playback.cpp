// Watching a replay.

#include "echelon/game/game.hpp"
#include "echelon/game/session.hpp"

namespace echelon {

Result<> Game::watch(const std::filesystem::path& path)
{
    if (auto free = checkAlone(); !free) {
        return free;
    }
    if (std::error_code ignored; std::filesystem::equivalent(path, recording(), ignored)) {
        finishRecording();
    }
    writer_.finish();
    auto file = RecordFile::read(path, FileKind::Replay);
    return file ? watch(std::move(*file)) : file.error();
}

Result<> Game::watch(RecordFile file)
{
    const Result<> free = checkAlone();
    auto replay = free ? Replay::open(std::move(file)) : free.error();
    auto start = replay ? replay->rewindTo(0) : replay.error();
    if (!start) {
        return start.error();
    }
    const Viewpoint viewpoint = start->client.viewpoint;
    auto session = resume(std::move(*start), replay->file(), true);
    if (!session) {
        return session.error();
    }
    install(std::move(*session));
    seatPerson();
    client_->restore({viewpoint});
    playback_ = {std::move(*replay)};
    if (!playback_->replay.isComplete()) {
        client_->notify("this recording was cut short, and plays as far as it got");
    }
    return {};
}

Result<> Game::seek(std::uint32_t tick)
{
    if (!playback_) {
        return failure("no replay is being watched");
    }
    finishTick();
    const Replay& replay = playback_->replay;
    tick = std::clamp(tick, replay.firstTick(), replay.lastTick());
    if (tick < session_->state().tick || replay.snapshotBefore(tick) > session_->state().tick) {
        if (auto rewound = rewindReplayTo(tick); !rewound) {
            return rewound;
        }
    }
    const Progress progress = progress_.part("seeking", 0, 1);
    for (const std::uint32_t from = session_->state().tick;
         session_->state().tick < tick && !playback_->isOver;) {
        progress.report(static_cast<int>(session_->state().tick - from), static_cast<int>(tick - from));
        this->tick();
    }
    client_->controls().refreshScene();
    return {};
}

/// The match is replaced, but whoever watches keeps his place.
Result<> Game::rewindReplayTo(std::uint32_t tick)
{
    Replay& replay = playback_->replay;
    auto snapshot = replay.rewindTo(tick);
    auto session = snapshot ? resume(std::move(*snapshot), replay.file(), true) : snapshot.error();
    if (!session) {
        playback_->isOver = true;
        return session.error();
    }
    const ClientState before = client_->stored();
    const Issuer watcher = client_->look().owner;
    const bool seesAll = client_->look().seesAll;
    (*session)->clock().setPaused(clock().isPaused());
    install(std::move(*session));
    seat(session_->connect(watcher, seesAll));
    client_->restore(before);
    playback_->isOver = false;
    return {};
}

bool Game::beginTurn()
{
    if (playback_->isOver) {
        session_->clock().setPaused(true);
        return false;
    }
    const Result<bool> hasTick = takeTurn();
    if (hasTick && *hasTick) {
        return true;
    }
    finishTurn(hasTick ? Result<>() : hasTick.error());
    return false;
}

void Game::finishTurn(Result<> played)
{
    played = played && !playback_->isOver ? checkTurn() : played;
    if (played && session_->state().tick == playback_->replay.lastTick()) {
        const Result<bool> afterLastTick = takeTurn(); // It has only commands.
        played = afterLastTick ? checkTurn() : afterLastTick.error();
        playback_->isOver = true;
    }
    if (playback_->isOver || !played) {
        playback_->isOver = true;
        session_->clock().setPaused(true);
        played ? client_->notify("the end of the replay") : warn(played.error().message);
    }
}

/// Carries out its commands, and returns whether it ends with a tick.
Result<bool> Game::takeTurn()
{
    const auto turn = playback_->replay.nextTurn();
    if (!turn || !*turn) {
        playback_->isOver = true;
        return turn ? Result<bool>(false) : turn.error();
    }
    for (const IssuedCommand& stored : (*turn)->commands) {
        std::ignore = session_->replay(stored); // The session notes a refusal.
    }
    if ((*turn)->hash) {
        session_->expect(*(*turn)->hash);
    }
    return (*turn)->hash.has_value();
}

Result<> Game::checkTurn()
{
    Playback& playback = playback_.value();
    if (session_->hasStrayed() && !playback.firstTickThatDiffers) {
        playback.firstTickThatDiffers = session_->state().tick;
        warn(fmt::format(
            "{}: from tick {} this version plays it differently, so it is put right at each snapshot",
            playback.replay.file().name(), session_->state().tick));
    }
    return session_->hasStrayed() && playback.replay.isAtSnapshot() ? rewindReplayTo(session_->state().tick)
                                                                    : Result<>();
}

} // namespace echelon
