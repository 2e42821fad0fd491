// The commands that change the match. Each becomes one `Command`.
#include "command_table.hpp"

namespace echelon {
namespace {

Effect applying(Host& host, Command command)
{
    return [&host, command = std::move(command)]() -> Result<Fields> {
        Match& match = host.game().match();
        const auto outcome = match.apply(command);
        if (!outcome) {
            return outcome.error();
        }
        if (outcome->group) {
            return Fields{}.with("group", match.state().groups.idOf(outcome->group));
        }
        return outcome->units.empty() ? Fields{}
                                      : Fields{}.with("ids", idsOf(match.state().units, outcome->units));
    };
}

std::optional<Angle> readFacing(Arguments& arguments)
{
    const auto degrees = arguments.numberOption("facing", {-360, 360});
    return degrees ? std::optional(Angle::fromRaw(static_cast<int>(*degrees * Angle::fullTurn / 360)))
                   : std::nullopt;
}

TypeId readType(Host& host, Arguments& arguments)
{
    return static_cast<TypeId>(arguments.choice("unit type", host.game().match().state().rules.typeNames()));
}

BlockBox readBox(Arguments& arguments)
{
    const BlockPos first = arguments.block();
    return BlockBox::between(first, arguments.block());
}

Effect readSpawn(Host& host, Arguments& arguments)
{
    Spawn spawn;
    spawn.type = readType(host, arguments);
    spawn.team = static_cast<Team>(arguments.integer("TEAM", {0, teamCount - 1}));
    spawn.at = {arguments.point(), arguments.coordinateOption("y")};
    spawn.count = arguments.integerOption("count", {1, maxUnits}).value_or(1);
    spawn.rank = arguments.integerOption("rank", {0, highestRank}).value_or(0);
    spawn.facing = readFacing(arguments).value_or(Angle{});
    return applying(host, spawn);
}

Effect readOrder(Host& host, Arguments& arguments)
{
    OrderGroup command{
        arguments.group(),
        {static_cast<OrderKind>(arguments.choice(
            "order", std::span(orderKindNames).first(static_cast<std::size_t>(OrderKind::Lead))))}};
    Order& order = command.order;
    if (order.hasGoal()) {
        order.goal = {arguments.point(), arguments.coordinateOption("y")};
        order.facing = readFacing(arguments);
        order.front = arguments.coordinateOption("front");
    } else if (order.followsTarget()) {
        order.target = arguments.unit();
    } else if (order.kind == OrderKind::Erect) {
        order.building = readType(host, arguments);
        order.goal = {arguments.point(), arguments.coordinateOption("y")};
    } else if (order.isWork()) {
        (order.kind == OrderKind::Dig ? order.job.digs : order.job.builds).push_back(readBox(arguments));
    }
    command.queue = order.kind != OrderKind::Stop && arguments.flag("queue");
    return applying(host, command);
}

Effect readAttach(Host& host, Arguments& arguments)
{
    const GroupHandle group = arguments.group();
    return applying(host, Attach{{group}, arguments.flag("none") ? GroupHandle{} : arguments.group()});
}

Effect readFill(Host& host, Arguments& arguments)
{
    return applying(
        host, Fill{readBox(arguments), static_cast<Material>(arguments.choice("material", materialNames))});
}

Effect readWork(Host& host, Arguments& arguments)
{
    const GroupHandle group = arguments.group();
    const auto work = static_cast<Work>(arguments.choice("work", workNames));
    const std::array ends{arguments.block(), arguments.block()};
    return [=, &host, queue = arguments.flag("queue")]() -> Result<Fields> {
        const auto job = layOut(host.game().match().state().world, work, ends.front(), ends.back());
        return job ? applying(host, OrderGroup{group, Order::toWork(*job), queue})() : job.error();
    };
}

Effect readPossess(Host& host, Arguments& arguments)
{
    return arguments.flag("none") ? doing([&host] { host.game().match().controls().returnToCommand(); })
                                  : applying(host, Possess{arguments.unit()});
}

Effect readScenario(Host& host, Arguments& arguments)
{
    MatchChoice choice{.seed = arguments.integerOption("seed", {0, std::numeric_limits<int>::max()})};
    choice.scenario = arguments.rest("NAME_OR_FILE");
    return [&host, choice] { return nothingOr(host.game().start(choice)); };
}

} // namespace

// NOLINTNEXTLINE(readability-function-size): it is one table.
std::span<const ConsoleCommand> matchCommands()
{
    static const std::vector<ConsoleCommand> table{
        {{"spawn TYPE TEAM X Z [count=N] [rank=R] [y=Y] [facing=DEG]",
          "Puts down loose units in a square, and answers their ids."},
         readSpawn},
        {{"kill ID...", "They die."},
         [](Host& host, Arguments& in) { return applying(host, Kill{in.restAsUnits()}); }},
        {{"group ID...", "Makes a new, idle standing group."},
         [](Host& host, Arguments& in) { return applying(host, FormGroup{in.restAsUnits()}); }},
        {{"subgroup GROUP ID...", "Some members, never all, become a standing subgroup."},
         [](Host& host, Arguments& in) {
             return applying(host, SplitGroup{in.group(), in.restAsUnits()});
         }},
        {{"attach GROUP PARENT|none", "Puts a group under another, or under none."}, readAttach},
        {{"appoint GROUP ID", "Hands the lead to a member."},
         [](Host& host, Arguments& in) {
             return applying(host, Appoint{in.group(), in.unit()});
         }},
        {{"recall GROUP",
          "Calls back all below it that is away; if nothing is, it returns to its own parent."},
         [](Host& host, Arguments& in) { return applying(host, Recall{in.group()}); }},
        {{"disband GROUP", "Its members join the parent, or become loose."},
         [](Host& host, Arguments& in) { return applying(host, Disband{in.group()}); }},
        {{"rename GROUP NAME", "Names a group."},
         [](Host& host, Arguments& in) {
             return applying(host, Rename{in.group(), in.rest("NAME")});
         }},
        {{"formation GROUP line|column|wedge|box|keep", "Sets the shape in which it marches and arrives."},
         [](Host& host, Arguments& in) {
             return applying(host, SetFormation{in.group(), static_cast<Formation>(
                                                                in.choice("formation", formationNames))});
         }},
        {{"form-up GROUP", "An idle group takes up its formation where it stands."},
         [](Host& host, Arguments& in) { return applying(host, FormUp{in.group()}); }},
        {{"match-speed GROUP on|off", "Whether its members keep to the slowest."},
         [](Host& host, Arguments& in) {
             return applying(host, SetSpeedMatching{in.group(), in.onOrOff()});
         }},
        {{"order GROUP move|attack-move|patrol X Z [y=Y] [facing=DEG] [front=M] [queue], or "
          "attack|flank|guard ID [queue], or erect TYPE X Z [queue], or "
          "dig|build X0 Y0 Z0 X1 Y1 Z1 [queue], or hold [queue], or stop",
          "Gives a group an order."},
         readOrder},
        {{"work GROUP wall|trench|ramp|bridge|tunnel X0 Y0 Z0 X1 Y1 Z1 [queue]",
          "Orders what a drag between those two blocks would."},
         readWork},
        {{"stance GROUP aggressive|defensive|hold-fire", "Sets when it fights without being told to."},
         [](Host& host, Arguments& in) {
             return applying(host,
                             SetStance{in.group(), static_cast<Stance>(in.choice("stance", stanceNames))});
         }},
        {{"tactics GROUP on|off", "Whether its leader flanks by himself when told to attack."},
         [](Host& host, Arguments& in) {
             return applying(host, SetTactics{in.group(), in.onOrOff()});
         }},
        {{"recruit ID TYPE", "Has that barracks train a squad."},
         [](Host& host, Arguments& in) {
             return applying(host, Recruit{in.unit(), readType(host, in)});
         }},
        {{"refill ID GROUP", "Has that barracks train the men that a group has lost."},
         [](Host& host, Arguments& in) {
             return applying(host, Recruit{in.unit(), {}, in.group()});
         }},
        {{"rally ID X Z", "Sets where that barracks sends new squads."},
         [](Host& host, Arguments& in) {
             return applying(host, SetRally{in.unit(), {in.point()}});
         }},
        {{"possess ID|none", "Steps into a unit, or returns to the command view."}, readPossess},
        {{"fill X0 Y0 Z0 X1 Y1 Z1 MATERIAL", "Sets the blocks between two corners, both included."},
         readFill},
        {{"scenario NAME_OR_FILE [seed=N]", "Starts a new match."}, readScenario},
    };
    return table;
}

} // namespace echelon
