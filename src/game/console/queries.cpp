// The commands that only look.
#include "command_table.hpp"

#include "echelon/nav/route_finder.hpp"

namespace echelon {
namespace {

/// Rounded down, so that a point never seems to be in the block next to its own.
Json jsonOf(Fixed value)
{
    return std::floor(value.toDouble() * 1e4 + 0.1) / 1e4;
}

Json jsonOf(Vec3 point)
{
    return Json::array({jsonOf(point.x), jsonOf(point.y), jsonOf(point.z)});
}

Json jsonOf(BlockPos block)
{
    return Json::array({block.x, block.y, block.z});
}

Json jsonOf(glm::vec2 screen)
{
    return Json::array({std::round(screen.x * 1e3) / 1e3, std::round(screen.y * 1e3) / 1e3});
}

Json idOrNull(const Groups& groups, GroupHandle group)
{
    return group ? Json(groups.idOf(group)) : Json();
}

const Scene& freshScene(Caller& caller)
{
    caller.controls().refreshScene();
    return caller.controls().scene();
}

/// Null unless he is in the picture.
Json screenPlaceOf(const Scene& scene, const std::vector<bool>& isOnScreen, UnitHandle handle)
{
    if (!scene.known.units.contains(handle) || !isOnScreen[scene.known.units.indexOf(handle)]) {
        return {};
    }
    const UnitIndex unit = scene.known.units.indexOf(handle);
    const auto ends = scene.view.projectSegment(scene.baseOf(unit), scene.topOf(unit));
    return ends ? Fields{}.with("base", jsonOf(ends->front())).with("top", jsonOf(ends->back())).json
                : Json();
}

Json describeUnit(const PlayerView& known, UnitHandle handle, Json screen)
{
    const UnitIndex unit = known.units.indexOf(handle);
    const Profile& profile = known.units.profiles[unit];
    return Fields{}
        .with("id", known.units.idOf(handle))
        .with("type", known.typeOf(unit).name)
        .with("team", static_cast<int>(profile.team))
        .with("pos", jsonOf(known.units.positions[unit]))
        .with("rank", profile.rank)
        .with("health", profile.health)
        .with("building", known.typeOf(unit).isBuilding())
        .with("group", idOrNull(known.groups, profile.group))
        .with("screen", std::move(screen))
        .with("gate", known.typeOf(unit).isGate ? Json(gateModeNames[static_cast<std::size_t>(profile.gate)])
                                                : Json())
        .json;
}

Effect readUnits(Caller& caller, Arguments& arguments)
{
    return [&caller, named = arguments.hasMore() ? arguments.restAsUnits()
                                                 : std::vector<UnitHandle>{}]() -> Result<Fields> {
        const Scene& scene = freshScene(caller);
        const PlayerView known = caller.look();
        const Units& units = known.units;
        std::vector<UnitHandle> wanted = named;
        if (named.empty()) {
            for (UnitIndex unit = 0; unit < units.size(); ++unit) {
                wanted.push_back(units.handleAt(unit));
            }
            std::ranges::sort(wanted, {}, [&](UnitHandle unit) { return units.idOf(unit); });
        }
        std::vector<bool> isOnScreen(scene.known.units.size());
        for (const UnitIndex unit : scene.objectsOnScreen) {
            isOnScreen[unit] = caller.isAtKeyboard();
        }
        Json list = Json::array();
        for (const UnitHandle unit : wanted) {
            list.push_back(describeUnit(known, unit, screenPlaceOf(scene, isOnScreen, unit)));
        }
        return Fields{}.with("units", std::move(list));
    };
}

Json describeOrder(const PlayerView& known, const Order& order)
{
    Json json = Fields{}.with("kind", nameOf(order.kind)).json;
    if (order.namesPlace() || order.kind == OrderKind::Bombard) {
        json["goal"] = Json::array({jsonOf(order.goal.point.x), jsonOf(order.goal.point.z)});
    } else if (known.units.contains(order.target)) {
        json["target"] = known.units.idOf(order.target);
    }
    return json;
}

Json influencesOn(const UnitGroup& group, bool helping)
{
    Json names = Json::array();
    for (int i = 0; i < influenceCount; ++i) {
        if (const auto influence = static_cast<Influence>(i);
            group.morale.influences().has(influence) && helps(influence) == helping) {
            names.push_back(influenceNames[i]);
        }
    }
    return names;
}

Json describeGroup(const PlayerView& known, const UnitGroup& group)
{
    std::vector<Serial> subgroups;
    for (const GroupHandle subgroup : group.subgroups) {
        subgroups.push_back(known.groups.idOf(subgroup));
    }
    std::ranges::sort(subgroups);
    Json orders = Json::array();
    if (group.mission) {
        orders.push_back(describeOrder(known, group.mission->order));
    }
    for (const Order& order : group.mission ? group.mission->later : group.orders) {
        if (order.kind != OrderKind::Lead) {
            orders.push_back(describeOrder(known, order));
        }
    }
    Json json = Fields{}
                    .with("id", known.groups.idOf(group.handle))
                    .with("team", static_cast<int>(group.team))
                    .with("leader", known.units.idOf(group.leader.unit))
                    .with("members", idsOf(known.units, group.members))
                    .with("parent", idOrNull(known.groups, group.parent))
                    .with("subgroups", subgroups)
                    .with("standing", group.isStanding)
                    .with("formation", nameOf(group.formation))
                    .with("orders", std::move(orders))
                    .with("name", group.name)
                    .with("title", known.titleOf(group))
                    .with("following", group.followsParent())
                    .with("stance", stanceNames[static_cast<std::size_t>(group.stance)])
                    .with("morale", group.morale.level)
                    .with("broken", group.morale.isBroken)
                    .with("fighting", group.engagement.isOn)
                    .with("banner", nameOf(group.morale.demeanour()))
                    .with("fatigue", (group.morale.fatigue * Morale::full).round())
                    .with("helps", influencesOn(group, true))
                    .with("hurts", influencesOn(group, false))
                    .with("role", known.groups.playsPart(group.handle) ? Json(nameOf(group.part->commandRole))
                                                                       : Json())
                    .with("controller", group.controller ? Json(static_cast<int>(*group.controller)) : Json())
                    .json;
    if (known.hasFog() && !known.isFriendly(group.team)) {
        // The view does not hold these, so their values would be mere defaults.
        for (const char* secret :
             {"formation", "name", "title", "following", "stance", "fighting", "fatigue", "helps", "hurts"}) {
            json[secret] = nullptr;
        }
        json["orders"] = Json::array();
    }
    return json;
}

Result<Fields> listReports(Caller& caller)
{
    const PlayerView known = caller.look();
    Json list = Json::array();
    for (const Report& report : caller.game().session().reports().all()) {
        if (known.seesAll || known.isFriendly(report.team)) {
            list.push_back(Fields{}
                               .with("tick", report.tick)
                               .with("group", report.group != 0 ? Json(report.group) : Json())
                               .with("text", report.text)
                               .with("pos", jsonOf(report.position))
                               .with("team", static_cast<int>(report.team))
                               .json);
        }
    }
    return Fields{}.with("reports", std::move(list));
}

Result<Fields> listGroups(Caller& caller)
{
    const PlayerView known = caller.look();
    Json list = Json::array();
    for (const GroupHandle group : known.groups.inOrder()) {
        list.push_back(describeGroup(known, known.groups[group]));
    }
    return Fields{}.with("groups", std::move(list));
}

Json upgradesOf(const PlayerView& known, Team team)
{
    Json names = Json::array();
    for (std::size_t i = 0; i < known.rules.upgrades.size(); ++i) {
        if (known.sideOf(team).hasUpgrade(i)) {
            names.push_back(known.rules.upgrades[i].name);
        }
    }
    return names;
}

Result<Fields> listTeams(Caller& caller)
{
    const PlayerView known = caller.look();
    Json teams = Json::array();
    for (int number = 0; number < teamCount; ++number) {
        if (const auto team = static_cast<Team>(number);
            known.sideOf(team).isPlaying && (!known.hasFog() || known.isFriendly(team))) {
            teams.push_back(Fields{}
                                .with("team", number)
                                .with("supply", known.sideOf(team).supply.floor())
                                .with("stone", known.sideOf(team).stone)
                                .with("army", known.armyOf(team))
                                .with("upgrades", upgradesOf(known, team))
                                .with("resigned", known.sideOf(team).hasResigned)
                                .json);
        }
    }
    Json flags = Json::array();
    for (const Flag& flag : known.flags) {
        flags.push_back(Fields{}
                            .with("pos", jsonOf(flag.position))
                            .with("holder", flag.holder ? Json(static_cast<int>(*flag.holder)) : Json())
                            .with("fortified", known.units.contains(flag.redoubt))
                            .json);
    }
    return Fields{}.with("teams", std::move(teams)).with("flags", std::move(flags));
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
        Json points = Json::array();
        for (const Vec3 point : route.points) {
            points.push_back(jsonOf(point));
        }
        return Fields{}
            .with("reached", route.reached)
            .with("length", jsonOf(route.length()))
            .with("points", std::move(points));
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

Json jsonOf(const TunableInfo& info, double value)
{
    if (info.kind == TunableKind::Decimal) {
        return value;
    }
    return info.kind == TunableKind::Switch ? Json(value != 0) : Json(static_cast<int>(value));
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
        {{"groups", "Describes every group."}, withoutArguments<listGroups>, OpenTo::Anyone},
        {{"reports", "What leaders have reported, oldest first."},
         withoutArguments<listReports>,
         OpenTo::Anyone},
        {{"teams", "Describes each team's stores, and the flags."},
         withoutArguments<listTeams>,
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
