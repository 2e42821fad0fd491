#include "echelon/game/recorder.hpp"

#include "echelon/game/session.hpp"

namespace echelon {

struct Recorder::Tape {
    std::optional<OutputFile> file; ///< Until the end, or a failure.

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
    constexpr std::uint32_t ticksBetweenSnapshots = 30 * ticksPerSecond;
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

void Recorder::writeSnapshot(const Session& session)
{
    write([snapshot = session.copy()] { return snapshot.packed(); });
}

void Recorder::write(std::function<Result<std::string>()> pack, bool isLast)
{
    auto work = [tape = tape_, pack = std::move(pack), isLast] {
        Result<> added = tape->file ? tape->add(pack(), isLast) : Result<>();
        if (!added || isLast) {
            tape->file.reset();
        }
        return added;
    };
    writer_->add({std::move(work), [complain = complain_](const Result<>& result) {
                      if (!result) {
                          complain(result.error());
                      }
                  }});
}

} // namespace echelon
