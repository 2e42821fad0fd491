#include "engagements.hpp"

#include "../groups/groups.hpp"

namespace echelon {
namespace {

constexpr int ticksToDisengage = 3 * ticksPerSecond / 2;

void begin(SimState& state, UnitGroup& group)
{
    const auto members = state.groups.followersOf(group.handle);
    MeanPoint facing;
    for (const UnitHandle member : members) {
        const UnitIndex unit = state.units.indexOf(member);
        const bool isAtPost = !state.units.states[unit].isEnRoute();
        facing.add(directionOf(isAtPost ? state.units.assignments[unit].postFacing
                                        : state.units.bodies[unit].facing));
    }
    group.engagement.isOn = true;
    group.engagement.front = headingOf(facing.value());
    group.engagement.origin =
        atHeight(state.units.centreOf(members), state.units.position(group.leader.unit).y);
}

/// Returns whether its orders have changed.
bool end(SimState& state, UnitGroup& group)
{
    Engagement& engagement = group.engagement;
    engagement.isOn = false;
    const bool isInDisorder = std::exchange(engagement.isHandToHand, false);
    if (group.followsParent()) {
        return false;
    }
    if (group.orders.empty() && isInDisorder) {
        group.orders.push_back({.goal = {engagement.origin.flat(), engagement.origin.y},
                                .facing = engagement.front,
                                .gathers = true});
        return true;
    }
    if (group.march && group.orders.front().kind != OrderKind::Move) {
        group.facing = engagement.front;
        requestPlan(state, group.handle);
    }
    return false;
}

bool follow(SimState& state, UnitGroup& group, const Contact& contact)
{
    Engagement& engagement = group.engagement;
    const int neededAiming = engagement.isOn ? 1 : (contact.shooters * 2 + 2) / 3;
    const bool isFighting = contact.meleeFighting > 0 || (contact.melee == 0 && contact.shooters > 0 &&
                                                          contact.shootersAiming >= neededAiming);
    if (!isFighting) {
        return engagement.isOn && ++engagement.quietTicks > ticksToDisengage && end(state, group);
    }
    if (!engagement.isOn) {
        begin(state, group);
    }
    engagement.quietTicks = 0;
    engagement.isHandToHand = engagement.isHandToHand || contact.meleeFighting > 0;
    if (const Vec2 toward = contact.towardEnemy.value(); !isWithin(toward, 0.1_fx)) {
        const auto rate = Angle::fromRaw(state.tunables.wheelRate * Angle::fullTurn / (360 * ticksPerSecond));
        engagement.front = turnToward(engagement.front, headingOf(toward), rate);
    }
    return false;
}

/// Away from the enemy, and toward the keep if that is not through him.
Destination refugeOf(const SimState& state, const UnitGroup& group)
{
    constexpr Fixed flight = 45_fx;
    const Vec2 centre = state.units.centreOf(group.members);
    const Engagement& engagement = state.groups[state.groups.commanderOf(group.handle)].engagement;
    Vec2 away = state.units.contains(engagement.threat) && !engagement.isOn
                    ? normalised(centre - state.units.position(engagement.threat).flat())
                    : -directionOf(engagement.front);
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        const Vec2 home = normalised(state.units.positions.flat(unit) - centre);
        if (state.typeOf(unit).isKeep && state.units.profiles[unit].team == group.team &&
            dot(home, away) > -0.3_fx) {
            away = normalised(home + away);
            break;
        }
    }
    return {centre + away * flight};
}

/// Subgroups that are still steady do not run with it: they carry on, and rejoin when it has rallied.
void leaveFollowersBehind(SimState& state, const UnitGroup& group)
{
    const UnitGroup& commander = state.groups[state.groups.commanderOf(group.handle)];
    for (const GroupHandle handle : group.subgroups) {
        if (UnitGroup& follower = state.groups[handle]; follower.followsParent()) {
            follower.orders = commander.orders;
            follower.engagement = commander.engagement;
            follower.isOnItsOwn = follower.wasSentOut = true;
        }
    }
}

/// Returns whether its orders have changed.
bool keepNerve(SimState& state, UnitGroup& group)
{
    Morale& morale = group.morale;
    const auto tell = [&](Event::Kind kind) {
        state.events.push_back({kind, group.handle, group.team, 0, state.units.position(group.leader.unit)});
    };
    if (state.tick - morale.shakenAt > 3 * ticksPerSecond && (state.tick + 1) % ticksPerSecond == 0) {
        morale.level = std::min(Morale::full, morale.level + state.tunables.recovery);
    }
    if (morale.isBroken && morale.level >= Morale::rallied) {
        morale.isBroken = false;
        tell(Event::Kind::Rallied);
    } else if (!morale.isBroken && morale.level < Morale::breaking) {
        morale.isBroken = true;
        tell(Event::Kind::Broke);
        const bool comesBack = group.followsParent() || group.wasSentOut;
        const Destination refuge = refugeOf(state, group);
        leaveFollowersBehind(state, group);
        giveOrder(state, group.handle, Order::to(OrderKind::Move, refuge), false);
        group.wasSentOut = comesBack;
        return true;
    }
    return false;
}

} // namespace

void followEngagements(SimState& state, std::span<const Contact> contacts)
{
    Reorganisation reorganisation(state);
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        UnitGroup& group = state.groups.all()[i];
        if (follow(state, group, contacts[i])) {
            reorganisation.touch(group.handle);
        }
        if (keepNerve(state, group)) {
            reorganisation.touch(group.handle);
        }
    }
    reorganisation.finish();
}

} // namespace echelon
