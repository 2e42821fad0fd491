// What the player is told of what happens in the simulation.
#include "echelon/game/client.hpp"

namespace echelon {
namespace {

std::string describeStragglers(const PlayerView& known, const Event& event)
{
    const UnitType& type = known.rules[event.type];
    const std::string_view why = event.hindrance == Hindrance::TooLarge  ? "the way is too narrow"
                                 : event.hindrance == Hindrance::Blocked ? "the way is blocked"
                                                                         : "cut off, with no way through";
    return fmt::format("{} {} left behind: {}", event.count, event.count == 1 ? type.label : type.plural,
                       why);
}

/// Empty for what is not worth a notice, or is a leader's to report.
std::string noticeOf(const PlayerView& known, const Event& event)
{
    using Kind = Event::Kind;
    const UnitGroup* group = known.groups.contains(event.group) ? &known.groups[event.group] : nullptr;
    const std::string name = group != nullptr ? group->name : "a group";
    switch (event.kind) {
    case Kind::GoalUnreachable:
        return "there is no way there: going as near as the ground allows";
    case Kind::LeftBehind:
        return fmt::format("{}: {}", name, describeStragglers(known, event));
    case Kind::JobOver:
        return event.count == 0 ? "the sappers have finished"
                                : fmt::format("the sappers have done what they can: {} {} out of reach",
                                              event.count, event.count == 1 ? "block is" : "blocks are");
    case Kind::OutOfStone:
        return "the sappers are out of stone: have them quarry some rock";
    case Kind::Built:
        return fmt::format("{} built", known.rules[event.type].label);
    case Kind::NoWayToSite:
        return fmt::format("{}: there is no way to the site", name);
    case Kind::SiteTaken:
        return fmt::format("{}: that is no longer clear, level ground", name);
    case Kind::MineFired:
        return "the mine is fired";
    case Kind::MineSpoilt:
        return "the enemy has broken into the mine, and put out the fire";
    case Kind::BreachFailed:
        return fmt::format("{}: they cannot open a way there", name);
    case Kind::Breached:
        return "the wall is breached";
    case Kind::Dominates:
        return known.isFriendly(event.team) ? "we hold enough of the flags: keep them, and the day is ours"
                                            : "the enemy holds enough flags to win: take some back";
    case Kind::Resigned:
        return fmt::format("team {} has given up", static_cast<int>(event.team));
    case Kind::NoRoomToFlank:
        return fmt::format("{}: no way to flank, so attacking head on", name);
    case Kind::FlagTaken:
        return "flag taken";
    case Kind::FlagLost:
        return "a flag is lost";
    case Kind::Recruited:
        return fmt::format("{} {} ready", event.count, known.rules[event.type].plural);
    case Kind::Slain:
        return known.rules[event.type].isBuilding()
                   ? fmt::format("{} destroyed", known.rules[event.type].label)
                   : "";
    case Kind::LeaderFell:
    case Kind::Broke:
    case Kind::Rallied:
    case Kind::Wavers:
    case Kind::Deploys:
    case Kind::Besieges:
    case Kind::DiggingHeard:
    case Kind::Crashed:
    case Kind::Attacks:
    case Kind::CommitsReserve:
    case Kind::MissionDone:
    case Kind::MissionOutOfReach:
    case Kind::MissionGivenUp:
    case Kind::Struck:
    case Kind::Burst:
    case Kind::Dug:
    case Kind::Laid:
        break;
    }
    return {};
}

} // namespace

void Client::report(const Event& event)
{
    using Kind = Event::Kind;

    for (const auto& [kind, remnant] : {std::pair{Kind::Slain, Remnant::Kind::Fallen},
                                        {Kind::Burst, Remnant::Kind::Burst},
                                        {Kind::MineFired, Remnant::Kind::Burst},
                                        {Kind::Crashed, Remnant::Kind::Crash},
                                        {Kind::Dug, Remnant::Kind::Dug},
                                        {Kind::Laid, Remnant::Kind::Laid}}) {
        if (event.kind == kind) {
            controls_.showRemnant(event, remnant);
        }
    }
    if (!concernsHim(event)) {
        return;
    }
    controls_.reports().hear(look(), event);
    // Men on a mission expect to fight, and their leaders will report.
    const bool isExpected = look().groups.contains(event.group) && look().groups[event.group].part;
    if (event.kind == Kind::Struck && controls_.raiseAlarm(event.position) && !isExpected) {
        controls_.sounds().play(Sound::Alarm);
        notify(look().rules[event.type].isKeep ? "the keep is under attack" : "under attack");
    } else if (event.kind == Kind::FlagLost || event.kind == Kind::Broke || event.kind == Kind::LeftBehind ||
               event.kind == Kind::DiggingHeard) {
        controls_.raiseAlarm(event.position);
    }
    // Work that stops for want of stone has said so, and is not also out of reach.
    const bool isSaid = event.kind == Kind::JobOver && event.count > 0 && look().terms.hasCosts &&
                        look().sideOf(event.team).stone == 0;
    if (std::string text = noticeOf(look(), event); !text.empty() && !isSaid) {
        notify(std::move(text));
    }
}

void Client::sound(const Event& event)
{
    using Kind = Event::Kind;
    Soundscape& sounds = controls_.sounds();
    for (const auto& [kind, sound] : {std::pair{Kind::Struck, Sound::Clash},
                                      {Kind::Burst, Sound::Burst},
                                      {Kind::MineFired, Sound::Collapse},
                                      {Kind::Crashed, Sound::Burst},
                                      {Kind::Dug, Sound::Dig},
                                      {Kind::Laid, Sound::Lay}}) {
        if (event.kind == kind) {
            sounds.playAt(sound, event.position);
        }
    }
    if (event.kind == Kind::Slain) {
        sounds.playAt(look().rules[event.type].isBuilding() ? Sound::Collapse : Sound::Fall, event.position);
    }
    if (!concernsHim(event)) {
        return;
    }
    if (event.kind == Kind::FlagTaken || event.kind == Kind::Built || event.kind == Kind::Recruited) {
        sounds.play(Sound::Gain);
    } else if (event.kind == Kind::FlagLost || event.kind == Kind::Broke ||
               event.kind == Kind::DiggingHeard) {
        sounds.play(Sound::Alarm);
    } else if (event.kind == Kind::GoalUnreachable || event.kind == Kind::LeftBehind ||
               event.kind == Kind::OutOfStone || event.kind == Kind::NoWayToSite) {
        sounds.play(Sound::Refuse);
    }
}

} // namespace echelon
