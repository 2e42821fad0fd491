// The commands that only look.
#include "observations.hpp"

#include "echelon/nav/route_finder.hpp"

namespace echelon {
namespace {

Json jsonOf(BlockPos block)
{
    return Json::array({block.x, block.y, block.z});
}

Json jsonOf(glm::vec2 screen)
{
    return Json::array({std::round(screen.x * 1e3) / 1e3, std::round(screen.y * 1e3) / 1e3});
}

const Scene& freshScene(Caller& caller)
{
    caller.controls().refreshScene();
    return caller.controls().scene();
}

Effect readUnits(Caller& caller, Arguments& arguments)
{
    return [&caller, named = arguments.hasMore() ? arguments.restAsUnits()
                                                 : std::vector<UnitHandle>{}]() -> Result<Fields> {
        Fields fields;
        writeUnits(fields.written, caller, named);
        return fields;
    };
}

template <void (*write)(JsonText&, const PlayerView&)>
Result<Fields> listing(Caller& caller)
{
    Fields fields;
    write(fields.written, caller.look());
    return fields;
}

void writeReports(JsonText& out, const PlayerView& known, const Reports& reports)
{
    std::vector<Report> own = reports.all();
    std::erase_if(own,
                  [&](const Report& report) { return !known.seesAll && !known.isFriendly(report.team); });
    out.objects("reports", own, [&](const Report& report) {
        out.field("tick", report.tick)
            .field("group", report.group != 0 ? std::optional(report.group) : std::nullopt)
            .field("text", report.text)
            .field("pos", report.position)
            .field("team", static_cast<int>(report.team));
    });
}

Result<Fields> listReports(Caller& caller)
{
    Fields fields;
    writeReports(fields.written, caller.look(), caller.game().session().reports());
    return fields;
}

Result<Fields> listObjectives(Caller& caller)
{
    const Story& story = caller.look().story;
    Json objectives = Json::array();
    for (const Objective& objective : story.objectives) {
        objectives.push_back({{"text", objective.text},
                              {"state", Objective::stateNames[static_cast<std::size_t>(objective.state)]},
                              {"key", objective.key}});
    }
    Json messages = Json::array();
    for (const Announcement& announcement : story.announcements) {
        messages.push_back({{"tick", announcement.tick}, {"text", announcement.text}});
    }
    const auto unlessEmpty = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    return Fields{}
        .with("objectives", std::move(objectives))
        .with("messages", std::move(messages))
        .with("verdict", unlessEmpty(story.verdict))
        .with("fault", unlessEmpty(story.fault));
}

Result<Fields> listSelection(Caller& caller)
{
    const PlayerControls& controls = caller.controls();
    return Fields{}.with("ids", idsOf(controls.scene().known.units, controls.selecting().selection().all()));
}

Effect readBlock(Caller& caller, Arguments& arguments)
{
    return [&caller, block = arguments.block()]() -> Result<Fields> {
        return Fields{}.with("material", nameOf(caller.look().world.at(block)));
    };
}

Effect readPick(Caller& caller, Arguments& arguments)
{
    const glm::dvec2 point{arguments.number("X", {-1e6, 1e6}), arguments.number("Y", {-1e6, 1e6})};
    return [&caller, point]() -> Result<Fields> {
        const Scene& scene = freshScene(caller);
        const auto hit = scene.blockUnder(point);
        return Fields{}
            .with("block", hit ? jsonOf(hit->block) : Json())
            .with("adjacent", hit ? jsonOf(hit->adjacent) : Json());
    };
}

Effect readProject(Caller& caller, Arguments& arguments)
{
    const Vec3 point{arguments.coordinate("X"), arguments.coordinate("Y"), arguments.coordinate("Z")};
    return [&caller, point]() -> Result<Fields> {
        const auto screen = freshScene(caller).view.project(toGlm(point));
        return Fields{}.with("screen", screen ? jsonOf(*screen) : Json());
    };
}

Effect readPath(Caller& caller, Arguments& arguments)
{
    Destination from{arguments.point()};
    const Destination to{arguments.point(), arguments.coordinateOption("y1")};
    from.height = arguments.coordinateOption("y0");
    const int walkers = arguments.integerOption("units", {1, maxUnits}).value_or(1);
    return [=, &caller]() -> Result<Fields> {
        const PlayerView known = caller.look();
        const NavLayer& layer = known.ground();
        const auto start = nearestPlace(layer, from);
        if (!start) {
            return failure("there is nowhere to stand in this world");
        }
        const Route route = RouteFinder().find(
            layer, {standingPoint(layer, *start, from.point), to, walkers, known.tunables.widthWeight});
        Fields fields;
        fields.written.field("reached", route.reached)
            .field("length", route.length())
            .field("points", route.points);
        return fields;
    };
}

Result<Fields> status(Caller& caller)
{
    const PlayerView known = caller.look();
    const Simulation& simulation = caller.game().session().simulation();
    const auto unlessInFog = [&](Json value) { return known.hasFog() ? Json() : std::move(value); };
    const auto ifAtKeyboard = [&](Json value) { return caller.isAtKeyboard() ? std::move(value) : Json(); };
    Json winners = Json::array();
    for (int number = 0; number < teamCount && known.winner; ++number) {
        if (known.alliances.areAllied(static_cast<Team>(number), *known.winner)) {
            winners.push_back(number);
        }
    }
    return Fields{}
        .with("tick", known.tick)
        .with("hash", unlessInFog(fmt::format("{:016x}", simulation.hash())))
        .with("units", known.units.size())
        .with("searches", unlessInFog(simulation.state().searches))
        .with("rescues", unlessInFog(simulation.state().rescues))
        .with("winner", known.winner ? Json(static_cast<int>(*known.winner)) : Json())
        .with("view", ifAtKeyboard(viewModeNames[static_cast<std::size_t>(caller.controls().viewMode())]))
        .with("pointer", ifAtKeyboard(intentNames[static_cast<std::size_t>(caller.controls().intent())]))
        .with("paused", caller.game().clock().isPaused())
        .with("winners", std::move(winners))
        .with("draw", known.isDraw)
        .with("player", known.isObserver() || (caller.isConsoleItself() && caller.game().choice().isSpectated)
                            ? Json()
                            : Json(static_cast<int>(known.owner.player)))
        .with("resyncs", caller.game().network() != nullptr ? caller.game().network()->resyncs() : 0);
}

Json byName(std::span<const std::string_view> names, std::span<const float> milliseconds)
{
    Json times = Json::object();
    for (std::size_t i = 0; i < names.size(); ++i) {
        times[std::string(names[i])] = milliseconds[i];
    }
    return times;
}

Result<Fields> timings(Caller& caller)
{
    Game& game = caller.game();
    const std::optional<PassTimes>& passes = game.passTimes();
    return Fields{}
        .with("stages", byName(tickPhaseNames, game.workload().times.milliseconds()))
        .with("frame", byName(framePhaseNames, game.lastFrameTimes().milliseconds()))
        .with("passes", passes ? byName(renderPassNames, *passes) : Json());
}

Effect readGet(Caller& caller, Arguments& arguments)
{
    return [&caller, name = arguments.word("NAME")]() -> Result<Fields> {
        const auto entry = caller.game().tunable(name);
        return entry ? Result<Fields>(Fields{}.with("value", jsonOf(*entry->info, entry->value)))
                     : entry.error();
    };
}

Result<Fields> listTunables(Caller& caller)
{
    Json list = Json::array();
    for (const auto& [info, value, belongsToMatch] : caller.game().tunables()) {
        list.push_back(Fields{}
                           .with("name", info->name)
                           .with("value", jsonOf(*info, value))
                           .with("default", jsonOf(*info, info->initial))
                           .with("min", jsonOf(*info, info->low))
                           .with("max", jsonOf(*info, info->high))
                           .with("unit", info->unit)
                           .with("scope", belongsToMatch ? "match" : "player")
                           .with("help", info->help)
                           .json);
    }
    return Fields{}.with("tunables", std::move(list));
}

} // namespace

std::span<const ConsoleCommand> queryCommands()
{
    static const std::vector<ConsoleCommand> table{
        {{"units [ID...]", "Describes those units, or all."}, readUnits, OpenTo::Anyone},
        {{"groups", "Describes every group."}, withoutArguments<listing<writeGroups>>, OpenTo::Anyone},
        {{"reports", "What leaders have reported, oldest first."},
         withoutArguments<listReports>,
         OpenTo::Anyone},
        {{"objectives", "What the scenario's script asks, and has said."},
         withoutArguments<listObjectives>,
         OpenTo::Anyone},
        {{"teams", "Describes each team's stores, and the flags."},
         withoutArguments<listing<writeTeams>>,
         OpenTo::Anyone},
        {{"selection", "The ids of what is selected."}, withoutArguments<listSelection>, OpenTo::Keyboard},
        {{"block X Y Z", "The material of a block."}, readBlock, OpenTo::Anyone},
        {{"pick X Y", "The block under a screen point, and its neighbour across the face that is hit."},
         readPick,
         OpenTo::Keyboard},
        {{"project X Y Z", "Where a point is on the screen."}, readProject, OpenTo::Keyboard},
        {{"path X0 Z0 X1 Z1 [units=N] [y0=Y] [y1=Y]",
          "The route that a leader of N foot soldiers would take."},
         readPath,
         OpenTo::Anyone},
        {{"status", "The tick, the state's hash and some counts."}, withoutArguments<status>, OpenTo::Anyone},
        {{"timings", "Where the last tick, frame and picture spent their milliseconds."},
         withoutArguments<timings>},
        {{"get NAME", "A tunable's value."}, readGet, OpenTo::Anyone},
        {{"tunables", "Describes every tunable."}, withoutArguments<listTunables>, OpenTo::Anyone},
    };
    return table;
}

} // namespace echelon
