#pragma once
#include "echelon/base/record_file.hpp"
#include "echelon/base/workers.hpp"
#include "echelon/sim/command.hpp"

namespace echelon {

struct SavedMatch;

/// The commands that came before one tick, and the quick hash after it. Those after the last tick have no
/// hash.
struct Turn {
    std::vector<IssuedCommand> commands;
    std::optional<std::uint32_t> hash;

    void traverse(Archive& archive)
    {
        archive.field("commands", commands);
        archive.field("hash", hash);
    }
};

/// A recording, and a place in it.
class Replay {
public:
    static Result<Replay> open(RecordFile file);

    const RecordFile& file() const { return file_; }
    std::uint32_t firstTick() const { return file_.records()[1].tick; }
    std::uint32_t lastTick() const { return file_.records().back().tick; }
    /// Otherwise it was cut short, as by a crash.
    bool isComplete() const { return file_.records().back().kind == RecordKind::End; }

    /// That of the last snapshot up to `tick`.
    std::uint32_t snapshotBefore(std::uint32_t tick) const
    {
        return file_.records()[findSnapshot(tick)].tick;
    }
    /// Goes to that snapshot.
    Result<SavedMatch> rewindTo(std::uint32_t tick);
    /// Nothing at the end.
    Result<std::optional<Turn>> nextTurn();
    /// Whether a snapshot was taken right after the last turn read.
    bool isAtSnapshot() const;

private:
    std::size_t findSnapshot(std::uint32_t tick) const;

    RecordFile file_;
    std::size_t nextRecord_ = 0;
    std::vector<Turn> turns_;
    std::size_t nextTurn_ = 0;
};

struct Verdict {
    std::uint32_t tick = 0; ///< How far it was played.
    std::uint64_t hash = 0;
    std::optional<std::uint32_t> firstTickThatDiffers;
    std::string difference; ///< At the snapshot that follows it, if there is one.
};

/// Plays it through, against the hash of every tick and the whole of every snapshot.
Result<Verdict> verify(Replay& replay, const Workers& workers);

} // namespace echelon
