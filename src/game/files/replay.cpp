#include "echelon/game/replay.hpp"

#include "records.hpp"

#include "echelon/game/saved_match.hpp"
#include "echelon/sim/simulation.hpp"

namespace echelon {

Result<Replay> Replay::open(RecordFile file)
{
    const std::vector<Record>& records = file.records();
    if (records.size() < 2) {
        return failure("{}: the file is cut short before the match begins", file.name());
    }
    bool isInOrder = records[0].kind == RecordKind::Summary && records[1].kind == RecordKind::Match;
    for (std::size_t i = 2; i < records.size(); ++i) {
        const bool isLast = i + 1 == records.size() && !file.isCutShort();
        const bool standsStill =
            records[i].kind == RecordKind::Match || (records[i].kind == RecordKind::End && isLast);
        isInOrder = isInOrder && (standsStill ? records[i].tick == records[i - 1].tick
                                              : records[i].kind == RecordKind::Turns &&
                                                    records[i].tick >= records[i - 1].tick);
    }
    if (!isInOrder) {
        return file.damaged("its records are out of order");
    }
    Replay replay;
    replay.file_ = std::move(file);
    return replay;
}

std::size_t Replay::findSnapshot(std::uint32_t tick) const
{
    std::size_t found = 1;
    for (std::size_t i = 1; i < file_.records().size() && file_.records()[i].tick <= tick; ++i) {
        found = file_.records()[i].kind == RecordKind::Match ? i : found;
    }
    return found;
}

Result<SavedMatch> Replay::rewindTo(std::uint32_t tick)
{
    // The last snapshot may share its tick with the one before, and then it is that one which is next.
    const std::size_t found =
        isAtSnapshot() && file_.records()[nextRecord_].tick == tick ? nextRecord_ : findSnapshot(tick);
    SavedMatch match;
    if (const auto loaded = loadRecord(file_, file_.records()[found], writingTo(match)); !loaded) {
        return loaded.error();
    }
    if (match.state.tick != file_.records()[found].tick) {
        return file_.damaged("a snapshot is not of its own tick");
    }
    nextRecord_ = found + 1;
    turns_.clear();
    nextTurn_ = 0;
    return match;
}

Result<std::optional<Turn>> Replay::nextTurn()
{
    for (; nextTurn_ == turns_.size() && nextRecord_ < file_.records().size(); ++nextRecord_) {
        const Record& record = file_.records()[nextRecord_];
        if (record.kind != RecordKind::Turns) {
            continue;
        }
        std::vector<Turn> turns;
        if (const auto loaded =
                loadRecord(file_, record, [&](Archive& archive) { archive.field("turns", turns); });
            !loaded) {
            return loaded.error();
        }
        const auto ticks =
            std::ranges::count_if(turns, [](const Turn& turn) { return turn.hash.has_value(); });
        if (ticks != record.tick - file_.records()[nextRecord_ - 1].tick) {
            return file_.damaged(fmt::format("the ticks before {} do not add up", record.tick));
        }
        turns_ = std::move(turns);
        nextTurn_ = 0;
    }
    return nextTurn_ < turns_.size() ? std::optional(std::move(turns_[nextTurn_++])) : std::nullopt;
}

bool Replay::isAtSnapshot() const
{
    return nextTurn_ == turns_.size() && nextRecord_ < file_.records().size() &&
           file_.records()[nextRecord_].kind == RecordKind::Match;
}

Result<Verdict> verify(Replay& replay, const Workers& workers)
{
    auto start = replay.rewindTo(0);
    if (!start) {
        return start.error();
    }
    auto simulation = Simulation::resume(std::move(start->state), workers);
    if (!simulation) {
        return replay.file().damaged(simulation.error().message);
    }
    const SimState& state = simulation->state();
    Verdict verdict;
    while (verdict.difference.empty()) {
        const auto turn = replay.nextTurn();
        if (!turn) {
            return turn.error();
        }
        if (!*turn) {
            break;
        }
        bool agrees = true;
        for (const IssuedCommand& stored : (*turn)->commands) {
            agrees = simulation->apply(stored.command, stored.issuer) && agrees;
        }
        if ((*turn)->hash) {
            simulation->tick();
            simulation->takeEvents();
            agrees = agrees && quickHashOf(state) == (*turn)->hash;
        }
        if (replay.isAtSnapshot()) {
            const auto recorded = replay.rewindTo(state.tick);
            if (!recorded) {
                return recorded.error();
            }
            verdict.difference = describeDifference(state, recorded->state).value_or("");
        }
        if (!agrees || !verdict.difference.empty()) {
            verdict.firstTickThatDiffers = verdict.firstTickThatDiffers.value_or(state.tick);
        }
    }
    verdict.tick = state.tick;
    verdict.hash = simulation->hash();
    return verdict;
}

} // namespace echelon
