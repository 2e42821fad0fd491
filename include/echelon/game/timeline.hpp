// The past of the live match, so that it can be played again from any tick. The simulation is deterministic,
// so that is a snapshot every half minute and the commands between. The opponent's are not kept: he thinks
// again.
#pragma once

#include "echelon/base/varint.hpp"
#include "echelon/control/reports.hpp"
#include "echelon/game/background_writer.hpp"
#include "echelon/game/summary.hpp"

#include <deque>

namespace echelon {

class Session;
struct SavedMatch;

/// A command and the tick after which it was given. It is packed, so that its size is known.
struct TimedCommand {
    TimedCommand(std::uint32_t givenAt, const IssuedCommand& issued);

    std::uint32_t tick = 0;
    std::string tuned; ///< The rule or tunable that it sets, if any; or the start of all whose names it sets.
    Bytes packed;
};
using CommandLog = std::deque<TimedCommand>;

/// Gives those at the front of the log that are due, and moves to `given` those that are not refused.
void giveDueCommands(Session& session, CommandLog& log, CommandLog* given = nullptr);

struct Checkpoint {
    std::uint32_t tick = 0;
    Reports reports;
    /// A save's bytes, once the background writer has got to it.
    Result<std::string> save = std::string();

    Result<SavedMatch> unpacked() const;
};

/// A stretch of a match: where it starts from, and all that was given from there.
struct Run {
    std::shared_ptr<const Checkpoint> start;
    CommandLog commands;
    std::uint32_t end = 0;
};

class Timeline {
public:
    /// Beyond this the oldest half minutes are dropped, but never the latest.
    static constexpr std::size_t mostBytes = 32 * mebibyte;

    explicit Timeline(BackgroundWriter& writer, std::size_t room = mostBytes) : writer_(writer), room_(room)
    {
    }

    // The session calls these.
    void beforeTick(Session& session);
    void note(std::uint32_t tick, const IssuedCommand& command);
    void afterTick(Session& session);

    /// It begins again with the next tick.
    void forget();
    /// Nothing until a tick has run.
    std::optional<std::uint32_t> firstTick() const;
    /// After a rewind, how far the match had got. Playing on without its orders ends that.
    std::optional<std::uint32_t> lastTick() const { return end_; }
    std::size_t bytes() const;

    /// The last that is no later than a tick from `firstTick` on.
    std::shared_ptr<const Checkpoint> checkpointBefore(std::uint32_t tick) const;
    /// Makes all that came after it the future, whose orders are repeated.
    void goBackTo(const std::shared_ptr<const Checkpoint>& checkpoint, std::uint32_t now);
    /// Gives it a future that has not been played here.
    void foretell(CommandLog commands, std::uint32_t end);
    bool repeatsOrders() const { return repeatsOrders_; }
    void setRepeatsOrders(bool repeats) { repeatsOrders_ = repeats; }
    /// As it was before the last rewind, if there has been one.
    const std::optional<Run>& oldRun() const { return oldRun_; }

private:
    void addCheckpoint(Session& session);

    BackgroundWriter& writer_;
    std::size_t room_;
    std::deque<std::shared_ptr<Checkpoint>> checkpoints_;
    CommandLog past_; ///< Since the first checkpoint.
    CommandLog future_;
    std::optional<std::uint32_t> end_;
    bool repeatsOrders_ = false;
    std::optional<Run> oldRun_;
};

} // namespace echelon
