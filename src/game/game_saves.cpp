// Saving, loading and recording the match.

#include "network/seating.hpp"

namespace echelon {

Result<> Game::checkSavable() const
{
    if (scenarioEditor() != nullptr) {
        return failure("the editor saves a scenario, and not a match");
    }
    return playback_ ? failure("a replay cannot be saved") : Result<>();
}

Result<> Game::save(const std::filesystem::path& path, std::string_view name)
{
    writer_.finish();
    const auto checked = checkSavable();
    return checked ? writeSave(path, name, session().copy()) : checked;
}

void Game::saveInLibrary(const std::string& name, bool isQuiet)
{
    const auto checked = checkSavable();
    const auto path = checked ? library_.prepare(FileKind::Save, name) : checked.error();
    const auto report = [this, name, isQuiet](const Result<>& result) {
        if (!result) {
            warn("Not saved: " + result.error().message);
            client_->controls().sounds().play(Sound::Refuse);
        } else if (!isQuiet) {
            client_->notify("Saved: " + name);
        }
    };
    if (!path) {
        report(path.error());
        return;
    }
    writer_.add(
        {[path = *path, name, copy = session().copy()] { return writeSave(path, name, copy); }, report});
}

Result<> Game::saveMap(const std::filesystem::path& path, std::string_view name) const
{
    return info().isSandbox ? writeMap(path, name, session().state().world)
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
    const Result<> free = checkReplaceable();
    auto saved = free ? readSave(file) : free.error();
    if (!saved) {
        return saved.error();
    }
    const ClientState client = saved->client;
    auto session = resume(std::move(*saved), file, false);
    if (!session) {
        return session.error();
    }
    if (!isConnected()) {
        leaveToOnePerson(**session, settings_.tunables);
    }
    install(std::move(*session));
    seatPerson();
    client_->restore(client);
    playback_.reset();
    return {};
}

Result<std::unique_ptr<Session>> Game::resume(SavedMatch saved, const RecordFile& file, bool isReplay)
{
    auto session = Session::resume(std::move(saved), isReplay ? Session::Mode::Replay : Session::Mode::Play,
                                   workers_, progress_.part("finding the ways", 0, 1));
    if (!session) {
        return file.damaged(session.error().message);
    }
    return session;
}

std::filesystem::path Game::recording() const
{
    return session_ && session_->recorder() && session_->recorder()->hasBegun() ? session_->recorder()->path()
                                                                                : std::filesystem::path();
}

void Game::finishRecording()
{
    if (std::optional<Recorder>& recorder = session_->recorder(); recorder && recorder->hasBegun()) {
        recorder->finish(session());
        recorder.reset();
    }
    hasTriedToRecord_ = false;
}

void Game::autosave()
{
    if (library_.exists() && settings_.tunables.autosaveMinutes > 0 && !playback_ && !client_->isOver() &&
        !editing_ && std::exchange(autosavedAt_, session().state().tick) != session().state().tick) {
        saveInLibrary(library_.nextAutosaveName(), true);
    }
}

Result<> Game::record(Result<OutputFile> file)
{
    if (!file) {
        return file.error();
    }
    const bool wasAskedFor = file->name() == options_.record.string();
    session().recorder().emplace(std::move(*file), writer_, [this, wasAskedFor](const Error& error) {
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
    client_->notify(loaded ? fmt::format("Loaded: {}", Library::quickSaveName) : loaded.error().message);
}

Result<> Game::close()
{
    if (network_) {
        network_->leave();
    }
    if (session_->recorder() && !playback_) {
        session_->recorder()->finish(session());
    }
    session().recorder().reset();
    autosave();
    keepUnsavedWork(true);
    writer_.finish();
    return hasLostRecording_ ? failure("{}: the recording is not whole", options_.record.string())
                             : Result<>();
}

} // namespace echelon
