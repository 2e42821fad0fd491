#include "engagement_rules.hpp"

namespace echelon {
namespace {

// Metres.
constexpr Fixed fightingRange = 14_fx;
constexpr Fixed calledChargeRange = 25_fx;
constexpr Fixed shortLeash = 6_fx;
constexpr Fixed longLeash = 50_fx; ///< Enough to get at a catapult.

UnitHandle ifRecent(const SimState& state, UnitHandle who, std::uint32_t tick)
{
    return who && state.tick - tick < grudgeTicks && state.units.contains(who) ? who : UnitHandle{};
}

UnitHandle threatTo(const SimState& state, const UnitGroup& group)
{
    return ifRecent(state, group.engagement.threat, group.engagement.threatenedAt);
}

UnitHandle threatToWard(const SimState& state, UnitHandle ward)
{
    if (!state.units.contains(ward)) {
        return {};
    }
    const Fighter& fighter = state.units.fighters[state.units.indexOf(ward)];
    const UnitGroup* group = state.groupOf(ward);
    return group != nullptr ? threatTo(state, *group) : ifRecent(state, fighter.attacker, fighter.attackedAt);
}

/// Forming up is no order of the player's, and a group that holds still holds meanwhile.
const Order* orderThatCounts(const UnitGroup& commander)
{
    const std::vector<Order>& orders = commander.orders;
    if (orders.empty() || !orders.front().gathers) {
        return orders.empty() ? nullptr : &orders.front();
    }
    return orders.size() > 1 && orders[1].kind == OrderKind::Hold ? &orders[1] : nullptr;
}

Latitude latitudeOf(const SimState& state, const UnitGroup& group, const UnitGroup& commander, OrderKind kind,
                    bool isSentIn)
{
    if (kind == OrderKind::Hold ||
        (kind == OrderKind::Lead && state.isHeldByAvatar(commander) && !isSentIn)) {
        return Latitude::HoldsGround;
    }
    const bool awaitsWings =
        commander.manoeuvre && !commander.manoeuvre->hasStruck && kind != OrderKind::Lead;
    const bool keepsItsPlace = group.stance == Stance::Defensive || group.isDirected();
    return awaitsWings || (keepsItsPlace && !isSentIn) ? Latitude::StepsOut : Latitude::Chases;
}

} // namespace

EngagementRules engagementRulesOf(const SimState& state, const UnitGroup& group)
{
    const UnitGroup& commander = state.groups[state.groups.commanderOf(group.handle)];
    const Engagement& engagement = group.engagement;
    const Order* order = orderThatCounts(commander);
    // While engines are at work, those who are with them hold their ground.
    const bool isBattery =
        commander.state.is(Phase::Working) && commander.worksite && commander.worksite->isForEngines;
    const OrderKind kind = isBattery ? OrderKind::Hold : (order != nullptr ? order->kind : OrderKind::Stop);
    const bool isCalledOn = state.tick < commander.engagement.chargesUntil;
    const bool attacks = order != nullptr && order->isAttack();

    EngagementRules rules{.isSentIn = isCalledOn || attacks || kind == OrderKind::AttackMove,
                          .threat = engagement.threatenedAt >= engagement.breaksOffUntil
                                        ? threatTo(state, group)
                                        : UnitHandle{}};
    if (!rules.threat && kind == OrderKind::Guard) {
        rules.threat = threatToWard(state, order->target);
    }
    const bool isBusy = kind == OrderKind::Move || kind == OrderKind::Reinforce ||
                        (order != nullptr && order->hasSite() && !isBattery);
    const bool hasCause = state.terms.isWar || rules.threat || engagement.isOn || commander.halt.isOn;
    if (group.morale.isBroken || isBusy || state.tick < engagement.breaksOffUntil ||
        (!rules.isSentIn && (group.stance == Stance::HoldFire || !hasCause))) {
        return {};
    }

    const bool marches = order != nullptr && kind != OrderKind::Hold && kind != OrderKind::Lead;
    const bool hasArrived =
        commander.march && commander.march->anchor >= commander.march->trails.front().end();
    rules.latitude = latitudeOf(state, group, commander, kind, rules.isSentIn);
    rules.mayShoot = !marches || commander.halt.isOn || hasArrived;
    rules.areEnginesBusy = isBattery;
    rules.keepsRanks = !engagement.posture.is(Posture::Skirmishing);
    rules.preferred = attacks && state.units.contains(order->target) ? order->target : UnitHandle{};
    rules.passesBy = rules.preferred && !rules.mayShoot;
    rules.leash = rules.latitude == Latitude::Chases || rules.isSentIn ? longLeash : shortLeash;
    if (engagement.isOn && rules.leash == longLeash) {
        rules.origin = engagement.origin.flat();
    }
    if (rules.latitude == Latitude::StepsOut) {
        rules.chase = fewSteps;
    } else if (rules.latitude == Latitude::Chases) {
        rules.chase =
            isCalledOn ? calledChargeRange : (engagement.isOn || rules.isSentIn ? fightingRange : alertRange);
        rules.help = helpingRange;
    }
    return rules;
}

EngagementRules engagementRulesOfLoose(const SimState& state, UnitIndex unit)
{
    const Fighter& fighter = state.units.fighters[unit];
    const UnitHandle threat = ifRecent(state, fighter.attacker, fighter.attackedAt);
    return {.latitude = state.terms.isWar || threat || fighter.foe ? Latitude::Chases : Latitude::None,
            .mayShoot = true,
            .chase = fighter.foe ? fightingRange : alertRange,
            .help = state.terms.isWar ? helpingRange : 0_fx,
            .leash = longLeash,
            .threat = threat};
}

} // namespace echelon
