#include "echelon/game/descriptions.hpp"

namespace echelon {

Phrase describeUnit(const PlayerView& known, UnitHandle unit)
{
    return Phrase("{} {} {}", known.rules.rankNames[known.units.profile(unit).rank], known.typeOf(unit).label,
                  known.units.idOf(unit));
}

Phrase describeLeader(const PlayerView& known, const UnitGroup& group)
{
    return Phrase("{}, {}", known.titleOf(group), describeUnit(known, group.leader.unit));
}

namespace {

std::string_view doingOf(const PlayerView& known, const UnitGroup& group)
{
    constexpr std::array<std::string_view, orderKindNames.size()> doing{
        "marching",  "patrolling", "guarding",  "holding",  "stopping",    "digging", "building",
        "advancing", "attacking",  "attacking", "building", "led on foot", "joining"};
    const UnitGroup& commander = known.groups[known.groups.commanderOf(group.handle)];
    if (group.morale.isBroken || commander.engagement.isOn) {
        return group.morale.isBroken ? "broken" : "fighting";
    }
    if (group.state.is(Phase::WaitingTurn)) {
        return "queueing";
    }
    if (group.followsParent()) {
        return commander.orders.empty() ? "in reserve" : "following";
    }
    if (group.manoeuvre && !group.manoeuvre->hasStruck) {
        return "holding front";
    }
    if (group.wasSentOut && known.groups[known.groups.commanderOf(group.parent)].manoeuvre) {
        return !group.orders.empty() && group.orders.front().isAttack() ? "striking" : "flanking";
    }
    if (group.orders.empty()) {
        return group.isOnItsOwn ? "posted" : "idle";
    }
    const Order& order = group.orders.front();
    return order.gathers && order.kind == OrderKind::Move ? "forming up"
                                                          : doing[static_cast<std::size_t>(order.kind)];
}

} // namespace

Phrase describeOrders(const PlayerView& known, const UnitGroup& group)
{
    Phrase doing("{}", doingOf(known, group));
    return group.orders.size() > 1 ? doing.add(" +{}", group.orders.size() - 1) : doing;
}

} // namespace echelon
