#include "echelon/game/saved_match.hpp"

#include "records.hpp"

#include "echelon/base/phrase.hpp"
#include "echelon/game/scenario.hpp"

namespace echelon {
namespace {

Result<std::string> joined(const Result<std::string>& start, const Result<std::string>& rest)
{
    return start && rest ? *start + *rest : (start ? rest : start);
}

Result<> writeRecords(const std::filesystem::path& path, const Result<std::string>& records)
{
    return records ? replaceFile(path, *records)
                   : failure("{}: cannot be written: {}", path.string(), records.error().message);
}

template <class T>
Result<T> readOnlyRecord(const RecordFile& file, RecordKind kind)
{
    T contents;
    Result<> loaded = file.expect({RecordKind::Summary, kind});
    if (loaded = loaded ? loadRecord(file, file.records().back(), writingTo(contents)) : loaded; !loaded) {
        return loaded.error();
    }
    return contents;
}

} // namespace

void MatchChoice::traverse(Archive& archive)
{
    std::string mapName = map.generic_string();
    archive.field("scenario", scenario);
    archive.field("map", mapName);
    archive.field("seed", seed);
    archive.field("size", size);
    archive.field("shape", shape);
    archive.field("landform", landform);
    archive.field("isSpectated", isSpectated);
    archive.field("team", team);
    if (archive.isLoading()) {
        map = pathOf(mapName);
        if (size && (*size < MatchChoice::leastSize || *size > World::maxWidth)) {
            archive.fail("the size is out of range");
        }
    }
}

void MatchInfo::traverse(Archive& archive)
{
    archive.field("title", title);
    archive.field("choice", choice);
    archive.field("isSandbox", isSandbox);
    archive.fields("briefing", briefing, "script", script, "isTogether", isTogether);
    if (const auto checked = checkBriefing(briefing); !checked) {
        archive.refuse("briefing", checked.error().message);
    }
    archive.field("island", island);
    archive.field("names", names);
    archive.field("history", history);
    archive.field("fallen", fallen);
    if (names.size() > mostPlayers || std::ranges::any_of(names, [](const std::string& name) {
            return name.size() > maxNameBytes || !isPrintable(name);
        })) {
        archive.refuse("names", "there are too many, or one is no plain name");
    }
}

Summary Summary::of(std::string_view name, std::string_view title, std::uint32_t tick)
{
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    return {std::string(Phrase("{}", name)), std::string(Phrase("{}", title)), tick,
            std::chrono::duration_cast<std::chrono::milliseconds>(now).count()};
}

Result<std::string> Summary::beginFile(FileKind kind) const
{
    const auto record = packRecord(RecordKind::Summary, tick, saveState(reading(*this)));
    return record ? fileHeader(kind) + *record : record;
}

void Summary::traverse(Archive& archive)
{
    constexpr std::int64_t yearTenThousand = 253'402'300'800'000;
    archive.field("name", name);
    archive.field("title", title);
    archive.field("tick", tick);
    archive.field("writtenAt", writtenAt, 0, yearTenThousand);
}

Result<std::string> SavedMatch::packed() const
{
    return packState(RecordKind::Match, state.tick, reading(*this));
}

void SavedMatch::traverse(Archive& archive)
{
    info.traverse(archive);
    archive.field("commanders", commanders);
    state.traverse(archive);
    archive.field("memories", memories);
    archive.field("happenings", happenings);
    archive.field("viewpoint", client.viewpoint);
    archive.field("tutorial", client.tutorial);
    if (commanders.size() > teamCount || memories.size() > teamCount) {
        archive.fail("there are more commanders or memories than teams");
    }
}

Result<std::string> bytesOfSave(std::string_view name, const SavedMatch& match)
{
    return joined(Summary::of(name, match.info.title, match.state.tick).beginFile(FileKind::Save),
                  match.packed());
}

Result<> writeSave(const std::filesystem::path& path, std::string_view name, const SavedMatch& match)
{
    return writeRecords(path, bytesOfSave(name, match));
}

Result<SavedMatch> readSave(const RecordFile& file)
{
    return readOnlyRecord<SavedMatch>(file, RecordKind::Match);
}

Result<> writeMap(const std::filesystem::path& path, std::string_view name, const World& world)
{
    const std::string size = fmt::format("{} by {}", world.bounds().size().x, world.bounds().size().z);
    return writeRecords(path, joined(Summary::of(name, size, 0).beginFile(FileKind::Map),
                                     packState(RecordKind::Terrain, 0, reading(world))));
}

Result<World> readMap(const RecordFile& file)
{
    return readOnlyRecord<World>(file, RecordKind::Terrain);
}

} // namespace echelon
