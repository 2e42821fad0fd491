#include "echelon/control/group_actions.hpp"

namespace echelon {
namespace {

/// The selected standing groups and detachments.
std::vector<GroupHandle> lastingGroups(const SimState& state, const UnitSet& soldiers)
{
    std::vector<GroupHandle> groups = soldiers.wholeGroups(state);
    std::erase_if(groups, [&](GroupHandle group) { return !state.groups[group].isSelectedWhole(); });
    return groups;
}

std::vector<GroupHandle> topmostOf(const Groups& groups, const std::vector<GroupHandle>& chosen)
{
    std::vector<GroupHandle> topmost;
    for (const GroupHandle group : chosen) {
        GroupHandle above = groups[group].parent;
        while (above && std::ranges::count(chosen, above) == 0) {
            above = groups[above].parent;
        }
        if (!above) {
            topmost.push_back(group);
        }
    }
    return topmost;
}

Result<CommandPlan> makeGroup(const SimState& state, const UnitSet& soldiers)
{
    const UnitGroup* present = state.groupOf(soldiers.all().front());
    if (present != nullptr && present->members.size() == soldiers.size() &&
        soldiers.containsAll(present->members) && present->isStanding) {
        if (!present->parent) {
            return failure("these are {} already", present->name);
        }
        return CommandPlan{{Attach{{present->handle}, {}}},
                           fmt::format("{} now stands on its own", present->name)};
    }
    return CommandPlan{{FormGroup{soldiers.all()}}, fmt::format("new group of {}", soldiers.size())};
}

Result<CommandPlan> makeSubgroup(const SimState& state, const UnitSet& soldiers)
{
    const UnitGroup* group = state.groupOf(soldiers.all().front());
    const bool isOneGroup =
        std::ranges::all_of(soldiers.all(), [&](UnitHandle unit) { return state.groupOf(unit) == group; });
    if (group != nullptr && isOneGroup) {
        const bool isWhole = group->members.size() == soldiers.size();
        if (group->isDetachment() && isWhole) {
            return CommandPlan{{Attach{{group->handle}, group->parent}},
                               "the detachment is now a standing subgroup"};
        }
        if (group->isStanding && !isWhole) {
            return CommandPlan{{SplitGroup{group->handle, soldiers.all()}},
                               fmt::format("new subgroup of {} under {}", soldiers.size(), group->name)};
        }
    }
    return failure("select part of one group first, with the exact key held");
}

Result<CommandPlan> unite(const SimState& state, const UnitSet& soldiers)
{
    std::vector<GroupHandle> groups = topmostOf(state.groups, lastingGroups(state, soldiers));
    const auto isSenior = [&](GroupHandle a, GroupHandle b) {
        const UnitGroup& first = state.groups[a];
        const UnitGroup& second = state.groups[b];
        return first.isStanding != second.isStanding
                   ? first.isStanding
                   : state.units.isSenior(first.leader.unit, second.leader.unit);
    };
    std::ranges::sort(groups, isSenior);
    if (groups.size() < 2 || !state.groups[groups.front()].isStanding) {
        return failure("select two or more separate groups first");
    }
    return CommandPlan{{Attach{{groups.begin() + 1, groups.end()}, groups.front()}},
                       fmt::format("united under {}", state.groups[groups.front()].name)};
}

Result<CommandPlan> disband(const SimState& state, const UnitSet& soldiers)
{
    // Deepest first, so that each is still there when its turn comes.
    std::vector<GroupHandle> groups = lastingGroups(state, soldiers);
    std::ranges::stable_sort(groups, std::greater<>(),
                             [&](GroupHandle group) { return state.groups.depthOf(group); });
    if (groups.empty()) {
        return failure("select a whole group first");
    }
    CommandPlan plan{.report = groups.size() == 1 ? state.groups[groups.front()].name + " disbanded"
                                                  : fmt::format("{} groups disbanded", groups.size())};
    for (const GroupHandle group : groups) {
        plan.commands.emplace_back(Disband{group});
    }
    return plan;
}

Result<CommandPlan> appoint(const SimState& state, const UnitSet& soldiers)
{
    const UnitHandle unit = soldiers.all().front();
    const UnitGroup* group = state.groupOf(unit);
    if (soldiers.size() != 1 || group == nullptr || !group->isSelectedWhole()) {
        return failure("select one member of a group first, with the exact key held");
    }
    return CommandPlan{{Appoint{group->handle, unit}}, fmt::format("{} has a new leader", group->name)};
}

Result<CommandPlan> recall(const SimState& state, const UnitSet& soldiers)
{
    CommandPlan plan{.report = "recalled"};
    for (const GroupHandle group : topmostOf(state.groups, soldiers.groupsTouched(state))) {
        if (std::ranges::any_of(state.groups.treeOf(group),
                                [&](GroupHandle below) { return state.groups[below].isOnItsOwn; })) {
            plan.commands.emplace_back(Recall{group});
        }
    }
    return plan.commands.empty() ? Result<CommandPlan>(failure("nobody is away from these groups")) : plan;
}

Result<CommandPlan> cancelLastOrder(const SimState& state, const UnitSet& soldiers)
{
    CommandPlan plan{.report = "last order cancelled"};
    for (const GroupHandle group : soldiers.groupsTouched(state)) {
        if (!state.groups[group].orders.empty()) {
            plan.commands.emplace_back(CancelLastOrder{group});
        }
    }
    return plan.commands.empty() ? Result<CommandPlan>(failure("these have no orders")) : plan;
}

Result<CommandPlan> nextStance(const SimState& state, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = lastingGroups(state, soldiers);
    if (groups.empty()) {
        return failure("select a whole group first");
    }
    const std::size_t stance =
        (static_cast<std::size_t>(state.groups[groups.front()].stance) + 1) % stanceNames.size();
    CommandPlan plan{.report = fmt::format("stance: {}", stanceNames[stance])};
    for (const GroupHandle group : groups) {
        plan.commands.emplace_back(SetStance{group, static_cast<Stance>(stance)});
    }
    return plan;
}

Result<CommandPlan> toggleTactics(const SimState& state, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = lastingGroups(state, soldiers);
    if (groups.empty()) {
        return failure("select a whole group first");
    }
    const bool isOn = !state.groups[groups.front()].usesTactics;
    CommandPlan plan{.report = isOn ? "the leader will flank when he attacks"
                                    : "the leader will flank only when told to"};
    for (const GroupHandle group : groups) {
        plan.commands.emplace_back(SetTactics{group, isOn});
    }
    return plan;
}

Result<CommandPlan> refill(const SimState& state, const UnitSet& soldiers)
{
    const Vec2 here = state.units.position(soldiers.all().front()).flat();
    std::optional<std::pair<std::int64_t, UnitHandle>> nearest;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        const Profile& profile = state.units.profiles[unit];
        if (profile.team == playerTeam && state.rules[profile.type].recruits && profile.isFinished) {
            const std::pair found(squared(state.units.positions.flat(unit) - here),
                                  state.units.handleAt(unit));
            nearest = std::min(nearest.value_or(found), found);
        }
    }
    if (!nearest) {
        return failure("that needs a barracks");
    }
    CommandPlan plan;
    int recruits = 0;
    for (const GroupHandle group : lastingGroups(state, soldiers)) {
        if (const int count = state.groups[group].isStanding ? state.refillFor(state.groups[group]).count : 0;
            count > 0) {
            plan.commands.emplace_back(Recruit{.barracks = nearest->second, .refills = group});
            recruits += count;
        }
    }
    plan.report = fmt::format("{} recruits called up", recruits);
    return recruits > 0 ? Result<CommandPlan>(plan) : failure("select a group that has lost men");
}

Result<CommandPlan> toggleSpeedMatching(const SimState& state, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = soldiers.wholeGroups(state);
    if (groups.empty()) {
        return failure("select a whole group first");
    }
    const bool isOn = !state.groups[groups.front()].matchesSpeed;
    CommandPlan plan{.report = isOn ? "keeping to the slowest" : "each at his own speed"};
    for (const GroupHandle group : groups) {
        plan.commands.emplace_back(SetSpeedMatching{group, isOn});
    }
    return plan;
}

Formation nextFormation(const SimState& state, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = soldiers.wholeGroups(state);
    const Formation present = groups.empty() ? Formation::Box : state.groups[groups.front()].formation;
    // Keeping their places is left out, because it would look as if the key had done nothing.
    return present >= Formation::Box ? Formation::Line
                                     : static_cast<Formation>(static_cast<int>(present) + 1);
}

} // namespace

Result<CommandPlan> planFor(Action action, const SimState& state, const UnitSet& soldiers)
{
    if (soldiers.isEmpty()) {
        return failure("select some of your units first");
    }
    switch (action) {
    case Action::Group:
        return makeGroup(state, soldiers);
    case Action::Subgroup:
        return makeSubgroup(state, soldiers);
    case Action::Unite:
        return unite(state, soldiers);
    case Action::Disband:
        return disband(state, soldiers);
    case Action::Appoint:
        return appoint(state, soldiers);
    case Action::Recall:
        return recall(state, soldiers);
    case Action::CancelOrder:
        return cancelLastOrder(state, soldiers);
    case Action::NextStance:
        return nextStance(state, soldiers);
    case Action::Tactics:
        return toggleTactics(state, soldiers);
    case Action::Refill:
        return refill(state, soldiers);
    case Action::MatchSpeed:
        return toggleSpeedMatching(state, soldiers);
    case Action::NextFormation:
        return formationPlan(nextFormation(state, soldiers), state, soldiers);
    default:
        return CommandPlan{};
    }
}

Result<CommandPlan> formationPlan(Formation formation, const SimState& state, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = soldiers.wholeGroups(state);
    if (groups.empty()) {
        return failure("only a whole group has a formation: make these one first");
    }
    CommandPlan plan{.report = fmt::format("formation: {}", nameOf(formation))};
    std::vector<GroupHandle> commanders;
    for (const GroupHandle group : groups) {
        plan.commands.emplace_back(SetFormation{group, formation});
        if (std::ranges::count(commanders, state.groups.commanderOf(group)) == 0) {
            commanders.push_back(state.groups.commanderOf(group));
        }
    }
    for (const GroupHandle commander : commanders) {
        plan.commands.emplace_back(FormUp{commander});
    }
    return plan;
}

std::vector<UnitHandle> widened(const SimState& state, const UnitSet& selection)
{
    const Groups& groups = state.groups;
    std::vector<GroupHandle> tops = selection.groupsTouched(state);
    std::erase_if(tops, [&](GroupHandle group) {
        return groups[group].team != playerTeam || !groups[group].isSelectedWhole();
    });
    UnitSet wider = selection;
    for (int level = 0; level <= maxGroupDepth && wider.size() == selection.size(); ++level) {
        for (GroupHandle& top : tops = topmostOf(groups, tops)) {
            wider.add(groups.membersOf(groups.treeOf(top)));
            top = groups[top].parent ? groups[top].parent : top;
        }
    }
    return wider.all();
}

} // namespace echelon
