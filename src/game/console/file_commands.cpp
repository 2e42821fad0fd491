// The commands for saves, maps, replays and presets.

#include "command_table.hpp"

namespace echelon {
namespace {

template <class Work>
Effect withFile(Arguments& arguments, Work work)
{
    return [work, path = pathOf(arguments.rest("FILE"))] { return nothingOr(work(path)); };
}

Effect readCompare(Caller& caller, Arguments& arguments)
{
    return [&caller, path = pathOf(arguments.rest("FILE"))]() -> Result<Fields> {
        const auto file = caller.look().hasFog() ? failure("that would see through the fog")
                                                 : RecordFile::read(path, FileKind::Save);
        const auto saved = file ? readSave(*file) : file.error();
        if (!saved) {
            return saved.error();
        }
        const auto difference = describeDifference(caller.game().session().state(), saved->state);
        return Fields{}.with("difference", difference ? Json(*difference) : Json());
    };
}

Effect readPreset(Caller& caller, Arguments& arguments)
{
    const bool saves = arguments.choice("save|load", std::array<std::string_view, 2>{"save", "load"}) == 0;
    return withFile(arguments, [&caller, saves](const std::filesystem::path& path) {
        return saves ? caller.game().savePreset(path) : caller.game().loadPreset(path);
    });
}

Effect readWatch(Caller& caller, Arguments& arguments)
{
    const bool showsAll = arguments.flag("all");
    const auto team = showsAll ? defaultTeam : arguments.team();
    return [&caller, showsAll, team]() -> Result<Fields> {
        if (!caller.game().playback()) {
            return failure("no replay is being watched");
        }
        caller.game().watchAs(showsAll ? std::nullopt : std::optional(team));
        return Fields{};
    };
}

} // namespace

std::span<const ConsoleCommand> fileCommands()
{
    using Path = const std::filesystem::path&;
    static const std::vector<ConsoleCommand> table{
        {{"save FILE", "Writes the match to a file."},
         [](Caller& caller, Arguments& in) {
             return withFile(in,
                             [&caller](Path path) { return caller.game().save(path, path.stem().string()); });
         }},
        {{"load FILE", "Goes on from a save."},
         [](Caller& caller, Arguments& in) {
             return withFile(in, [&caller](Path path) { return caller.game().load(path); });
         }},
        {{"compare FILE", "Names the first unit and field in which the match differs from a save."},
         readCompare},
        {{"save-map FILE", "Writes a sandbox's terrain as a map."},
         [](Caller& caller, Arguments& in) {
             return withFile(
                 in, [&caller](Path path) { return caller.game().saveMap(path, path.stem().string()); });
         }},
        {{"replay FILE", "Watches a replay."},
         [](Caller& caller, Arguments& in) {
             return withFile(in, [&caller](Path path) { return caller.game().watch(path); });
         }},
        {{"seek TICK", "Goes to that tick of the replay."},
         [](Caller& caller, Arguments& in) -> Effect {
             return [&caller, tick = in.integer("TICK", {0, maxCount})] {
                 return nothingOr(caller.game().seek(tick));
             };
         }},
        {{"watch TEAM|all", "Shows the replay as that team saw it, or without fog."}, readWatch},
        {{"preset save|load FILE", "Writes the changed tunables and rules to a file, or sets all from one."},
         readPreset},
    };
    return table;
}

} // namespace echelon
