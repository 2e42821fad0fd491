#include "echelon/game/timeline.hpp"

#include "echelon/game/session.hpp"

namespace echelon {

namespace {

std::string tunedBy(const Command& command)
{
    const auto* referees = std::get_if<RefereeCommand>(&command);
    if (const auto* rule = std::get_if<SetRule>(referees)) {
        return fmt::format("rule {} {};", static_cast<int>(rule->type), rule->key);
    }
    if (const auto* tunable = std::get_if<SetTunable>(referees)) {
        return fmt::format("tunable {};", tunable->name);
    }
    return std::get_if<ReplaceRules>(referees) != nullptr ? "rule" : "";
}

bool overlap(const std::string& tuned, const std::string& other)
{
    return !tuned.empty() && !other.empty() && (tuned.starts_with(other) || other.starts_with(tuned));
}

} // namespace

TimedCommand::TimedCommand(std::uint32_t givenAt, const IssuedCommand& issued)
    : tick(givenAt), tuned(tunedBy(issued.command)), packed(saveState(reading(issued)))
{
    packed.shrink_to_fit();
}

void giveDueCommands(Session& session, CommandLog& log, CommandLog* given)
{
    for (; !log.empty() && log.front().tick <= session.state().tick; log.pop_front()) {
        // Under other numbers, those whom it names may be dead by now.
        if (IssuedCommand command; loadState(log.front().packed, writingTo(command)) &&
                                   session.repeat(command) && given != nullptr) {
            given->push_back(std::move(log.front()));
        }
    }
}

Result<SavedMatch> Checkpoint::unpacked() const
{
    const auto file = save ? RecordFile::parse(*save, FileKind::Save, "the timeline") : save.error();
    return file ? readSave(*file) : file.error();
}

void Timeline::beforeTick(Session& session)
{
    if (checkpoints_.empty()) {
        addCheckpoint(session);
    }
    if (repeatsOrders_) {
        giveDueCommands(session, future_, &past_);
    }
    if (!repeatsOrders_ || end_ <= session.state().tick) {
        future_.clear();
        end_.reset();
        repeatsOrders_ = false;
    }
}

void Timeline::note(std::uint32_t tick, const IssuedCommand& command)
{
    if (checkpoints_.empty()) {
        return; // The first will hold what it has done.
    }
    // A new number is not to be overruled by one from the old run.
    if (const std::string& tuned = past_.emplace_back(tick, command).tuned; !tuned.empty()) {
        std::erase_if(future_, [&](const TimedCommand& later) { return overlap(later.tuned, tuned); });
    }
}

void Timeline::afterTick(Session& session)
{
    if (!checkpoints_.empty() && session.state().tick % ticksBetweenSnapshots == 0) {
        addCheckpoint(session);
    }
}

void Timeline::addCheckpoint(Session& session)
{
    // The new one is not packed yet, and will be about as large as the last.
    const auto sizeOfLast = [&] { return checkpoints_.back()->save ? checkpoints_.back()->save->size() : 0; };
    while (checkpoints_.size() > 1 && bytes() + sizeOfLast() > room_) {
        checkpoints_.pop_front();
        std::erase_if(past_,
                      [&](const TimedCommand& given) { return given.tick < checkpoints_.front()->tick; });
    }
    const auto checkpoint = std::make_shared<Checkpoint>(Checkpoint{session.state().tick, session.reports()});
    checkpoints_.push_back(checkpoint);
    const std::shared_ptr<Snapshot> snapshot = session.snapshot();
    writer_.add({[snapshot] { return snapshot->packed() ? Result<>() : snapshot->packed().error(); },
                 [snapshot, checkpoint](const Result<>& packed) {
                     const auto start = packed ? Summary{}.beginFile(FileKind::Save) : packed.error();
                     checkpoint->save = start ? *start + *snapshot->packed() : start;
                 }});
}

void Timeline::forget()
{
    checkpoints_.clear();
    past_.clear();
    future_.clear();
    end_.reset();
    repeatsOrders_ = false;
    oldRun_.reset();
}

std::optional<std::uint32_t> Timeline::firstTick() const
{
    return checkpoints_.empty() ? std::nullopt : std::optional(checkpoints_.front()->tick);
}

std::size_t Timeline::bytes() const
{
    std::size_t sum = 0;
    for (const auto& checkpoint : checkpoints_) {
        sum += (checkpoint->save ? checkpoint->save->size() : 0) +
               checkpoint->reports.all().size() * sizeof(Report);
    }
    for (const CommandLog* log : {&past_, &future_}) {
        for (const TimedCommand& command : *log) {
            sum += sizeof(command) + command.packed.size();
        }
    }
    return sum;
}

std::shared_ptr<const Checkpoint> Timeline::checkpointBefore(std::uint32_t tick) const
{
    return *std::prev(std::ranges::upper_bound(checkpoints_, tick, {}, &Checkpoint::tick));
}

void Timeline::goBackTo(const std::shared_ptr<const Checkpoint>& checkpoint, std::uint32_t now)
{
    while (checkpoints_.back() != checkpoint) {
        checkpoints_.pop_back();
    }
    for (; !past_.empty() && past_.back().tick >= checkpoint->tick; past_.pop_back()) {
        future_.push_front(std::move(past_.back()));
    }
    end_ = end_.value_or(now);
    repeatsOrders_ = true;
    oldRun_ = {checkpoint, future_, *end_};
}

void Timeline::foretell(CommandLog commands, std::uint32_t end)
{
    future_ = std::move(commands);
    end_ = end;
    repeatsOrders_ = true;
}

} // namespace echelon
