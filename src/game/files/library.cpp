#include "echelon/game/library.hpp"

#include "records.hpp"

#include "echelon/base/text.hpp"
#include "echelon/base/toml.hpp"
#include "echelon/game/scenario.hpp"
#include "echelon/sim/ids.hpp"

namespace echelon {
namespace {

namespace fs = std::filesystem;

constexpr const char* progressFileName = "progress.toml";
constexpr std::string_view recordingPrefix = "auto-";
constexpr std::size_t recordingDigits = 14;

std::string_view extensionOf(FileKind kind)
{
    return kind == FileKind::Save ? ".save" : (kind == FileKind::Replay ? ".replay" : ".terrain");
}

std::vector<fs::path> filesIn(const fs::path& folder, FileKind kind)
{
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path().extension().string() == extensionOf(kind)) {
            paths.push_back(entry->path());
        }
    }
    return paths;
}

Result<Summary> readSummary(const fs::path& path, FileKind kind)
{
    constexpr std::size_t enough = 2048;
    auto start = readStartOfFile(path, enough);
    const auto file =
        start ? RecordFile::parse(std::move(*start), kind, path.filename().string()) : start.error();
    if (!file || file->records().empty()) {
        return file ? failure("{}: the file is cut short", file->name()) : file.error();
    }
    Summary summary;
    const auto loaded = loadRecord(*file, file->records().front(), writingTo(summary));
    return loaded ? Result<Summary>(summary) : loaded.error();
}

} // namespace

fs::path Library::folderOf(FileKind kind) const
{
    return exists()
               ? folder_ / pathOf(kind == FileKind::Save ? "saves"
                                                         : (kind == FileKind::Replay ? "replays" : "maps"))
               : fs::path();
}

std::vector<Library::Entry> Library::list(FileKind kind) const
{
    std::vector<Entry> entries;
    for (const fs::path& path : filesIn(folderOf(kind), kind)) {
        const auto summary = readSummary(path, kind);
        entries.push_back(summary ? Entry{path, *summary}
                                  : Entry{path, {path.stem().string()}, summary.error().message});
    }
    std::ranges::sort(entries, std::greater<>(),
                      [](const Entry& entry) { return std::tie(entry.summary.writtenAt, entry.path); });
    return entries;
}

fs::path Library::pathFor(FileKind kind, std::string_view name) const
{
    std::string plain = lowercase(name);
    std::ranges::replace_if(
        plain,
        [](char letter) { return !(letter >= 'a' && letter <= 'z') && !(letter >= '0' && letter <= '9'); },
        '_');
    const std::uint64_t hash = hashBytes({reinterpret_cast<const std::uint8_t*>(name.data()), name.size()});
    return folderOf(kind) / pathOf(fmt::format("{}-{:08x}{}", plain, hash >> 32, extensionOf(kind)));
}

Result<fs::path> Library::prepare(FileKind kind, std::string_view name) const
{
    if (!exists()) {
        return failure("this run has no folder for the player's files");
    }
    if (name.empty() || name.size() > maxNameBytes || !isPrintable(name)) {
        return failure("a name is from 1 to {} bytes of plain text", maxNameBytes);
    }
    std::error_code error;
    fs::create_directories(folderOf(kind), error);
    return error ? failure("{}: cannot be made: {}", folderOf(kind).string(), error.message())
                 : Result<fs::path>(pathFor(kind, name));
}

Result<fs::path> Library::preparePreset(std::string_view name) const
{
    if (!isPrintable(name) || name.find_first_of("/\\:*?\"<>|.") != std::string_view::npos) {
        return failure("a preset's name cannot hold any of / \\ : * ? \" < > | .");
    }
    if (namesADevice(name)) {
        return failure("a preset cannot be called {}, which Windows keeps for a device", inQuotes(name));
    }
    std::error_code ignored; // If the folder cannot be made, writing says so.
    fs::create_directories(presetFolder(), ignored);
    return presetFolder() / pathOf(fmt::format("{}.toml", name));
}

Result<fs::path> Library::prepareExport(std::string_view stem, std::string_view ending) const
{
    if (!exists()) {
        return failure("this run has no player's folder to write to");
    }
    std::error_code ignored; // If the folder cannot be made, writing says so.
    fs::create_directories(folder_ / "exports", ignored);
    fs::path path;
    for (int number = 1; path.empty() || fs::exists(path, ignored); ++number) {
        path = folder_ / "exports" / pathOf(fmt::format("{}-{}.{}", stem, number, ending));
    }
    return path;
}

std::string Library::nextAutosaveName() const
{
    std::array<std::string, autosaveCount> names;
    for (int i = 0; i < autosaveCount; ++i) {
        names[i] = fmt::format("Autosave {}", i + 1);
    }
    return std::ranges::min(names, {}, [&](const std::string& name) {
        const fs::path path = pathFor(FileKind::Save, name);
        const auto summary = readSummary(path, FileKind::Save);
        return std::pair{isReadOnly(path), summary ? summary->writtenAt : 0};
    });
}

Result<OutputFile> Library::createRecording() const
{
    if (const auto prepared = prepare(FileKind::Replay, "recording"); !prepared) {
        return prepared.error();
    }
    // Named by the time, so that they sort by age whatever has since been done to the files.
    std::error_code ignored;
    for (std::int64_t time = Summary::of({}, {}, 0).writtenAt;; ++time) {
        const fs::path path = folderOf(FileKind::Replay) /
                              pathOf(fmt::format("{}{:0{}}.replay", recordingPrefix, time, recordingDigits));
        if (fs::exists(path, ignored)) {
            continue;
        }
        // Another game may have found the same name free.
        if (auto file = OutputFile::claim(path, path.string()); !file || *file) {
            return file ? Result<OutputFile>(std::move(**file)) : file.error();
        }
    }
}

void Library::pruneRecordings(std::uintmax_t mostBytes) const
{
    std::vector<fs::path> paths = filesIn(folderOf(FileKind::Replay), FileKind::Replay);
    std::erase_if(paths, [](const fs::path& path) {
        const std::string name = path.stem().string();
        return !name.starts_with(recordingPrefix) ||
               name.size() != recordingPrefix.size() + recordingDigits ||
               !parseInteger(name.substr(recordingPrefix.size()));
    });
    std::ranges::sort(paths, std::greater<>());
    std::uintmax_t total = 0;
    for (const fs::path& path : paths) {
        std::error_code error;
        const std::uintmax_t size = fs::file_size(path, error);
        total += error ? 0 : size;
        if (total > mostBytes && path != paths.front() && !isReadOnly(path) && !isBeingWritten(path)) {
            fs::remove(path, error);
        }
    }
}

Result<Library::Victories> Library::victories() const
{
    Victories won;
    if (std::error_code ignored; !exists() || !fs::exists(folder_ / progressFileName, ignored)) {
        return won;
    }
    const auto file = TomlFile::read(folder_ / progressFileName);
    if (!file) {
        return file.error();
    }
    const TomlTable table = file->root().table("won");
    for (const std::string& name : table.keys()) {
        won[name] = table.integer(name, {0, maxCount / ticksPerSecond}) * ticksPerSecond;
    }
    const auto finished = file->finish();
    return finished ? Result<Victories>(won) : finished.error();
}

Result<> Library::noteVictory(const std::string& scenario, std::uint32_t ticks) const
{
    const auto withVictory = [&]() -> Result<std::string> {
        auto won = victories();
        if (!won) {
            return won.error();
        }
        std::uint32_t& best = won->try_emplace(scenario, ticks).first->second;
        best = std::min(best, ticks);
        std::string text = "# What you have won, with your best time in seconds.\n\n[won]\n";
        for (const auto& [name, time] : *won) {
            text += fmt::format("{} = {}\n", tomlQuoted(name), time / ticksPerSecond);
        }
        return text;
    };
    if (!exists()) {
        return {};
    }
    std::error_code ignored; // If the folder cannot be made, writing says so.
    fs::create_directories(folder_, ignored);
    return rewriteFile(folder_ / progressFileName, withVictory);
}

std::vector<fs::path> Library::unsavedWork() const
{
    std::vector<fs::path> folders;
    std::error_code error;
    for (fs::directory_iterator entry(folder_ / "unsaved", error);
         exists() && !error && entry != fs::directory_iterator(); entry.increment(error)) {
        if (std::error_code ignored; fs::exists(entry->path() / scenarioFileName, ignored)) {
            folders.push_back(entry->path());
        }
    }
    std::ranges::sort(folders, std::greater<>());
    return folders;
}

fs::path Library::nextUnsavedFolder() const
{
    return exists() ? folder_ / "unsaved" / pathOf(std::to_string(Summary::of({}, {}, 0).writtenAt))
                    : fs::path();
}

Result<net::Identity> Library::identity() const
{
    return exists() ? net::Identity::keptIn(folder_ / "identity.key") : net::Identity();
}

Library::NetworkHabits Library::networkHabits() const
{
    const auto text = exists() ? readTextFile(folder_ / "network.txt", mebibyte) : Error{};
    std::vector<std::string_view> lines = text ? splitLines(*text) : std::vector<std::string_view>();
    lines.resize(2);
    return {plainLine(lines[0], maxNameBytes), plainLine(lines[1], maxNameBytes)};
}

Result<> Library::keep(const NetworkHabits& habits) const
{
    return exists()
               ? replaceFile(folder_ / "network.txt", fmt::format("{}\n{}\n", habits.name, habits.address))
               : Result<>();
}

Result<> Library::noteDifference(std::string_view difference) const
{
    constexpr std::size_t mostLines = 100;
    constexpr std::size_t longestLine = 1000; ///< Bytes.
    const fs::path path = folder_ / "differences.txt";
    const auto withLine = [&]() -> Result<std::string> {
        const auto before = readTextFile(path, mebibyte);
        std::vector<std::string_view> lines =
            before ? splitLines(trimmed(*before)) : std::vector<std::string_view>();
        std::string text;
        for (const std::string_view line : std::span(lines).last(std::min(lines.size(), mostLines - 1))) {
            text += fmt::format("{}\n", line);
        }
        return text + plainLine(difference, longestLine) + '\n';
    };
    return exists() ? rewriteFile(path, withLine) : Result<>();
}

} // namespace echelon
