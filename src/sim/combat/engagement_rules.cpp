#include "engagement_rules.hpp"

namespace echelon {
namespace {

constexpr Fixed alertRange = 7_fx;
constexpr Fixed fightingRange = 14_fx;
constexpr Fixed helpingRange = 24_fx;
constexpr Fixed longLeash = 40_fx;

bool isRecent(const SimState& state, UnitHandle who, std::uint32_t tick)
{
    return who && state.tick - tick < grudgeTicks;
}

} // namespace

EngagementRules engagementRulesOf(const SimState& state, const UnitGroup& group)
{
    const UnitGroup& commander = state.groups[state.groups.commanderOf(group.handle)];
    const Engagement& engagement = commander.engagement;
    const Order* order =
        commander.orders.empty() || commander.orders.front().gathers ? nullptr : &commander.orders.front();
    const OrderKind kind = order != nullptr ? order->kind : OrderKind::Stop;

    const bool charges = state.tick < engagement.chargesUntil;
    const bool isOrdered =
        charges || kind == OrderKind::AttackMove || (order != nullptr && order->isAttack());
    const bool isProvoked = isRecent(state, engagement.threat, engagement.threatenedAt);
    const bool isBusy = kind == OrderKind::Move || kind == OrderKind::Reinforce ||
                        (order != nullptr && order->needsSappers());
    if (group.morale.isBroken || isBusy ||
        (!isOrdered && (group.stance == Stance::HoldFire || !(state.terms.isWar || isProvoked)))) {
        return {};
    }

    EngagementRules engagementRules{.mayFight = true, .mayShoot = true, .leash = longLeash};
    const bool marches = order != nullptr && kind != OrderKind::Hold && kind != OrderKind::Lead;
    if (marches && !engagement.isOn) {
        engagementRules.mayShoot =
            commander.march && commander.march->anchor >= commander.march->trails.front().end();
    }
    if (order != nullptr && order->isAttack()) {
        engagementRules.preferred = order->target;
    }
    if (engagement.isOn) {
        engagementRules.origin = engagement.origin.flat();
    }
    const bool awaitsWings = commander.manoeuvre && !commander.manoeuvre->hasStruck;
    if (kind == OrderKind::Hold || (kind == OrderKind::Lead && state.isHeldByAvatar(commander) && !charges)) {
        engagementRules.chase = 0_fx;
    } else if (awaitsWings || (group.stance == Stance::Defensive && !isOrdered)) {
        engagementRules.chase = 3_fx;
        engagementRules.leash = awaitsWings ? longLeash : 6_fx;
        engagementRules.origin = awaitsWings ? engagementRules.origin : std::nullopt;
    } else {
        engagementRules.chase = charges ? 25_fx : (engagement.isOn ? fightingRange : alertRange);
        engagementRules.help = helpingRange;
        engagementRules.threat = isProvoked ? engagement.threat : UnitHandle{};
    }
    return engagementRules;
}

EngagementRules engagementRulesOfLoose(const SimState& state, UnitIndex unit)
{
    const Fighter& fighter = state.units.fighters[unit];
    const bool isProvoked = isRecent(state, fighter.attacker, fighter.struckAt);
    return {.mayFight = state.terms.isWar || isProvoked || fighter.foe,
            .mayShoot = true,
            .chase = fighter.foe ? fightingRange : alertRange,
            .help = state.terms.isWar ? helpingRange : 0_fx,
            .leash = longLeash,
            .threat = isProvoked ? fighter.attacker : UnitHandle{}};
}

} // namespace echelon
