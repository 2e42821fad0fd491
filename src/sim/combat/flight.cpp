#include "flight.hpp"

#include "../groups/groups.hpp"
#include "engagement_rules.hpp"

namespace echelon {
namespace {

bool endsWithAFlight(const Order& order)
{
    return order.isFlight || order.gathers || order.isCalled;
}

/// The nearest enemy who has not fled himself.
std::optional<UnitIndex> pursuerOf(const SimState& state, const EnemyGrid& grid, const UnitGroup& group)
{
    constexpr Fixed tooNear = 10_fx; ///< Metres beyond the ground that it covers.
    const Fixed range = tooNear + Fixed::fromInt(integerRoot(std::ssize(group.members)));
    return grid.best(state.units.centreOf(group.members), state.alliances.of(group.team), range,
                     [&](UnitIndex other, Fixed distance, Fixed /*toBeat*/) {
                         const bool counts =
                             !state.units.conditions[other].hasFled && state.typeOf(other).weapon.damage > 0;
                         return counts ? std::optional(distance) : std::nullopt;
                     });
}

bool leadsToward(const SimState& state, const UnitGroup& group, Vec2 goal, Vec2 danger)
{
    constexpr Fixed towardHim = 0.3_fx; ///< A cosine.
    const Vec2 centre = state.units.centreOf(group.members);
    return dot(normalised(goal - centre), normalised(danger - centre)) > towardHim;
}

/// Those whom their enemy cannot get at do not run out by their own gate.
Vec2 withinShelter(const SimState& state, const UnitGroup& group, Vec2 from, Vec2 flight)
{
    constexpr int tries = 9;
    const Units& units = state.units;
    if (!units.contains(group.engagement.threat)) {
        return from + flight;
    }
    const NavLayer& theirs = state.layerFor(units.profile(group.engagement.threat).team);
    const Component own = theirs.componentAt(blockAt(units.position(group.leader.unit)));
    if (&theirs == &state.layerFor(group.team) ||
        own == theirs.componentAt(blockAt(units.position(group.engagement.threat)))) {
        return from + flight;
    }
    for (int share = tries; share > 0; --share) {
        const Vec2 refuge = from + flight * Fixed::ratio(share, tries);
        const auto place = placeFor(theirs, {refuge});
        if (place && theirs.componentAt(*place) == own &&
            !isMasonry(state.world.at(*place - BlockPos{0, 1, 0}))) {
            return refuge;
        }
    }
    return from;
}

/// Away from the enemy, and toward the keep if that is not through him.
Destination refugeOf(const SimState& state, const UnitGroup& group, std::optional<Vec2> danger)
{
    constexpr Fixed flight = 45_fx;          ///< Metres.
    constexpr Fixed notThroughHim = -0.3_fx; ///< A cosine.
    const Vec2 centre = state.units.centreOf(group.members);
    if (!danger) {
        return placeOf(state, group.members);
    }
    Vec2 away = directionOf(headingOf(centre - *danger));
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (state.units.states[unit].isBuilding() && state.typeOf(unit).isKeep &&
            state.units.profiles[unit].team == group.team) {
            const Vec2 home = normalised(state.units.positions.flat(unit) - centre);
            away = dot(home, away) > notThroughHim ? normalised(home + away) : away;
            break;
        }
    }
    return {withinShelter(state, group, centre, away * flight)};
}

/// The middle of those who are upon it, or else whoever has lately hit it.
std::optional<Vec2> dangerTo(const SimState& state, const EnemyGrid* grid, const UnitGroup& group)
{
    constexpr std::uint32_t lately = 2 * ticksPerSecond;
    const Engagement& engagement = group.engagement;
    const auto pursuer = grid != nullptr ? pursuerOf(state, *grid, group) : std::nullopt;
    if (!pursuer) {
        const bool isHit =
            state.units.contains(engagement.threat) && state.tick - engagement.threatenedAt < lately;
        return isHit ? std::optional(state.units.position(engagement.threat).flat()) : std::nullopt;
    }
    const UnitGroup* theirs = state.groupOf(state.units.handleAt(*pursuer));
    return theirs != nullptr ? state.units.centreOf(theirs->members) : state.units.positions.flat(*pursuer);
}

/// Subgroups that are still steady do not run with it: they carry on, each to its own part of the ground, and
/// rejoin when it has rallied.
void leaveFollowersBehind(SimState& state, const UnitGroup& group)
{
    const UnitGroup& commander = state.groups[state.groups.commanderOf(group.handle)];
    const auto centreOf = [&](GroupHandle handle) {
        return state.units.centreOf(state.groups.followersOf(handle));
    };
    const Vec2 middle = centreOf(commander.handle);
    for (const GroupHandle handle : group.subgroups) {
        UnitGroup& follower = state.groups[handle];
        if (!follower.followsParent()) {
            continue;
        }
        const Vec2 aside = centreOf(handle) - middle;
        follower.orders = commander.orders;
        std::erase_if(follower.orders, endsWithAFlight);
        for (Order& order : follower.orders) {
            if (order.hasGoal()) {
                order.goal = {order.goal.point + aside};
                order.front.reset();
                order.sharedGoal.reset();
                std::ranges::for_each(order.beat, [&](Destination& stop) { stop = {stop.point + aside}; });
            }
        }
        follower.isOnItsOwn = follower.wasSentOut = true;
    }
}

void flee(SimState& state, UnitGroup& group, Destination refuge, std::optional<Vec2> danger)
{
    leaveFollowersBehind(state, group);
    std::erase_if(group.orders, endsWithAFlight);
    group.wasSentOut = group.wasSentOut || group.followsParent();
    group.isOnItsOwn = static_cast<bool>(group.parent);
    Order flight = Order::to(OrderKind::Move, refuge);
    flight.isFlight = true;
    if (danger) {
        flight.facing = headingOf(*danger - flight.goal.point);
    }
    group.orders.insert(group.orders.begin(), flight);
}

std::vector<UnitHandle> menLeftBehindBy(const SimState& state, const UnitGroup& group)
{
    std::vector<UnitHandle> men;
    for (const GroupHandle handle : group.subgroups) {
        if (const UnitGroup& subgroup = state.groups[handle];
            subgroup.wasSentOut && !subgroup.morale.isBroken) {
            men.insert(men.end(), subgroup.members.begin(), subgroup.members.end());
        }
    }
    return men;
}

bool returnToOrders(SimState& state, UnitGroup& group)
{
    const auto flight = std::ranges::find_if(group.orders, &Order::isFlight);
    if (flight == group.orders.end()) {
        return false;
    }
    const bool wasFirst = flight == group.orders.begin();
    const bool hasFormedUp = group.state.is(Phase::Deployed);
    group.orders.erase(flight);
    // It is for a general to go back to his army, and not for that to give up its ground.
    const std::vector<UnitHandle> army = menLeftBehindBy(state, group);
    if (wasFirst && !army.empty()) {
        gatherAt(group, {state.units.centreOf(army)});
    } else if (wasFirst && !hasFormedUp) {
        gatherAt(group, placeOf(state, group.members));
    }
    if (wasFirst && !group.orders.empty()) {
        requestPlan(state, group.handle);
    }
    return true;
}

} // namespace

bool isEnemyAtHeels(const SimState& state, const EnemyGrid& grid, const UnitGroup& group)
{
    return pursuerOf(state, grid, group).has_value();
}

bool fleeOrReturn(SimState& state, const EnemyGrid* grid, UnitGroup& group)
{
    if (!group.morale.isBroken) {
        return returnToOrders(state, group);
    }
    const Order* order = group.orders.empty() ? nullptr : &group.orders.front();
    // It follows a player on foot.
    if (order != nullptr &&
        (order->kind == OrderKind::Lead || (order->isFlight && !group.state.is(Phase::Deployed)))) {
        return false;
    }
    const auto danger = dangerTo(state, grid, group);
    if (!danger && (order == nullptr || order->kind == OrderKind::Move || order->gathers)) {
        return false;
    }
    // It goes where it is told to move, unless that is at the enemy.
    const bool obeys = order != nullptr && order->kind == OrderKind::Move && !order->gathers &&
                       !order->isFlight && !leadsToward(state, group, order->goal.point, *danger);
    flee(state, group, obeys ? order->goal : refugeOf(state, group, danger), danger);
    return true;
}

} // namespace echelon
