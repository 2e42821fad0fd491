#include "echelon/game/recorder.hpp"

#include "echelon/game/session.hpp"

namespace echelon {

struct Recorder::Tape {
    std::optional<OutputFile> file;        ///< Until the end, or a failure.
    std::vector<std::size_t> snapshotEnds; ///< The size of the file after each.

    Result<> add(const Result<std::string>& bytes, bool isLast)
    {
        if (!bytes) {
            return failure("{}: cannot be written: {}", file->name(), bytes.error().message);
        }
        if (file->size() + bytes->size() > largestRecordFile) {
            return failure("{}: a replay holds at most {} MiB", file->name(), largestRecordFile / mebibyte);
        }
        const Result<> appended = file->append(*bytes);
        return appended && isLast ? file->sync() : appended;
    }
};

Recorder::Recorder(OutputFile file, BackgroundWriter& writer, Complaint complain)
    : path_(pathOf(file.name())), writer_(&writer), complain_(std::move(complain)),
      tape_(std::make_shared<Tape>(Tape{std::move(file)}))
{
}

void Recorder::beforeTick(Session& session)
{
    if (!std::exchange(hasBegun_, true)) {
        write([summary = Summary::of({}, session.info().title, session.state().tick)] {
            return summary.beginFile(FileKind::Replay);
        });
        writeSnapshot(session);
    }
}

void Recorder::note(const IssuedCommand& command)
{
    if (hasBegun_) {
        commands_.push_back(command);
    }
}

void Recorder::afterTick(Session& session, std::uint32_t hash)
{
    const std::uint32_t tick = session.state().tick;
    turns_.push_back({std::exchange(commands_, {}), hash});
    if (tick % ticksPerSecond == 0) {
        writeTurns(tick);
    }
    if (tick % ticksBetweenSnapshots == 0 && !session.hasStrayed()) {
        writeSnapshot(session);
    }
}

void Recorder::finish(Session& session)
{
    beforeTick(session);
    const std::uint32_t tick = session.state().tick;
    turns_.push_back({std::exchange(commands_, {})});
    writeTurns(tick);
    writeSnapshot(session);
    write([tick] { return packRecord(RecordKind::End, tick, {}); }, true);
}

void Recorder::writeTurns(std::uint32_t tick)
{
    write([tick, turns = std::exchange(turns_, {})]() mutable {
        return packRecord(RecordKind::Turns, tick,
                          saveState([&](Archive& archive) { archive.field("turns", turns); }));
    });
    turns_.reserve(ticksPerSecond + 1);
}

void Recorder::writeSnapshot(Session& session)
{
    snapshotTicks_.push_back(session.state().tick);
    withTape([snapshot = session.snapshot()](Tape& tape) {
        Result<> added = tape.add(snapshot->packed(), false);
        tape.snapshotEnds.push_back(tape.file->size());
        return added;
    });
}

bool Recorder::cutBackTo(std::uint32_t tick)
{
    const auto found = std::ranges::find(snapshotTicks_, tick);
    if (std::error_code ignored;
        found == snapshotTicks_.end() || !std::filesystem::is_regular_file(path_, ignored)) {
        return false;
    }
    snapshotTicks_.erase(found + 1, snapshotTicks_.end());
    commands_.clear();
    turns_.clear();
    withTape([kept = snapshotTicks_.size()](Tape& tape) {
        tape.snapshotEnds.resize(kept);
        return tape.file->cutTo(tape.snapshotEnds.back());
    });
    return true;
}

void Recorder::write(std::function<Result<std::string>()> pack, bool isLast)
{
    withTape([pack = std::move(pack), isLast](Tape& tape) { return tape.add(pack(), isLast); }, isLast);
}

void Recorder::withTape(std::function<Result<>(Tape&)> work, bool isLast)
{
    auto guarded = [tape = tape_, work = std::move(work), isLast] {
        Result<> done = tape->file ? work(*tape) : Result<>();
        if (!done || isLast) {
            tape->file.reset();
        }
        return done;
    };
    writer_->add({std::move(guarded), [complain = complain_](const Result<>& result) {
                      if (!result) {
                          complain(result.error());
                      }
                  }});
}

} // namespace echelon
