// What the player is told of what happens in the simulation.
#include "echelon/game/match.hpp"

namespace echelon {
namespace {

Phrase describeUnit(const SimState& state, UnitHandle unit)
{
    return Phrase("{} {} {}", state.rules.rankNames[state.units.profile(unit).rank], state.typeOf(unit).label,
                  state.units.idOf(unit));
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
        ++info_.fallen[static_cast<std::size_t>(event.team)];
    }
    for (const auto& [kind, remnant] : {std::pair{Kind::Slain, Remnant::Kind::Fallen},
                                        {Kind::Burst, Remnant::Kind::Burst},
                                        {Kind::Dug, Remnant::Kind::Dug},
                                        {Kind::Laid, Remnant::Kind::Laid}}) {
        if (event.kind == kind) {
            controls_.showRemnant(event, remnant);
        }
    }
    if (event.team != controls_.scene().ownTeam() || isSpectated()) {
        return;
    }
    if (event.kind == Kind::Struck && controls_.raiseAlarm(event.position)) {
        controls_.sounds().play(Sound::Alarm);
        notify(state().rules[event.type].isKeep ? "the keep is under attack" : "under attack");
    } else if (event.kind == Kind::FlagLost || event.kind == Kind::Broke) {
        controls_.raiseAlarm(event.position);
    }
    // Work that stops for want of stone has said so, and is not also out of reach.
    const bool isSaid = event.kind == Kind::JobOver && event.count > 0 && state().terms.hasCosts &&
                        state().sideOf(event.team).stone == 0;
    if (std::string text = noticeOf(state(), event); !text.empty() && !isSaid) {
        notify(std::move(text));
    }
}

void Match::sound(const Event& event)
{
    using Kind = Event::Kind;
    Soundscape& sounds = controls_.sounds();
    for (const auto& [kind, sound] : {std::pair{Kind::Struck, Sound::Clash},
                                      {Kind::Burst, Sound::Burst},
                                      {Kind::Dug, Sound::Dig},
                                      {Kind::Laid, Sound::Lay}}) {
        if (event.kind == kind) {
            sounds.playAt(sound, event.position);
        }
    }
    if (event.kind == Kind::Slain) {
        sounds.playAt(state().rules[event.type].isBuilding() ? Sound::Collapse : Sound::Fall, event.position);
    }
    if (event.team != controls_.scene().ownTeam() || isSpectated()) {
        return;
    }
    if (event.kind == Kind::FlagTaken || event.kind == Kind::Built || event.kind == Kind::Recruited) {
        sounds.play(Sound::Gain);
    } else if (event.kind == Kind::FlagLost || event.kind == Kind::Broke) {
        sounds.play(Sound::Alarm);
    } else if (event.kind == Kind::GoalUnreachable || event.kind == Kind::OutOfStone) {
        sounds.play(Sound::Refuse);
    }
}

void Match::answer(const Command& command, bool isDone)
{
    if (!isDone) {
        controls_.sounds().play(Sound::Refuse);
    } else if (const auto* given = std::get_if<OrderUnits>(&command)) {
        controls_.sounds().play(given->order.isAttack() || given->order.kind == OrderKind::AttackMove
                                    ? Sound::Charge
                                    : Sound::Acknowledge);
    } else if (std::holds_alternative<Signal>(command)) {
        controls_.sounds().play(Sound::Charge);
    }
}

Phrase describeLeader(const SimState& state, const UnitGroup& group)
{
    return Phrase("{}, {}", state.titleOf(group), describeUnit(state, group.leader.unit));
}

namespace {

std::string_view doingOf(const SimState& state, const UnitGroup& group)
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
    return order.gathers && order.kind == OrderKind::Move ? "forming up"
                                                          : doing[static_cast<std::size_t>(order.kind)];
}

} // namespace

Phrase describeOrders(const SimState& state, const UnitGroup& group)
{
    Phrase doing("{}", doingOf(state, group));
    return group.orders.size() > 1 ? doing.add(" +{}", group.orders.size() - 1) : doing;
}

} // namespace echelon
