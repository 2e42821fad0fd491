// The commands for saves, maps, replays and presets.

#include "command_table.hpp"

namespace echelon {
namespace {

template <class Work>
Effect withFile(Arguments& arguments, Work work)
{
    return [work, path = pathOf(arguments.rest("FILE"))] { return nothingOr(work(path)); };
}

Effect readCompare(Host& host, Arguments& arguments)
{
    return [&host, path = pathOf(arguments.rest("FILE"))]() -> Result<Fields> {
        const auto file = RecordFile::read(path, FileKind::Save);
        const auto saved = file ? readSave(*file) : file.error();
        if (!saved) {
            return saved.error();
        }
        const auto difference = describeDifference(host.game().match().state(), saved->state);
        return Fields{}.with("difference", difference ? Json(*difference) : Json());
    };
}

Effect readPreset(Host& host, Arguments& arguments)
{
    const bool saves = arguments.choice("save|load", std::array<std::string_view, 2>{"save", "load"}) == 0;
    return withFile(arguments, [&host, saves](const std::filesystem::path& path) {
        return saves ? host.game().savePreset(path) : host.game().loadPreset(path);
    });
}

Effect readWatch(Host& host, Arguments& arguments)
{
    const bool showsAll = arguments.flag("all");
    const auto team = static_cast<Team>(showsAll ? 0 : arguments.integer("TEAM", {0, teamCount - 1}));
    return [&host, showsAll, team]() -> Result<Fields> {
        if (!host.game().playback()) {
            return failure("no replay is being watched");
        }
        host.game().match().controls().lookAs(showsAll ? std::nullopt : std::optional(team));
        return Fields{};
    };
}

} // namespace

std::span<const ConsoleCommand> fileCommands()
{
    using Path = const std::filesystem::path&;
    static const std::vector<ConsoleCommand> table{
        {{"save FILE", "Writes the match to a file."},
         [](Host& host, Arguments& in) {
             return withFile(in, [&host](Path path) { return host.game().save(path, path.stem().string()); });
         }},
        {{"load FILE", "Goes on from a save."},
         [](Host& host, Arguments& in) {
             return withFile(in, [&host](Path path) { return host.game().load(path); });
         }},
        {{"compare FILE", "Names the first unit and field in which the match differs from a save."},
         readCompare},
        {{"save-map FILE", "Writes a sandbox's terrain as a map."},
         [](Host& host, Arguments& in) {
             return withFile(in,
                             [&host](Path path) { return host.game().saveMap(path, path.stem().string()); });
         }},
        {{"replay FILE", "Watches a replay."},
         [](Host& host, Arguments& in) {
             return withFile(in, [&host](Path path) { return host.game().watch(path); });
         }},
        {{"seek TICK", "Goes to that tick of the replay."},
         [](Host& host, Arguments& in) -> Effect {
             return [&host, tick = in.integer("TICK", {0, maxCount})] {
                 return nothingOr(host.game().seek(tick));
             };
         }},
        {{"watch TEAM|all", "Shows the replay as that team saw it, or without fog."}, readWatch},
        {{"preset save|load FILE", "Writes all the tunables to a file, or sets them from one."}, readPreset},
    };
    return table;
}

} // namespace echelon
