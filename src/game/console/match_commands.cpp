// The commands that change the match. Each becomes one `Command`.
#include "command_table.hpp"

namespace echelon {
namespace {

std::optional<Angle> readFacing(Arguments& arguments)
{
    const auto degrees = arguments.numberOption("facing", {-360, 360});
    return degrees ? std::optional(Angle::fromRaw(static_cast<int>(*degrees * Angle::fullTurn / 360)))
                   : std::nullopt;
}

TypeId readType(Caller& caller, Arguments& arguments)
{
    return static_cast<TypeId>(arguments.choice("unit type", caller.look().rules.typeNames()));
}

BlockBox readBox(Arguments& arguments)
{
    const BlockPos first = arguments.block();
    return BlockBox::between(first, arguments.block());
}

Effect readSpawn(Caller& caller, Arguments& arguments)
{
    Spawn spawn;
    spawn.type = readType(caller, arguments);
    spawn.team = arguments.team();
    spawn.at = {arguments.point(), arguments.coordinateOption("y")};
    spawn.count = arguments.integerOption("count", {1, maxUnits}).value_or(1);
    spawn.rank = arguments.integerOption("rank", {0, highestRank}).value_or(0);
    spawn.facing = readFacing(arguments).value_or(Angle{});
    return applying(caller, spawn);
}

OrderKind readOrderKind(Arguments& arguments)
{
    std::vector<OrderKind> kinds;
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < orderKindNames.size(); ++i) {
        if (const auto kind = static_cast<OrderKind>(i); canBeGiven(kind)) {
            kinds.push_back(kind);
            names.push_back(nameOf(kind));
        }
    }
    return kinds[arguments.choice("order", names)];
}

Effect readBreach(Caller& caller, Arguments& arguments, GroupHandle group)
{
    const BlockPos block = arguments.block();
    return [=, &caller, queue = arguments.flag("queue")]() -> Result<Fields> {
        const PlayerView known = caller.look();
        const auto order = known.breachAt(block, known.groups[group].team);
        return order ? applying(caller, OrderGroup{group, *order, queue})() : order.error();
    };
}

Effect readOrder(Caller& caller, Arguments& arguments)
{
    OrderGroup command{arguments.group(), {readOrderKind(arguments)}};
    Order& order = command.order;
    if (order.kind == OrderKind::Breach) {
        return readBreach(caller, arguments, command.group);
    }
    if (order.kind == OrderKind::Bombard) {
        order.goal = {arguments.point(), arguments.coordinateOption("y")};
    } else if (order.namesPlace()) {
        order.goal = {arguments.point(), arguments.coordinateOption("y")};
        order.facing = readFacing(arguments);
        order.front = arguments.coordinateOption("front");
    } else if (order.followsTarget()) {
        order.target = arguments.unit();
    } else if (order.kind == OrderKind::Erect) {
        order.building = readType(caller, arguments);
        order.goal = {arguments.point(), arguments.coordinateOption("y")};
    } else if (order.isWork()) {
        (order.kind == OrderKind::Dig ? order.job.digs : order.job.builds).push_back(readBox(arguments));
    }
    command.queue = order.kind != OrderKind::Stop && arguments.flag("queue");
    return applying(caller, command);
}

Effect readAttach(Caller& caller, Arguments& arguments)
{
    const GroupHandle group = arguments.group();
    return applying(caller, Attach{{group}, arguments.flag("none") ? GroupHandle{} : arguments.group()});
}

Effect readFill(Caller& caller, Arguments& arguments)
{
    return applying(
        caller, Fill{readBox(arguments), static_cast<Material>(arguments.choice("material", materialNames))});
}

Effect readWork(Caller& caller, Arguments& arguments)
{
    const GroupHandle group = arguments.group();
    const auto work = static_cast<Work>(arguments.choice("work", workNames));
    const std::array ends{arguments.block(), arguments.block()};
    return [=, &caller, queue = arguments.flag("queue")]() -> Result<Fields> {
        const PlayerView known = caller.look();
        const auto job = known.layOut(work, ends.front(), ends.back(), known.groups[group].members);
        return job ? applying(caller, OrderGroup{group, Order::toWork(*job), queue})() : job.error();
    };
}

Effect readPossess(Caller& caller, Arguments& arguments)
{
    if (!arguments.flag("none")) {
        return applying(caller, Possess{arguments.unit()});
    }
    return caller.isAtKeyboard() && caller.look().avatar() == nullptr
               ? doing([&caller] { caller.controls().returnToCommand(); })
               : applying(caller, Possess{});
}

Effect readRaiseFor(Caller& caller, Arguments& arguments)
{
    const UnitHandle barracks = arguments.unit();
    const GroupHandle host = arguments.group();
    const PlayerView& known = caller.look();
    const Vec3 place =
        known.groups.contains(host) ? known.units.position(known.groups[host].leader.unit) : Vec3{};
    return applying(caller, SetRally{barracks, Destination::at(place), host});
}

Effect readUpgrade(Caller& caller, Arguments& arguments)
{
    const UnitHandle keep = arguments.unit();
    std::vector<std::string_view> names;
    for (const Upgrade& upgrade : caller.look().rules.upgrades) {
        names.push_back(upgrade.name);
    }
    return applying(caller, BuyUpgrade{keep, arguments.choice("upgrade", names)});
}

Effect readFortify(Caller& caller, Arguments& arguments)
{
    return [&caller, point = arguments.point()]() -> Result<Fields> {
        const std::vector<Flag>& flags = caller.look().flags;
        const auto flag = std::ranges::find_if(
            flags, [&](const Flag& each) { return isWithin(each.position.flat() - point, Flag::radius); });
        return flag != flags.end()
                   ? applying(caller, Fortify{static_cast<std::size_t>(flag - flags.begin())})()
                   : failure("there is no flag there");
    };
}

Effect readStamp(Caller& caller, Arguments& arguments)
{
    const BlockPos foot = arguments.block();
    const int turns = arguments.integerOption("turns", {0, 3}).value_or(0);
    return [=, &caller, path = pathOf(arguments.rest("FILE"))]() -> Result<Fields> {
        const auto scene = loadVox(path);
        if (!scene) {
            return scene.error();
        }
        SetBlocks stamp{stampOf(*scene, foot, turns), Water::Stays, true};
        const auto fits = caller.look().world.checkInside(boundsOf(stamp.changes));
        return fits ? applying(caller, std::move(stamp))() : fits.error();
    };
}

template <Result<> (Game::*use)(const MatchChoice&)>
Effect readScenario(Caller& caller, Arguments& arguments)
{
    MatchChoice choice{.seed = arguments.integerOption("seed", {0, std::numeric_limits<int>::max()})};
    if (const auto team = arguments.integerOption("team", {0, teamCount - 1})) {
        choice.team = static_cast<Team>(*team);
    }
    choice.size = arguments.integerOption("size", {CountryPlan::minSize, World::maxWidth});
    if (const auto landform = arguments.choiceOption("landform", landformNames)) {
        choice.landform = static_cast<Landform>(*landform);
    }
    choice.scenario = arguments.rest("NAME_OR_FILE");
    return [&caller, choice] { return nothingOr((caller.game().*use)(choice)); };
}

} // namespace

// NOLINTNEXTLINE(readability-function-size): it is one table.
std::span<const ConsoleCommand> matchCommands()
{
    static const std::vector<ConsoleCommand> table{
        {{"spawn TYPE TEAM X Z [count=N] [rank=R] [y=Y] [facing=DEG]",
          "Puts down loose units in a square, and answers their ids."},
         readSpawn,
         OpenTo::Anyone},
        {{"kill ID...", "They die."},
         [](Caller& caller, Arguments& in) { return applying(caller, Kill{in.restAsUnits()}); },
         OpenTo::Anyone},
        {{"group ID...", "Makes a new, idle standing group."},
         [](Caller& caller, Arguments& in) { return applying(caller, FormGroup{in.restAsUnits()}); },
         OpenTo::Anyone},
        {{"organise ID...", "Makes a whole tree of them, by type and position, and answers its root."},
         [](Caller& caller, Arguments& in) { return applying(caller, Organise{in.restAsUnits()}); },
         OpenTo::Anyone},
        {{"subgroup GROUP ID...", "Some members, never all, become a standing subgroup."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, SplitGroup{in.group(), in.restAsUnits()});
         },
         OpenTo::Anyone},
        {{"attach GROUP PARENT|none", "Puts a group under another, or under none."},
         readAttach,
         OpenTo::Anyone},
        {{"appoint GROUP ID", "Hands the lead to a member."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, Appoint{in.group(), in.unit()});
         },
         OpenTo::Anyone},
        {{"recall GROUP",
          "Calls back all below it that is away; if nothing is, it returns to its own parent."},
         [](Caller& caller, Arguments& in) { return applying(caller, Recall{in.group()}); },
         OpenTo::Anyone},
        {{"disband GROUP", "Its members join the parent, or become loose."},
         [](Caller& caller, Arguments& in) { return applying(caller, Disband{in.group()}); },
         OpenTo::Anyone},
        {{"rename GROUP NAME", "Names a group."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, Rename{in.group(), in.rest("NAME")});
         },
         OpenTo::Anyone},
        {{"formation GROUP line|column|wedge|box|keep", "Sets the shape in which it marches and arrives."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, SetFormation{in.group(), static_cast<Formation>(
                                                                  in.choice("formation", formationNames))});
         },
         OpenTo::Anyone},
        {{"form-up GROUP", "An idle group takes up its formation where it stands."},
         [](Caller& caller, Arguments& in) { return applying(caller, FormUp{in.group()}); },
         OpenTo::Anyone},
        {{"match-speed GROUP on|off", "Whether its members keep to the slowest."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, SetSpeedMatching{in.group(), in.onOrOff()});
         },
         OpenTo::Anyone},
        {{"order GROUP move|attack-move|patrol X Z [y=Y] [facing=DEG] [front=M] [queue], or "
          "assault|withdraw X Z [queue], or defend X Z [facing=DEG] [front=M] [queue], or "
          "attack|flank|guard ID [queue], or erect TYPE X Z [queue], or "
          "dig|build X0 Y0 Z0 X1 Y1 Z1 [queue], or breach X Y Z [queue], or bombard X Z [queue], or hold "
          "[queue], or stop",
          "Gives a group an order."},
         readOrder,
         OpenTo::Anyone},
        {{"work GROUP wall|trench|ramp|bridge|tunnel|rampart|gate|quarry|mine X0 Y0 Z0 X1 Y1 Z1 [queue]",
          "Orders what a drag between those two blocks would."},
         readWork,
         OpenTo::Anyone},
        {{"stance GROUP aggressive|defensive|hold-fire", "Sets when it fights without being told to."},
         [](Caller& caller, Arguments& in) {
             return applying(caller,
                             SetStance{in.group(), static_cast<Stance>(in.choice("stance", stanceNames))});
         },
         OpenTo::Anyone},
        {{"tactics GROUP on|off", "Whether its leader flanks by himself when told to attack."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, SetTactics{in.group(), in.onOrOff()});
         },
         OpenTo::Anyone},
        {{"recruit ID TYPE", "Has that barracks train a squad."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, Recruit{in.unit(), readType(caller, in)});
         },
         OpenTo::Anyone},
        {{"refill ID GROUP", "Has that barracks train the men that a group has lost."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, Recruit{in.unit(), {}, in.group()});
         },
         OpenTo::Anyone},
        {{"rally ID X Z", "Sets where that barracks sends new squads."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, SetRally{in.unit(), {in.point()}});
         },
         OpenTo::Anyone},
        {{"raise-for ID GROUP", "Has that barracks send new squads to a group, to serve under its leader."},
         readRaiseFor,
         OpenTo::Anyone},
        {{"repeat ID on|off", "Whether that barracks asks again for each squad that it has turned out."},
         [](Caller& caller, Arguments& in) {
             return applying(caller, SetRepeat{in.unit(), in.onOrOff()});
         },
         OpenTo::Anyone},
        {{"upgrade ID NAME", "Buys an upgrade at that keep."}, readUpgrade, OpenTo::Anyone},
        {{"train GROUP", "Pays for its leader to rise by a rank."},
         [](Caller& caller, Arguments& in) { return applying(caller, TrainLeader{in.group()}); },
         OpenTo::Anyone},
        {{"fortify X Z", "Buys a redoubt for the flag there, which the player must hold."},
         readFortify,
         OpenTo::Anyone},
        {{"gate ID open|shut|auto", "Opens a gate for everyone, for nobody, or for its own side."},
         [](Caller& caller, Arguments& in) {
             return applying(caller,
                             SetGate{in.unit(), static_cast<GateMode>(in.choice("setting", gateModeNames))});
         },
         OpenTo::Anyone},
        {{"resign", "The player's team gives up."},
         [](Caller& caller, Arguments& /*none*/) { return applying(caller, Resign{}); },
         OpenTo::Anyone},
        {{"possess ID|none", "Steps into a unit, or returns to the command view."},
         readPossess,
         OpenTo::Anyone},
        {{"fill X0 Y0 Z0 X1 Y1 Z1 MATERIAL", "Sets the blocks between two corners, both included."},
         readFill,
         OpenTo::Anyone},
        {{"scenario NAME_OR_FILE [seed=N] [team=N] [size=N] [landform=NAME]",
          "Starts a new match, with the person as that team."},
         readScenario<&Game::start>},
        {{"edit NAME_OR_FILE [seed=N] [size=N] [landform=NAME]", "Opens a scenario in the editor."},
         readScenario<&Game::edit>},
        {{"stamp X Y Z FILE [turns=N]",
          "Sets a MagicaVoxel file into the ground, with the middle of its base there."},
         readStamp},
    };
    return table;
}

} // namespace echelon
