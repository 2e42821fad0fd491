#include "../groups/groups.hpp"
#include "commands.hpp"

#include "echelon/base/text.hpp"

namespace echelon {
namespace {

Result<> checkParent(const SimState& state, GroupHandle parent, int levelsBelow)
{
    if (!state.groups[parent].isStanding) {
        return failure("group {} is a task group, and only standing groups have subgroups",
                       state.groups.idOf(parent));
    }
    if (state.groups.depthOf(parent) + 1 + levelsBelow > maxGroupDepth) {
        return failure("the chain of command would be more than {} levels deep", maxGroupDepth);
    }
    return {};
}

Result<> checkAttach(const SimState& state, GroupHandle group, GroupHandle parent)
{
    const Groups& groups = state.groups;
    if (auto checked = checkGroup(state, group); !checked || !parent) {
        return checked;
    }
    if (auto checked = checkGroup(state, parent); !checked) {
        return checked;
    }
    if (groups[group].team != groups[parent].team) {
        return failure("{} and {} are of different teams", groups[group].name, groups[parent].name);
    }
    if (groups.isAtOrBelow(parent, group)) {
        return failure("{} cannot be put under itself or one of its own subgroups: that would be a cycle",
                       groups[group].name);
    }
    return checkParent(state, parent, groups.standingLevelsOf(group));
}

Result<> checkMember(const SimState& state, GroupHandle group, UnitHandle unit)
{
    if (state.units.profile(unit).group != group) {
        return failure("unit {} is not a member of group {}", state.units.idOf(unit),
                       state.groups.idOf(group));
    }
    return {};
}

} // namespace

Result<Outcome> execute(SimState& state, const FormGroup& command)
{
    const auto units = checkSoldiers(state, command.units);
    if (!units) {
        return units.error();
    }
    Reorganisation reorganisation(state);
    const GroupHandle group = reorganisation.form(*units, true);
    reorganisation.finish();
    return Outcome{.group = group};
}

Result<Outcome> execute(SimState& state, const Organise& command)
{
    const auto units = checkSoldiers(state, command.units);
    if (!units) {
        return units.error();
    }
    return Outcome{.group = organise(state, *units)};
}

Result<Outcome> execute(SimState& state, const SplitGroup& command)
{
    const auto units = checkSoldiers(state, command.units);
    if (const auto checked = units ? checkGroup(state, command.group) : units.error(); !checked) {
        return checked.error();
    }
    for (const UnitHandle unit : *units) {
        if (const auto checked = checkMember(state, command.group, unit); !checked) {
            return checked.error();
        }
    }
    if (units->size() == state.groups[command.group].members.size()) {
        return failure("a subgroup cannot take all the members of {}", state.groups[command.group].name);
    }
    if (const auto checked = checkParent(state, command.group, 1); !checked) {
        return checked.error();
    }
    Reorganisation reorganisation(state);
    const GroupHandle group = reorganisation.form(*units, true, command.group);
    reorganisation.finish();
    return Outcome{.group = group};
}

Result<Outcome> execute(SimState& state, const Attach& command)
{
    for (const GroupHandle group : command.groups) {
        if (const auto checked = checkAttach(state, group, command.parent); !checked) {
            return checked.error();
        }
    }
    Reorganisation reorganisation(state);
    for (const GroupHandle group : command.groups) {
        if (state.groups[group].parent != command.parent || !state.groups[group].isStanding) {
            reorganisation.attach(group, command.parent);
        }
    }
    reorganisation.finish();
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Appoint& command)
{
    const auto units = checkUnits(state, {command.unit});
    if (const auto checked = units ? checkGroup(state, command.group) : units.error(); !checked) {
        return checked.error();
    }
    if (const auto checked = checkMember(state, command.group, command.unit); !checked) {
        return checked.error();
    }
    state.groups[command.group].leader = {command.unit, true};
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Recall& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    const Groups& groups = state.groups;
    std::vector<GroupHandle> away = groups.treeOf(command.group);
    const auto mayReturn = [&](GroupHandle group) {
        const auto& controller = groups[command.group].controller;
        return groups[group].isOnItsOwn && !groups[group].answersToParent() &&
               groups[group].controller == controller &&
               groups[groups[group].parent].controller == controller;
    };
    std::erase_if(away, [&](GroupHandle group) { return group == command.group || !mayReturn(group); });
    GroupHandle home = command.group;
    if (away.empty() && groups[command.group].isOnItsOwn && !groups[command.group].answersToParent()) {
        if (!mayReturn(command.group)) {
            return failure("{} cannot follow a group that another player commands",
                           groups[command.group].name);
        }
        away.push_back(command.group);
        home = groups[command.group].parent;
    }
    if (away.empty()) {
        return Outcome{};
    }
    Reorganisation reorganisation(state);
    callBack(state, reorganisation, away, home);
    reorganisation.finish();
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Disband& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    Reorganisation reorganisation(state);
    reorganisation.disband(command.group);
    reorganisation.finish();
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Rename& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    const std::string_view name = trimmed(command.name);
    if (name.empty() || name.size() > maxNameBytes || !isPrintable(name)) {
        return failure("a name is 1 to {} bytes of UTF-8 text, on one line", maxNameBytes);
    }
    Reorganisation(state).rename(command.group, name);
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const SetFormation& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    state.groups[command.group].formation = command.formation;
    const UnitGroup& commander = state.groups[state.groups.commanderOf(command.group)];
    if (commander.march) {
        requestPlan(state, commander.handle);
    }
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const FormUp& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    const GroupHandle commander = state.groups.commanderOf(command.group);
    Reorganisation reorganisation(state);
    callBack(state, reorganisation, {}, commander);
    reorganisation.finish();
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const SetSpeedMatching& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    state.groups[command.group].matchesSpeed = command.isOn;
    if (state.groups[command.group].march) {
        requestPlan(state, state.groups.commanderOf(command.group));
    }
    return Outcome{};
}

} // namespace echelon
