// Saving, loading and recording the match.

#include "echelon/game/game.hpp"

namespace echelon {

Result<> Game::checkSavable() const
{
    return playback_ ? failure("a replay cannot be saved") : Result<>();
}

Result<> Game::save(const std::filesystem::path& path, std::string_view name)
{
    writer_.finish();
    const auto checked = checkSavable();
    return checked ? writeSave(path, name, match_->copy()) : checked;
}

void Game::saveInLibrary(const std::string& name, bool isQuiet)
{
    const auto checked = checkSavable();
    const auto path = checked ? library_.prepare(FileKind::Save, name) : checked.error();
    const auto report = [this, name, isQuiet](const Result<>& result) {
        if (!result) {
            warn("Not saved: " + result.error().message);
            match_->controls().sounds().play(Sound::Refuse);
        } else if (!isQuiet) {
            match_->notify("Saved: " + name);
        }
    };
    if (!path) {
        report(path.error());
        return;
    }
    writer_.add(
        {[path = *path, name, copy = match_->copy()] { return writeSave(path, name, copy); }, report});
}

Result<> Game::saveMap(const std::filesystem::path& path, std::string_view name) const
{
    return match_->isSandbox() ? writeMap(path, name, match_->state().world)
                               : failure("only a sandbox can be saved as a map");
}

Result<> Game::load(const std::filesystem::path& path)
{
    writer_.finish();
    const auto file = RecordFile::read(path, FileKind::Save);
    return file ? load(*file) : file.error();
}

Result<> Game::load(const RecordFile& file)
{
    auto saved = readSave(file);
    auto match = saved ? resume(std::move(*saved), file) : saved.error();
    if (!match) {
        return match.error();
    }
    install(std::move(*match));
    playback_.reset();
    return {};
}

Result<std::unique_ptr<Match>> Game::resume(SavedMatch saved, const RecordFile& file, bool isReplay)
{
    auto simulation =
        Simulation::resume(std::move(saved.state), workers_, progress_.part("finding the ways", 0, 1));
    if (!simulation) {
        return file.damaged(simulation.error().message);
    }
    auto match = std::make_unique<Match>(std::move(saved.info), std::move(*simulation), settings_,
                                         options_.viewSize, isReplay);
    match->controls().restore(saved.viewpoint);
    return match;
}

std::filesystem::path Game::recording() const
{
    return recorder_ && recorder_->hasBegun() ? recorder_->path() : std::filesystem::path();
}

void Game::finishRecording()
{
    if (recorder_ && recorder_->hasBegun()) {
        recorder_->finish(*match_);
        recorder_.reset();
    }
    hasTriedToRecord_ = false;
}

void Game::install(std::unique_ptr<Match> match)
{
    finishRecording();
    match_ = std::move(match);
    ++matchesStarted_;
    autosavedAt_ = match_->state().tick;
}

void Game::tick()
{
    if (playback_) {
        playTick();
        return;
    }
    if (!std::exchange(hasTriedToRecord_, true) && !recorder_) {
        recordInLibrary();
    }
    if (recorder_) {
        recorder_->beforeTick(*match_);
    }
    match_->tick();
    if (recorder_) {
        recorder_->afterTick(*match_);
    }
    if (std::cmp_greater_equal(match_->state().tick - autosavedAt_,
                               settings_.tunables.autosaveMinutes * 60 * ticksPerSecond)) {
        autosave();
    }
}

void Game::autosave()
{
    if (library_.exists() && settings_.tunables.autosaveMinutes > 0 && !playback_ && !match_->isOver() &&
        std::exchange(autosavedAt_, match_->state().tick) != match_->state().tick) {
        saveInLibrary(library_.nextAutosaveName(), true);
    }
}

Result<> Game::record(Result<OutputFile> file)
{
    if (!file) {
        return file.error();
    }
    const bool wasAskedFor = file->name() == options_.record.string();
    recorder_.emplace(std::move(*file), writer_, [this, wasAskedFor](const Error& error) {
        warn("The recording has stopped: " + error.message);
        hasLostRecording_ = hasLostRecording_ || wasAskedFor;
    });
    return {};
}

void Game::recordInLibrary()
{
    if (!library_.exists() || settings_.tunables.replayRoom == 0) {
        return;
    }
    library_.pruneRecordings(settings_.tunables.replayRoom * mebibyte);
    if (const auto begun = record(library_.createRecording()); !begun) {
        warn("This match is not being recorded: " + begun.error().message);
    }
}

void Game::quickLoad()
{
    writer_.finish();
    const std::filesystem::path path = library_.pathFor(FileKind::Save, Library::quickSaveName);
    std::error_code ignored;
    const auto loaded = library_.exists() && std::filesystem::exists(path, ignored)
                            ? load(path)
                            : failure("there is no quick save yet");
    match_->notify(loaded ? fmt::format("Loaded: {}", Library::quickSaveName) : loaded.error().message);
}

Result<> Game::close()
{
    if (recorder_ && !playback_) {
        recorder_->finish(*match_);
    }
    recorder_.reset();
    autosave();
    writer_.finish();
    return hasLostRecording_ ? failure("{}: the recording is not whole", options_.record.string())
                             : Result<>();
}

} // namespace echelon
