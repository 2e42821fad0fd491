#pragma once
#include "echelon/game/summary.hpp"
#include "echelon/net/identity.hpp"

#include <map>

namespace echelon {

/// The player's saves, replays and maps, each kind in a folder of its own.
class Library {
public:
    static constexpr int autosaveCount = 3;
    static constexpr std::string_view quickSaveName = "Quick save";
    static constexpr std::string_view networkSaveName = "Network match";

    struct Entry {
        std::filesystem::path path;
        Summary summary;
        std::string problem; ///< Why it cannot be opened, if its beginning shows that.
    };

    /// With an empty path there is none.
    explicit Library(std::filesystem::path folder) : folder_(std::move(folder)) {}

    bool exists() const { return !folder_.empty(); }
    std::filesystem::path folderOf(FileKind kind) const;
    /// Newest first.
    std::vector<Entry> list(FileKind kind) const;
    /// The name is kept inside the file. Only its plain letters and a hash of it go into the path.
    std::filesystem::path pathFor(FileKind kind, std::string_view name) const;
    /// Makes the folder too.
    Result<std::filesystem::path> prepare(FileKind kind, std::string_view name) const;
    std::filesystem::path presetFolder() const { return folder_ / "presets"; }
    /// A preset is text that people edit, so its file has its very name, which must therefore be a plain one.
    Result<std::filesystem::path> preparePreset(std::string_view name) const;
    /// A new file in `exports`, such as `duels-3.csv`.
    Result<std::filesystem::path> prepareExport(std::string_view stem, std::string_view ending) const;
    /// That of the first autosave that is missing, or else of the oldest that is not read-only.
    std::string nextAutosaveName() const;
    Result<OutputFile> createRecording() const;
    /// Removes the oldest automatic recordings until the rest take no more than this. The newest stays,
    /// as does one that is read-only or still being made.
    void pruneRecordings(std::uintmax_t mostBytes) const;

    /// By the name of each scenario that he has won, or chapter that he has finished: his best time, in
    /// ticks.
    using Victories = std::map<std::string, std::uint32_t, std::less<>>;
    Result<Victories> victories() const;
    Result<> noteVictory(const std::string& scenario, std::uint32_t ticks) const;

    /// The folders of work that the scenario editor was left with unsaved, newest first.
    std::vector<std::filesystem::path> unsavedWork() const;
    /// For another. It is empty if there is no player's folder.
    std::filesystem::path nextUnsavedFolder() const;

    /// The key by which a host knows this player again. Without a folder it lasts for this run.
    Result<net::Identity> identity() const;
    /// The name that he last played under in the menu, and the address that he last joined.
    struct NetworkHabits {
        std::string name;
        std::string address;
    };
    NetworkHabits networkHabits() const;
    Result<> keep(const NetworkHabits& habits) const;
    /// Adds a line to `differences.txt`, which keeps the last hundred.
    Result<> noteDifference(std::string_view difference) const;

private:
    std::filesystem::path folder_;
};

} // namespace echelon
