#include "echelon/game/descriptions.hpp"

#include "echelon/control/reports.hpp"

namespace echelon {

Phrase describeLeader(const PlayerView& known, const UnitGroup& group)
{
    const UnitHandle leader = group.leader.unit;
    return nameOfLeader(known, group)
        .add(", {} {}", known.rules.rankNames[known.units.profile(leader).rank], known.typeOf(leader).label);
}

namespace {

std::string_view partInFight(const Engagement& engagement)
{
    if (engagement.posture.is(Posture::Pursuing)) {
        return "pursuing";
    }
    if (engagement.line && !engagement.isHandToHand) {
        return engagement.posture.is(Posture::Standing) ? "standing to" : "closing in";
    }
    return "fighting";
}

std::string_view doingOf(const PlayerView& known, const UnitGroup& group)
{
    constexpr std::array<std::string_view, orderKindNames.size()> doing{
        "marching", "patrolling", "guarding",  "holding",     "stopping",  "digging",
        "building", "advancing",  "attacking", "attacking",   "building",  "led on foot",
        "joining",  "assaulting", "defending", "withdrawing", "breaching", "bombarding"};
    const UnitGroup& commander = known.groups[known.groups.commanderOf(group.handle)];
    if (group.mission && !(group.morale.isBroken && group.subgroups.empty())) {
        return doing[static_cast<std::size_t>(group.mission->order.kind)];
    }
    if (group.morale.isBroken) {
        return "broken";
    }
    if (group.engagement.isOn) {
        return partInFight(group.engagement);
    }
    if (commander.halt.groupsAhead > 0) {
        return "in reserve";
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
    if (group.orders.empty() && group.isDirected()) {
        return "in place";
    }
    if (group.orders.empty()) {
        return group.isOnItsOwn ? "posted" : "idle";
    }
    const Order& order = group.orders.front();
    return order.gathers && order.kind == OrderKind::Move ? "forming up"
                                                          : doing[static_cast<std::size_t>(order.kind)];
}

/// A leader under a plan is asked about his command, and his own men are often its reserve.
const UnitGroup& busiestUnder(const Groups& groups, const UnitGroup& group)
{
    const auto busyness = [](const UnitGroup& company) {
        return std::tuple(!company.morale.isBroken, company.engagement.isOn, !company.orders.empty());
    };
    const UnitGroup* busiest = &group;
    for (const GroupHandle below : group.subgroups) {
        if (const UnitGroup& other = busiestUnder(groups, groups[below]);
            groups[below].isDirected() && busyness(other) > busyness(*busiest)) {
            busiest = &other;
        }
    }
    return *busiest;
}

} // namespace

Phrase describeOrders(const PlayerView& known, const UnitGroup& group)
{
    if (group.isDirected() && !group.mission) {
        return Phrase("{}", doingOf(known, busiestUnder(known.groups, group)));
    }
    Phrase doing("{}", doingOf(known, group));
    const std::size_t later =
        group.mission ? group.mission->later.size() : std::max<std::size_t>(group.orders.size(), 1) - 1;
    return later > 0 ? doing.add(" +{}", later) : doing;
}

std::string_view describeInfluence(Influence influence)
{
    constexpr std::array<std::string_view, influenceCount> words{
        "A seasoned leader steadies them",
        "Close ranks ward off blows",
        "Friends fight beside them",
        "Braced, and standing their ground",
        "Braced in a box, facing all round",
        "The higher ground",
        "The force of a charge",
        "Deeper, and pushing the enemy back",
        "Wider, and lapping round the enemy",
        "Behind battlements",
        "Enemies on the flank or behind",
        "Hit by a charge",
        "Taking losses",
        "Under fire",
        "Friends are running",
        "Their leader has fallen",
        "Tired: weaker blows, and no speed",
        "Fighting uphill",
        "Wading",
        "Crowded into a narrow place",
        "A charge has broken their ranks",
        "Pushed back by deeper ranks",
        "Turning their backs on the enemy",
        "They cannot get at their target",
    };
    return words[static_cast<std::size_t>(influence)];
}

} // namespace echelon
