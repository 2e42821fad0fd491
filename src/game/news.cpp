// What the player is told of what happens in the simulation.
#include "echelon/game/match.hpp"

namespace echelon {
namespace {

std::string describeUnit(const SimState& state, UnitHandle unit)
{
    return fmt::format("{} {} {}", state.rules.rankNames[state.units.profile(unit).rank],
                       state.typeOf(unit).label, state.units.idOf(unit));
}

/// Empty for what is not worth a notice.
std::string noticeOf(const SimState& state, const Event& event)
{
    using Kind = Event::Kind;
    const UnitGroup* group = state.groups.contains(event.group) ? &state.groups[event.group] : nullptr;
    const std::string name = group != nullptr ? group->name : "a group";
    switch (event.kind) {
    case Kind::LeaderFell:
        return group == nullptr ? ""
                                : fmt::format("{}: the leader has fallen. {} takes over as {}", name,
                                              describeUnit(state, group->leader.unit), state.titleOf(*group));
    case Kind::GoalUnreachable:
        return "there is no way there: going as near as the ground allows";
    case Kind::JobOver:
        return event.count == 0 ? "the sappers have finished"
                                : fmt::format("the sappers have done what they can: {} {} out of reach",
                                              event.count, event.count == 1 ? "block is" : "blocks are");
    case Kind::OutOfStone:
        return "the sappers are out of stone: have them dig for more";
    case Kind::Built:
        return fmt::format("{} built", state.rules[event.type].label);
    case Kind::Broke:
        return fmt::format("{}: broken, and falling back", name);
    case Kind::Rallied:
        return fmt::format("{}: rallied", name);
    case Kind::NoRoomToFlank:
        return fmt::format("{}: no way to flank, so attacking head on", name);
    case Kind::FlagTaken:
        return "flag taken";
    case Kind::FlagLost:
        return "a flag is lost";
    case Kind::Recruited:
        return fmt::format("{} {} ready", event.count, state.rules[event.type].plural);
    case Kind::Slain:
        return state.rules[event.type].isBuilding()
                   ? fmt::format("{} destroyed", state.rules[event.type].label)
                   : "";
    case Kind::Struck:
    case Kind::Burst:
    case Kind::Dug:
    case Kind::Laid:
        break;
    }
    return {};
}

} // namespace

void Match::report(const Event& event)
{
    using Kind = Event::Kind;
    if (event.kind == Kind::Slain) {
        ++fallen_[static_cast<std::size_t>(event.team)];
    }
    for (const auto& [kind, remnant] : {std::pair{Kind::Slain, Remnant::Kind::Fallen},
                                        {Kind::Burst, Remnant::Kind::Burst},
                                        {Kind::Dug, Remnant::Kind::Dug},
                                        {Kind::Laid, Remnant::Kind::Laid}}) {
        if (event.kind == kind) {
            controls_.showRemnant(event, remnant);
        }
    }
    if (event.team != playerTeam || isSpectated_) {
        return;
    }
    if (event.kind == Kind::Struck && controls_.raiseAlarm(event.position)) {
        notify(state().rules[event.type].isKeep ? "the keep is under attack" : "under attack");
    } else if (event.kind == Kind::FlagLost || event.kind == Kind::Broke) {
        controls_.raiseAlarm(event.position);
    }
    // Work that stops for want of stone has said so, and is not also out of reach.
    const bool isSaid = event.kind == Kind::JobOver && event.count > 0 && state().terms.hasCosts &&
                        state().sideOf(playerTeam).stone == 0;
    if (std::string text = noticeOf(state(), event); !text.empty() && !isSaid) {
        notify(std::move(text));
    }
}

std::string describeLeader(const SimState& state, const UnitGroup& group)
{
    return fmt::format("{}, {}", state.titleOf(group), describeUnit(state, group.leader.unit));
}

std::string describeOrders(const SimState& state, const UnitGroup& group)
{
    constexpr std::array<std::string_view, orderKindNames.size()> doing{
        "marching",  "patrolling", "guarding",  "holding",  "stopping",    "digging", "building",
        "advancing", "attacking",  "attacking", "building", "led on foot", "joining"};
    const UnitGroup& commander = state.groups[state.groups.commanderOf(group.handle)];
    if (group.morale.isBroken || commander.engagement.isOn) {
        return group.morale.isBroken ? "broken" : "fighting";
    }
    if (group.followsParent()) {
        return commander.orders.empty() ? "in reserve" : "following";
    }
    if (group.manoeuvre && !group.manoeuvre->hasStruck) {
        return "holding front";
    }
    if (group.wasSentOut && state.groups[state.groups.commanderOf(group.parent)].manoeuvre) {
        return !group.orders.empty() && group.orders.front().isAttack() ? "striking" : "flanking";
    }
    if (group.orders.empty()) {
        return group.isOnItsOwn ? "posted" : "idle";
    }
    const Order& order = group.orders.front();
    const std::string_view now = order.gathers && order.kind == OrderKind::Move
                                     ? "forming up"
                                     : doing[static_cast<std::size_t>(order.kind)];
    return group.orders.size() == 1 ? std::string(now) : fmt::format("{} +{}", now, group.orders.size() - 1);
}

} // namespace echelon
