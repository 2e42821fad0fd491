// What must hold before a loaded state can be touched at all: every index, count and position is one that the
// simulation could have made. The rules of groups, in validate.cpp, rely on it.

#include "echelon/sim/sim_state.hpp"

namespace echelon {
namespace {

/// What is wrong, or nothing.
using Flaw = std::string_view;

bool isType(const MatchState& state, TypeId type)
{
    return static_cast<std::size_t>(type) < state.rules.types.size();
}

bool isNearWorld(const MatchState& state, Vec3 point)
{
    constexpr int margin = 256;
    return state.world.bounds().grownBy(margin).contains(blockAt(point));
}

Flaw flawOfUnit(const MatchState& state, UnitIndex unit)
{
    const Units& units = state.units;
    const Profile& profile = units.profiles[unit];
    if (!isType(state, profile.type)) {
        return "there is no such type";
    }
    const UnitType& type = state.rules[profile.type];
    if (profile.health < 1 || profile.health > type.health || units.heights[unit] != type.height ||
        type.isBuilding() != units.states[unit].isBuilding()) {
        return "his health, height or activity does not suit his type";
    }
    const BlockPos block = blockAt(units.positions[unit]);
    if (!state.world.bounds().coversColumn(block.x, block.z) || !isNearWorld(state, units.positions[unit])) {
        return "he is outside the world";
    }
    if (!isWithin(units.bodies[unit].velocity, longestStride) ||
        !isWithin(units.bodies[unit].drift, longestStride)) {
        return "he moves too fast";
    }
    const Assignment& assignment = units.assignments[unit];
    if (assignment.commander && !state.groups.contains(assignment.commander)) {
        return "his commander's group has ended";
    }
    const SoldierState soldier = units.states[unit];
    const March* march = assignment.commander && state.groups[assignment.commander].march
                             ? &*state.groups[assignment.commander].march
                             : nullptr;
    const bool isOnTrail =
        soldier.is(Activity::Marching) || soldier.is(Activity::Homing) || soldier.is(Activity::Halted);
    if (((isOnTrail || soldier.is(Activity::Waiting) || soldier.is(Activity::OnErrand)) &&
         !soldier.isEnRoute()) ||
        (soldier.isEnRoute() && (!assignment.commander || type.isBuilding()))) {
        return "he is on his way without being sent";
    }
    if (march == nullptr &&
        (isOnTrail || (soldier.isEnRoute() && (!soldier.isAwake() || soldier.is(Activity::Lost) ||
                                               soldier.is(Activity::Detouring))))) {
        return "he follows a trail without a march";
    }
    if (march != nullptr && soldier.isEnRoute() && assignment.trail >= march->trails.size()) {
        return "his trail is not one of the march's";
    }
    if (!std::ranges::all_of(units.detours[unit], [&](Vec3 corner) { return isNearWorld(state, corner); })) {
        return "his way leads out of the world";
    }
    return soldier.is(Activity::OnErrand) && !assignment.waypoint ? "he is on an errand to nowhere" : Flaw{};
}

Flaw flawOfMarch(const March& march)
{
    if (march.route.empty() || march.trails.empty() ||
        std::ranges::any_of(march.trails, [](const Trail& trail) { return trail.stations.empty(); })) {
        return "its march has no route";
    }
    const auto isOnTrail = [&](const Pass& pass) {
        return pass.entrance <= pass.exit && pass.exit <= march.trails.front().lastStation();
    };
    return std::ranges::all_of(march.passes, isOnTrail) &&
                   std::ranges::is_sorted(march.passes, {}, &Pass::exit)
               ? Flaw{}
               : "its passes are not on its trail";
}

Flaw flawOfWorksite(const MatchState& state, const Worksite& site)
{
    const auto blockOf = [](const Task& task) { return task.change.block; };
    if (std::ranges::adjacent_find(site.tasks, std::greater_equal<>(), blockOf) != site.tasks.end() ||
        !std::ranges::is_sorted(site.safeStands)) {
        return "its worksite's tasks or stands are out of order";
    }
    const auto isNear = [&](BlockPos block) { return isNearWorld(state, footOf(block)); };
    const bool isAllNear = isNearWorld(state, site.exit) &&
                           std::ranges::all_of(site.tasks, isNear, blockOf) &&
                           std::ranges::all_of(site.safeStands, isNear) &&
                           std::ranges::all_of(site.labourers, isNear, &Labourer::stand);
    return isAllNear ? Flaw{} : "its worksite is outside the world";
}

Flaw flawOfOrder(const MatchState& state, const Order& order)
{
    if (order.kind == OrderKind::Stop || (order.pace && *order.pace <= 0_fx) ||
        (order.front && (*order.front < 0_fx || *order.front > Order::widestFront))) {
        return "it has an order that cannot be given";
    }
    if (((order.kind == OrderKind::Erect && !order.target) || order.seeksRemembered()) &&
        !state.rules.hasBuilding(order.building)) {
        return "it is to erect or seek out what is no building";
    }
    if (order.kind == OrderKind::Erect && !isType(state, order.building)) {
        return "it is to mend a building of no type";
    }
    if (order.kind == OrderKind::Patrol && order.isUnderWay && order.beat.empty()) {
        return "its patrol is under way without a starting point";
    }
    if (!order.hasFittingJob()) {
        return "its job does not suit its order";
    }
    return order.isWork() && !order.job.checkIn(state.world)
               ? "its job is empty, too large or outside the world"
               : Flaw{};
}

Flaw flawOfMission(const MatchState& state, const Mission& mission)
{
    const auto isInRange = [](Vec2 point) { return isWithin(point, Fixed::fromInt(2 * maxCoordinate)); };
    if (!mission.order.isMission() || std::ssize(mission.later) >= maxQueuedOrders ||
        !isInRange(mission.order.goal.point) || !isInRange(mission.plan.origin) ||
        !isInRange(mission.plan.nearestToGoal.value_or(Vec2{})) ||
        !isInRange(mission.plan.battlement.value_or(Vec3{}).flat())) {
        return "its mission is none, is outside the world, or has too many orders behind it";
    }
    for (const Order& order : mission.later) {
        if (const Flaw flaw = flawOfOrder(state, order); !flaw.empty()) {
            return flaw;
        }
    }
    return flawOfOrder(state, mission.order);
}

Flaw flawOfGroup(const MatchState& state, const UnitGroup& group)
{
    for (const Order& order : group.orders) {
        if (const Flaw flaw = flawOfOrder(state, order); !flaw.empty()) {
            return flaw;
        }
    }
    if (const Flaw flaw = group.mission ? flawOfMission(state, *group.mission) : Flaw{}; !flaw.empty()) {
        return flaw;
    }
    if (group.worksite &&
        (group.orders.empty() || !(group.worksite->isForEngines ? group.orders.front().suitsEngines()
                                                                : group.orders.front().isWork()))) {
        return "it has a worksite without a job";
    }
    if (const Flaw flaw = group.worksite ? flawOfWorksite(state, *group.worksite) : Flaw{}; !flaw.empty()) {
        return flaw;
    }
    if (group.overshootsOrders()) {
        return "its trail leads on past its last order";
    }
    if (group.march.has_value() != group.state.hasMarch() || (group.marchesApart && !group.plot) ||
        (group.plot && !isNearWorld(state, group.plot->centre) && group.plot->isShared) ||
        (group.sharedPace && *group.sharedPace < 0_fx)) {
        return "its phase, its march and its plot do not agree";
    }
    constexpr std::size_t mostFiles = 4000;
    if (const auto& line = group.engagement.line; line.has_value() != group.engagement.posture.isDrawnUp() ||
                                                  (line && line->files.size() > mostFiles)) {
        return "its posture and its battle line do not agree";
    }
    const Engagement& engagement = group.engagement;
    for (const int ticks : {engagement.ticksInDisorder, engagement.stillTicks, engagement.vainTicks,
                            engagement.helplessTicks}) {
        if (ticks < 0 || ticks > maxCount) {
            return "a timer of its fight is out of range";
        }
    }
    if ((group.wasSentOut || group.isExcused) && !group.parent) {
        return "it was sent out by nobody";
    }
    if (!state.hasPlayer(group.player()) || state.teamOf(group.player()) != group.team ||
        group.controller == firstPlayerOf(group.team)) {
        return "its controller is not a further player of its team";
    }
    if (group.name.size() > maxNameBytes) {
        return "its name is too long";
    }
    return group.march ? flawOfMarch(*group.march) : Flaw{};
}

Flaw flawOfWar(const MatchState& state)
{
    const GroundMask blank = state.terms.hasFog ? GroundMask(state.world.bounds()) : GroundMask();
    if (state.sides.size() != teamCount || std::ranges::any_of(state.sides, [&](const Side& side) {
            return !side.seen.coversSameAs(blank) || !side.explored.coversSameAs(blank);
        })) {
        return "the teams' maps do not fit the world";
    }
    if (state.flags.size() > Flag::most || std::ranges::any_of(state.flags, [&](const Flag& flag) {
            return !isNearWorld(state, flag.position);
        })) {
        return "there are too many flags, or one is outside the world";
    }
    for (const Missile& missile : state.missiles) {
        constexpr Fixed longestFlight = 1000_fx; ///< Metres.
        if (!isType(state, missile.shooterType) || !isNearWorld(state, missile.from) ||
            !isWithin(missile.to.flat() - missile.from.flat(), longestFlight)) {
            return "a missile has no shooter's type, or comes from outside the world";
        }
    }
    for (const ProductionQueue& queue : state.productionQueues) {
        if (queue.batches.size() > ProductionQueue::longestQueue ||
            std::ranges::any_of(queue.batches, [&](const ProductionQueue::Batch& batch) {
                return !isType(state, batch.type) || state.rules[batch.type].isBuilding();
            })) {
            return "a barracks has too many levies, or one that is not of soldiers";
        }
    }
    return {};
}

Flaw flawOfSieges(const MatchState& state)
{
    const Collapse& collapse = state.collapse;
    const auto isAloft = [&](const FallingBlock& block) {
        return state.world.bounds().contains(blockAt(block.base)) && isSolid(block.material);
    };
    const auto isDug = [&](const Mine& mine) { return Mine::isChamber(state.world, mine.chamber); };
    if (!std::ranges::all_of(collapse.falling, isAloft) || !std::ranges::all_of(collapse.mines, isDug)) {
        return "a falling block or a mine is outside the world";
    }
    const auto hasSoundRedoubt = [&](const Flag& flag) {
        return !state.units.contains(flag.redoubt) || state.units.isBuilding(flag.redoubt);
    };
    return std::ranges::all_of(state.flags, hasSoundRedoubt) ? Flaw{} : "a flag's redoubt is no building";
}

Flaw flawOfPlayers(const MatchState& state)
{
    if (state.players.size() < teamCount || state.players.size() > mostPlayers) {
        return "there are too few or too many players";
    }
    for (int team = 0; team < teamCount; ++team) {
        if (state.players[team].team != static_cast<Team>(team)) {
            return "a team's first player is of another team";
        }
    }
    for (const Avatar& avatar : state.avatars) {
        if (!state.units.contains(avatar.unit) || state.units.isBuilding(avatar.unit)) {
            return "a possessed unit is dead or a building";
        }
        if (!state.hasPlayer(avatar.player) || state.avatarOf(avatar.player) != &avatar ||
            state.avatarIn(avatar.unit) != &avatar) {
            return "a possessed unit has no player, or shares one";
        }
    }
    return {};
}

} // namespace

Result<> checkSoundness(const MatchState& state)
{
    if (state.units.size() > maxUnits) {
        return failure("there are more than {} units", maxUnits);
    }
    for (const Flaw flaw : {flawOfWar(state), flawOfSieges(state), flawOfPlayers(state)}) {
        if (!flaw.empty()) {
            return Error{std::string(flaw)};
        }
    }
    for (const UnitGroup& group : state.groups.all()) {
        if (const Flaw flaw = flawOfGroup(state, group); !flaw.empty()) {
            return failure("group {}: {}", state.groups.idOf(group.handle), flaw);
        }
    }
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (const Flaw flaw = flawOfUnit(state, unit); !flaw.empty()) {
            return failure("unit {}: {}", state.units.idOf(state.units.handleAt(unit)), flaw);
        }
    }
    return {};
}

} // namespace echelon
