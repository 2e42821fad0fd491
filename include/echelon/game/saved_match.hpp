#pragma once

#include "echelon/ai/commander.hpp"
#include "echelon/game/client_state.hpp"
#include "echelon/game/match_info.hpp"
#include "echelon/game/summary.hpp"
#include "echelon/sim/sim_state.hpp"
#include "echelon/view/memory.hpp"

namespace echelon {

/// A copy of everything, which shares nothing that can change with the match that it was taken from.
struct SavedMatch {
    MatchInfo info;
    std::vector<Commander> commanders;
    MatchState state;
    std::vector<Memory> memories; ///< Under fog, one for each team.
    ClientState client;
    std::vector<Happening> happenings;

    Result<std::string> packed() const;
    void traverse(Archive& archive);
};

inline constexpr std::uint32_t ticksBetweenSnapshots = 30 * ticksPerSecond;

/// A copy that is packed only once, though both the recording and the timeline keep it.
class Snapshot {
public:
    explicit Snapshot(SavedMatch match) : match_(std::move(match)) {}

    /// The first call does the work, and must not overlap another.
    const Result<std::string>& packed() { return packed_ ? *packed_ : packed_.emplace(match_.packed()); }

private:
    SavedMatch match_;
    std::optional<Result<std::string>> packed_;
};

Result<std::string> bytesOfSave(std::string_view name, const SavedMatch& match);
Result<> writeSave(const std::filesystem::path& path, std::string_view name, const SavedMatch& match);
Result<SavedMatch> readSave(const RecordFile& file);
Result<> writeMap(const std::filesystem::path& path, std::string_view name, const World& world);
Result<World> readMap(const RecordFile& file);

} // namespace echelon
