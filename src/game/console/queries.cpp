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

const Scene& freshScene(Host& host)
{
    host.game().match().controls().refreshScene();
    return host.game().match().controls().scene();
}

Json describeUnit(const Scene& scene, UnitHandle handle, bool isOnScreen)
{
    const SimState& state = scene.state;
    const UnitIndex unit = state.units.indexOf(handle);
    const Profile& profile = state.units.profiles[unit];
    Json screen;
    if (const auto ends =
            isOnScreen ? scene.view.projectSegment(scene.baseOf(unit), scene.topOf(unit)) : std::nullopt) {
        screen = Fields{}.with("base", jsonOf(ends->front())).with("top", jsonOf(ends->back())).json;
    }
    return Fields{}
        .with("id", state.units.idOf(handle))
        .with("type", state.typeOf(unit).name)
        .with("team", static_cast<int>(profile.team))
        .with("pos", jsonOf(state.units.positions[unit]))
        .with("rank", profile.rank)
        .with("health", profile.health)
        .with("building", state.typeOf(unit).isBuilding())
        .with("group", idOrNull(state.groups, profile.group))
        .with("screen", std::move(screen))
        .json;
}

Effect readUnits(Host& host, Arguments& arguments)
{
    return [&host, named = arguments.hasMore() ? arguments.restAsUnits()
                                               : std::vector<UnitHandle>{}]() -> Result<Fields> {
        const Scene& scene = freshScene(host);
        const Units& units = scene.state.units;
        std::vector<UnitHandle> wanted = named;
        if (named.empty()) {
            for (UnitIndex unit = 0; unit < units.size(); ++unit) {
                wanted.push_back(units.handleAt(unit));
            }
            std::ranges::sort(wanted, {}, [&](UnitHandle unit) { return units.idOf(unit); });
        }
        std::vector<bool> isOnScreen(units.size());
        for (const UnitIndex unit : scene.objectsOnScreen) {
            isOnScreen[unit] = true;
        }
        Json list = Json::array();
        for (const UnitHandle unit : wanted) {
            list.push_back(describeUnit(scene, unit, isOnScreen[units.indexOf(unit)]));
        }
        return Fields{}.with("units", std::move(list));
    };
}

Json describeOrder(const SimState& state, const Order& order)
{
    Json json = Fields{}.with("kind", nameOf(order.kind)).json;
    if (order.hasGoal()) {
        json["goal"] = Json::array({jsonOf(order.goal.point.x), jsonOf(order.goal.point.z)});
    } else if (state.units.contains(order.target)) {
        json["target"] = state.units.idOf(order.target);
    }
    return json;
}

Json describeGroup(const SimState& state, const UnitGroup& group)
{
    std::vector<Serial> subgroups;
    for (const GroupHandle subgroup : group.subgroups) {
        subgroups.push_back(state.groups.idOf(subgroup));
    }
    std::ranges::sort(subgroups);
    Json orders = Json::array();
    for (const Order& order : group.orders) {
        if (order.kind != OrderKind::Lead) {
            orders.push_back(describeOrder(state, order));
        }
    }
    return Fields{}
        .with("id", state.groups.idOf(group.handle))
        .with("team", static_cast<int>(group.team))
        .with("leader", state.units.idOf(group.leader.unit))
        .with("members", idsOf(state.units, group.members))
        .with("parent", idOrNull(state.groups, group.parent))
        .with("subgroups", subgroups)
        .with("standing", group.isStanding)
        .with("formation", nameOf(group.formation))
        .with("orders", std::move(orders))
        .with("name", group.name)
        .with("title", state.titleOf(group))
        .with("following", group.followsParent())
        .with("stance", stanceNames[static_cast<std::size_t>(group.stance)])
        .with("morale", group.morale.level)
        .with("broken", group.morale.isBroken)
        .with("fighting", state.groups[state.groups.commanderOf(group.handle)].engagement.isOn)
        .json;
}

Result<Fields> listGroups(Host& host)
{
    const SimState& state = host.game().match().state();
    Json list = Json::array();
    for (const GroupHandle group : state.groups.inOrder()) {
        list.push_back(describeGroup(state, state.groups[group]));
    }
    return Fields{}.with("groups", std::move(list));
}

Result<Fields> listTeams(Host& host)
{
    const SimState& state = host.game().match().state();
    Json teams = Json::array();
    for (int number = 0; number < teamCount; ++number) {
        if (const auto team = static_cast<Team>(number); state.sideOf(team).isPlaying) {
            teams.push_back(Fields{}
                                .with("team", number)
                                .with("supply", state.sideOf(team).supply.floor())
                                .with("stone", state.sideOf(team).stone)
                                .with("army", state.armyOf(team))
                                .json);
        }
    }
    Json flags = Json::array();
    for (const Flag& flag : state.flags) {
        flags.push_back(Fields{}
                            .with("pos", jsonOf(flag.position))
                            .with("holder", flag.holder ? Json(static_cast<int>(*flag.holder)) : Json())
                            .json);
    }
    return Fields{}.with("teams", std::move(teams)).with("flags", std::move(flags));
}

Result<Fields> listSelection(Host& host)
{
    const Match& match = host.game().match();
    return Fields{}.with("ids", idsOf(match.state().units, match.controls().selecting().selection().all()));
}

Effect readBlock(Host& host, Arguments& arguments)
{
    return [&host, block = arguments.block()]() -> Result<Fields> {
        return Fields{}.with("material", nameOf(host.game().match().state().world.at(block)));
    };
}

Effect readPick(Host& host, Arguments& arguments)
{
    const glm::dvec2 point{arguments.number("X", {-1e6, 1e6}), arguments.number("Y", {-1e6, 1e6})};
    return [&host, point]() -> Result<Fields> {
        const Scene& scene = freshScene(host);
        const auto hit = scene.blockUnder(point);
        return Fields{}
            .with("block", hit ? jsonOf(hit->block) : Json())
            .with("adjacent", hit ? jsonOf(hit->adjacent) : Json());
    };
}

Effect readProject(Host& host, Arguments& arguments)
{
    const Vec3 point{arguments.coordinate("X"), arguments.coordinate("Y"), arguments.coordinate("Z")};
    return [&host, point]() -> Result<Fields> {
        const auto screen = freshScene(host).view.project(toGlm(point));
        return Fields{}.with("screen", screen ? jsonOf(*screen) : Json());
    };
}

Effect readPath(Host& host, Arguments& arguments)
{
    Destination from{arguments.point()};
    const Destination to{arguments.point(), arguments.coordinateOption("y1")};
    from.height = arguments.coordinateOption("y0");
    const int walkers = arguments.integerOption("units", {1, maxUnits}).value_or(1);
    return [=, &host]() -> Result<Fields> {
        const SimState& state = host.game().match().state();
        const NavLayer& layer = state.navigation.layer();
        const auto start = nearestPlace(layer, from);
        if (!start) {
            return failure("there is nowhere to stand in this world");
        }
        const Route route = RouteFinder().find(
            layer, {standingPoint(layer, *start, from.point), to, walkers, state.tunables.widthWeight});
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

Result<Fields> status(Host& host)
{
    const Match& match = host.game().match();
    const SimState& state = match.state();
    return Fields{}
        .with("tick", state.tick)
        .with("hash", fmt::format("{:016x}", match.simulation().hash()))
        .with("units", state.units.size())
        .with("searches", state.searches)
        .with("rescues", state.rescues)
        .with("winner", state.winner ? Json(static_cast<int>(*state.winner)) : Json())
        .with("view", viewModeNames[static_cast<std::size_t>(match.controls().viewMode())])
        .with("pointer", intentNames[static_cast<std::size_t>(match.controls().intent())])
        .with("paused", match.clock().isPaused());
}

Json jsonOf(const TunableInfo& info, double value)
{
    if (info.kind == TunableKind::Decimal) {
        return value;
    }
    return info.kind == TunableKind::Switch ? Json(value != 0) : Json(static_cast<int>(value));
}

Effect readGet(Host& host, Arguments& arguments)
{
    return [&host, name = arguments.word("NAME")]() -> Result<Fields> {
        const auto entry = host.game().tunable(name);
        return entry ? Result<Fields>(Fields{}.with("value", jsonOf(*entry->info, entry->value)))
                     : entry.error();
    };
}

Result<Fields> listTunables(Host& host)
{
    Json list = Json::array();
    for (const auto& [info, value, belongsToMatch] : host.game().tunables()) {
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

template <Result<Fields> (*query)(Host&)>
Effect withoutArguments(Host& host, Arguments& /*arguments*/)
{
    return [&host] { return query(host); };
}

} // namespace

std::span<const ConsoleCommand> queryCommands()
{
    static const std::vector<ConsoleCommand> table{
        {{"units [ID...]", "Describes those units, or all."}, readUnits},
        {{"groups", "Describes every group."}, withoutArguments<listGroups>},
        {{"teams", "Describes each team's stores, and the flags."}, withoutArguments<listTeams>},
        {{"selection", "The ids of what is selected."}, withoutArguments<listSelection>},
        {{"block X Y Z", "The material of a block."}, readBlock},
        {{"pick X Y", "The block under a screen point, and its neighbour across the face that is hit."},
         readPick},
        {{"project X Y Z", "Where a point is on the screen."}, readProject},
        {{"path X0 Z0 X1 Z1 [units=N] [y0=Y] [y1=Y]",
          "The route that a leader of N foot soldiers would take."},
         readPath},
        {{"status", "The tick, the state's hash and some counts."}, withoutArguments<status>},
        {{"get NAME", "A tunable's value."}, readGet},
        {{"tunables", "Describes every tunable."}, withoutArguments<listTunables>},
    };
    return table;
}

} // namespace echelon
