#pragma once

#include "echelon/game/background_writer.hpp"
#include "echelon/game/replay.hpp"

namespace echelon {

class Session;

/// Writes one match to a replay as it is played: the turns once a second, so that a crash loses no more, and
/// a snapshot twice a minute.
class Recorder {
public:
    using Complaint = std::function<void(const Error&)>;

    /// `complain` hears of the first write that fails, after which the recording has stopped.
    Recorder(OutputFile file, BackgroundWriter& writer, Complaint complain);

    const std::filesystem::path& path() const { return path_; }
    bool hasBegun() const { return hasBegun_; }
    /// It begins at the first tick, with whatever has been set up by then.
    void beforeTick(Session& session);
    void note(const IssuedCommand& command);
    void afterTick(Session& session, std::uint32_t hash);
    void finish(Session& session);
    /// Takes back all that came after a tick at which it took a snapshot. Returns whether it could.
    bool cutBackTo(std::uint32_t tick);

private:
    struct Tape;

    void write(std::function<Result<std::string>()> pack, bool isLast = false);
    /// Does it on the writer's thread, unless the recording has stopped.
    void withTape(std::function<Result<>(Tape&)> work, bool isLast = false);
    void writeTurns(std::uint32_t tick);
    void writeSnapshot(Session& session);

    std::filesystem::path path_;
    BackgroundWriter* writer_ = nullptr;
    Complaint complain_;
    std::shared_ptr<Tape> tape_;          ///< Only the writer's thread touches it.
    std::vector<IssuedCommand> commands_; ///< Since the last tick.
    std::vector<Turn> turns_;
    std::vector<std::uint32_t> snapshotTicks_;
    bool hasBegun_ = false;
};

} // namespace echelon
