#include "../formation/formation.hpp"
#include "../groups/groups.hpp"
#include "../missions/missions.hpp"
#include "commands.hpp"

namespace echelon {
namespace {

Result<> checkErection(const SimState& state, const Order& order, Team team)
{
    if (order.target) {
        const bool isOwn = state.units.contains(order.target) && state.units.isBuilding(order.target) &&
                           state.units.profile(order.target).team == team;
        const bool isType = static_cast<std::size_t>(order.building) < state.rules.types.size();
        return isOwn && isType ? Result<>() : failure("only a building of the same team can be mended");
    }
    if (!state.rules.hasBuilding(order.building) || state.rules[order.building].stone == 0) {
        return failure("sappers cannot build that");
    }
    const UnitType& type = state.rules[order.building];
    if (state.terms.hasCosts && state.sideOf(team).stone < type.stone) {
        return failure("that needs {} stone: quarry some", type.stone);
    }
    return order.isFromMemory ? Result<>() : checkPlot(state, order);
}

bool hasWorkers(const SimState& state, const Roster& roster, const Order& order)
{
    return std::ranges::any_of(roster.soldiers, [&](const Roster::Soldier& soldier) {
        return order.suits(state.typeOf(soldier.unit));
    });
}

/// `holder` is the group whose queue the order would join, if there is one.
Result<> checkTakers(const SimState& state, const Roster& roster, GroupHandle holder, const Order& order,
                     bool queue)
{
    if (holder && !hasRoomFor(state.groups[state.groups.commanderOf(holder)], order, queue)) {
        return failure("a group holds at most {} orders", maxQueuedOrders);
    }
    if (order.kind == OrderKind::Guard &&
        std::ranges::count(roster.soldiers, state.units.indexOf(order.target), &Roster::Soldier::unit) != 0) {
        return failure("a group cannot guard one of its own members");
    }
    if (!order.hasSite() || hasWorkers(state, roster, order)) {
        return {};
    }
    return Error{!order.suitsEngines() ? "only sappers dig and build"
                                       : (order.suitsSappers() ? "only catapults and sappers make a breach"
                                                               : "only catapults bombard")};
}

/// Where a party will be when it starts on a new order.
Vec2 startOf(const SimState& state, const Party& party, const Roster& roster, bool queue)
{
    const GroupHandle holder = party.group ? party.group : party.source;
    if (queue && holder && !state.groups[holder].orders.empty() &&
        state.groups[holder].orders.back().hasGoal()) {
        return state.groups[holder].orders.back().goal.point;
    }
    return roster.centre();
}

/// Each party slows to the slowest of those that stand near it.
void matchPaces(const SimState& state, std::span<const Roster> rosters, std::span<const RowItem> items,
                std::span<Order> orders)
{
    std::vector<Fixed> paces;
    paces.reserve(rosters.size());
    for (std::size_t i = 0; i < rosters.size(); ++i) {
        paces.push_back(rosters[i].slowest * rosters[i].quickstep(state.tunables, orders[i]));
    }
    const auto extremes = std::ranges::minmax(paces);
    for (std::size_t i = 0; i < rosters.size() && extremes.min != extremes.max; ++i) {
        for (std::size_t other = 0; other < rosters.size(); ++other) {
            const Fixed range =
                state.tunables.matchRange + (length(items[i].size) + length(items[other].size)) / 2;
            if (isWithin(items[i].position - items[other].position, range)) {
                orders[i].pace = std::min(orders[i].pace.value_or(paces[i]), paces[other]);
            }
        }
    }
}

std::vector<UnitIndex> everyoneOf(std::span<const Roster> rosters)
{
    std::vector<UnitIndex> units;
    for (const Roster& roster : rosters) {
        std::ranges::transform(roster.soldiers, std::back_inserter(units), &Roster::Soldier::unit);
    }
    std::ranges::sort(units);
    return units;
}

/// One order for each party, each to ground of its own round the goal, in the arrangement in which they
/// stand.
std::vector<Order> shareOut(const SimState& state, std::span<const Party> parties,
                            std::span<const Roster> rosters, const OrderUnits& command)
{
    const Order& order = command.order;
    std::vector<Order> orders(parties.size(), order);
    if (parties.size() < 2 || !order.namesPlace() || (order.hasGoal() && walkwayFor(state, order.goal))) {
        return orders;
    }
    MeanPoint centre;
    std::int64_t everyone = 0;
    for (std::size_t i = 0; i < parties.size(); ++i) {
        centre.add(startOf(state, parties[i], rosters[i], command.queue));
        everyone += std::ssize(rosters[i].soldiers);
    }
    const Angle facing = order.facing.value_or(headingOf(order.goal.point - centre.value()));
    const Vec2 forward = directionOf(facing);
    const Fixed gap = state.tunables.blockGap + state.tunables.spacing;

    constexpr std::size_t mostGaps = 1000; ///< More would overflow their total width.
    std::vector<RowItem> items;
    std::vector<PlotRequest> requests;
    PlotSurveyor surveyor(state, everyone);
    for (std::size_t i = 0; i < parties.size(); ++i) {
        orders[i].facing = facing;
        if (order.front) {
            const Fixed forFiles =
                std::max(0_fx, *order.front - gap * static_cast<int>(std::min(parties.size() - 1, mostGaps)));
            orders[i].front = forFiles * Fixed::ratio(std::ssize(rosters[i].soldiers), everyone);
        }
        const Vec2 start =
            seenFacing(startOf(state, parties[i], rosters[i], command.queue) - centre.value(), forward);
        requests.push_back(surveyor.requestPlot(rosters[i], orders[i]));
        items.push_back({start, requests.back().halfSize * 2 + Vec2{gap - 1_fx, gap - 1_fx}});
    }
    constexpr Fixed furthestFromClick = 2000_fx; ///< Metres.
    const std::vector<Vec2> offsets = arrangeAsTheyStand(items, order.front.has_value());
    for (std::size_t i = 0; i < parties.size(); ++i) {
        requests[i].wish += limited(turnedTo(offsets[i], forward), furthestFromClick);
    }
    const auto plots =
        allotTogether(state, requests, order.goal, rosters.front().team, everyoneOf(rosters), forward);
    for (std::size_t i = 0; i < parties.size(); ++i) {
        if (plots[i]) {
            orders[i].sharedGoal = std::exchange(orders[i].goal, Destination::at(*plots[i]));
        }
    }
    if (command.keepTogether) {
        matchPaces(state, rosters, items, orders);
    }
    return orders;
}

void giveAsPlayer(SimState& state, Reorganisation& reorganisation, GroupHandle handle, const Order& order,
                  bool queue)
{
    takeOverFromPlan(state, reorganisation, handle, queue && order.kind != OrderKind::Stop);
    if (!queue && !order.isMission()) {
        gatherStrays(state, reorganisation, handle);
    }
    // Only a standing group can send out detachments.
    if (order.isMission() && !state.groups[handle].isStanding &&
        state.groups.depthOf(handle) < maxGroupDepth) {
        reorganisation.attach(handle, state.groups[handle].parent);
    }
    giveOrder(state, handle, order, queue);
    reorganisation.touch(handle);
}

/// A mission is one leader's, so men who have none in common are given one.
bool needsCommonLeader(const SimState& state, std::span<const Party> parties)
{
    const auto isFree = [&](const Party& party) {
        return !party.parent && (!party.group || !state.groups[party.group].parent);
    };
    return parties.size() > 1 && std::ranges::all_of(parties, isFree);
}

GroupHandle assemble(SimState& state, Reorganisation& reorganisation, const Party& party)
{
    if (!party.group) {
        const GroupHandle group = reorganisation.form(party.units, false, party.parent);
        if (party.source) {
            state.groups[group].orders = state.groups[party.source].orders;
        }
        return group;
    }
    for (const GroupHandle subgroup : party.returning.subgroups) {
        reorganisation.rejoin(subgroup);
    }
    for (const auto& [home, units] : party.returning.units) {
        reorganisation.transfer(units, home);
    }
    reorganisation.touch(party.group);
    return party.group;
}

struct Dispatch {
    std::vector<UnitHandle> units;
    std::vector<Party> parties;
    std::vector<Roster> rosters;
    std::vector<Order> orders;
};

Result<Dispatch> prepare(const SimState& state, const OrderUnits& command)
{
    auto units = checkSoldiers(state, command.units);
    if (const auto checked = units
                                 ? checkOrder(state, command.order, state.units.profile(units->front()).team)
                                 : units.error();
        !checked) {
        return checked.error();
    }
    Dispatch dispatch{*units, sortIntoParties(state, *units, command.queue)};
    const auto cannotWork = [&](const Party& party) {
        return !hasWorkers(state, rosterOf(state, party), command.order);
    };
    if (command.order.hasSite() && !std::ranges::all_of(dispatch.parties, cannotWork)) {
        std::erase_if(dispatch.parties, cannotWork);
    }
    for (const Party& party : dispatch.parties) {
        dispatch.rosters.push_back(rosterOf(state, party));
        const GroupHandle holder = party.group ? party.group : party.source;
        if (const auto checked =
                checkTakers(state, dispatch.rosters.back(), holder, command.order, command.queue);
            !checked) {
            return checked.error();
        }
    }
    dispatch.orders = shareOut(state, dispatch.parties, dispatch.rosters, command);
    return dispatch;
}

} // namespace

Result<> checkOrder(const SimState& state, const Order& order, Team team)
{
    const bool isAlive = state.units.contains(order.target);
    const bool isFriend = isAlive && state.alliances.areAllied(state.units.profile(order.target).team, team);
    if (order.kind == OrderKind::Guard && !isFriend) {
        return failure("only a living unit or building of the same team, or an ally's, can be guarded");
    }
    if (order.isAttack() &&
        (isFriend || (order.isFromMemory ? !state.rules.hasBuilding(order.building) : !isAlive))) {
        return failure("only a living enemy can be attacked");
    }
    if (const auto checked = order.kind == OrderKind::Erect ? checkErection(state, order, team) : Result<>();
        !checked) {
        return checked.error();
    }
    if (order.front && *order.front < 0_fx) {
        return failure("a front cannot be negative");
    }
    if (order.front && *order.front > Order::widestFront) {
        return failure("a front is at most {} metres wide", Order::widestFront.floor());
    }
    if ((order.pace && *order.pace <= 0_fx) || !order.beat.empty() || order.sharedGoal || order.isUnderWay ||
        order.isCalled || !canBeGiven(order.kind)) {
        return failure("that is not a new order");
    }
    if (order.job.gate && !state.rules.typeThat(&UnitType::isGate)) {
        return failure("the rules of this match have no gate");
    }
    if (!order.hasFittingJob()) {
        return failure("that job does not suit that order");
    }
    return order.isWork() ? order.job.checkIn(state.world) : checkDestination(order.goal);
}

Result<> checkPlot(const SimState& state, const Order& order)
{
    const auto place = placeFor(state.navigation.layer(), order.goal);
    return place && state.hasRoomFor(state.rules[order.building], *place)
               ? Result<>()
               : failure("that needs clear, level ground");
}

Result<Outcome> execute(SimState& state, const OrderGroup& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    if (const auto checked = checkOrder(state, command.order, state.groups[command.group].team); !checked) {
        return checked.error();
    }
    const Roster roster = Roster::ofGroup(state, command.group);
    if (const auto checked = checkTakers(state, roster, command.group, command.order, command.queue);
        !checked) {
        return checked.error();
    }
    Reorganisation reorganisation(state);
    giveAsPlayer(state, reorganisation, command.group, command.order, command.queue);
    reorganisation.finish();
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const OrderUnits& command)
{
    const auto dispatch = prepare(state, command);
    if (!dispatch) {
        return dispatch.error();
    }
    Reorganisation reorganisation(state);
    if (command.order.isMission() && !command.queue && needsCommonLeader(state, dispatch->parties)) {
        std::vector<UnitHandle> everyone;
        std::ranges::transform(everyoneOf(dispatch->rosters), std::back_inserter(everyone),
                               [&](UnitIndex unit) { return state.units.handleAt(unit); });
        const GroupHandle root = organise(state, everyone);
        giveAsPlayer(state, reorganisation, root, command.order, false);
        reorganisation.finish();
        return Outcome{.group = root};
    }
    std::vector<GroupHandle> groups;
    for (const Party& party : dispatch->parties) {
        groups.push_back(assemble(state, reorganisation, party));
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        giveAsPlayer(state, reorganisation, groups[i], dispatch->orders[i], command.queue);
    }
    reorganisation.finish();
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const CancelLastOrder& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    UnitGroup& group = state.groups[command.group];
    Reorganisation reorganisation(state);
    if (group.mission) {
        if (group.mission->later.empty()) {
            takeOverFromPlan(state, reorganisation, command.group, false);
        } else {
            group.mission->later.pop_back();
        }
        reorganisation.finish();
        return Outcome{};
    }
    if (group.orders.empty() || group.orders.back().kind == OrderKind::Lead || group.isDirected()) {
        return failure("{} has no order to cancel", group.name);
    }
    group.orders.pop_back();
    if (group.marchesPastLastOrder()) {
        requestPlan(state, command.group); // The trail already leads on to it.
    }
    reorganisation.touch(command.group);
    reorganisation.finish();
    return Outcome{};
}

ForeseenPlan previewMission(const SimState& state, const OrderUnits& command)
{
    const auto dispatch = prepare(state, command);
    if (!dispatch || !command.order.isMission()) {
        return {};
    }
    const Party& first = dispatch->parties.front();
    if (dispatch->parties.size() == 1 && first.group) {
        return foreseePlan(state, first.group, command.order);
    }
    return foreseePlan(state, dispatch->units, command.order);
}

std::vector<Vec3> previewOrder(const SimState& state, const OrderUnits& command)
{
    const auto dispatch = prepare(state, command);
    if (!dispatch || !command.order.hasGoal()) {
        return {};
    }
    const std::vector<UnitIndex> leaving = everyoneOf(dispatch->rosters);
    constexpr int leastReach = 32;  ///< Metres.
    constexpr int reachPerFile = 2; ///< Metres for each file of a square of them all.
    TakenGround taken;
    const Fixed reach = command.order.front.value_or(0_fx) +
                        Fixed::fromInt(leastReach + reachPerFile * integerRoot(std::ssize(leaving)));
    taken.takePosts(state, command.order.goal.point, reach, leaving);

    std::vector<Vec3> posts;
    for (std::size_t i = 0; i < dispatch->parties.size(); ++i) {
        const Party& party = dispatch->parties[i];
        const Angle facing =
            party.group ? state.groups[party.group].facing
                        : state.units.assignments[state.units.indexOf(party.units.front())].postFacing;
        const auto own = foreseePosts(state, dispatch->rosters[i], facing, dispatch->orders[i], taken);
        posts.insert(posts.end(), own.begin(), own.end());
    }
    return posts;
}

} // namespace echelon
