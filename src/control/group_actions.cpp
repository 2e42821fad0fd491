#include "echelon/control/group_actions.hpp"

namespace echelon {
namespace {

/// The selected standing groups and detachments.
std::vector<GroupHandle> lastingGroups(const PlayerView& known, const UnitSet& soldiers)
{
    std::vector<GroupHandle> groups = soldiers.wholeGroups(known);
    std::erase_if(groups, [&](GroupHandle group) { return !known.groups[group].isSelectedWhole(); });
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

Result<CommandPlan> makeGroup(const PlayerView& known, const UnitSet& soldiers)
{
    const UnitGroup* present = known.groupOf(soldiers.all().front());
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

Result<CommandPlan> makeSubgroup(const PlayerView& known, const UnitSet& soldiers)
{
    const UnitGroup* group = known.groupOf(soldiers.all().front());
    const bool isOneGroup =
        std::ranges::all_of(soldiers.all(), [&](UnitHandle unit) { return known.groupOf(unit) == group; });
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

Result<CommandPlan> unite(const PlayerView& known, const UnitSet& soldiers)
{
    std::vector<GroupHandle> groups = topmostOf(known.groups, lastingGroups(known, soldiers));
    const auto isSenior = [&](GroupHandle a, GroupHandle b) {
        const UnitGroup& first = known.groups[a];
        const UnitGroup& second = known.groups[b];
        return first.isStanding != second.isStanding
                   ? first.isStanding
                   : known.units.isSenior(first.leader.unit, second.leader.unit);
    };
    std::ranges::sort(groups, isSenior);
    if (groups.size() < 2 || !known.groups[groups.front()].isStanding) {
        return failure("select two or more separate groups first");
    }
    const GroupHandle head = groups.front();
    Attach attach{{}, head};
    std::vector<std::string> leftOut;
    for (const GroupHandle group : std::span(groups).subspan(1)) {
        if (known.groups.depthOf(head) + 1 + known.groups.standingLevelsOf(group) <= maxGroupDepth) {
            attach.groups.push_back(group);
        } else {
            leftOut.push_back(known.groups[group].name);
        }
    }
    if (attach.groups.empty()) {
        return failure("the chain of command would be more than {} levels deep", maxGroupDepth);
    }
    if (!leftOut.empty()) {
        leftOut.back() += " (too many levels)";
    }
    const std::size_t inWholeGroups = known.groups.membersOf(lastingGroups(known, soldiers)).size();
    if (const std::size_t others = soldiers.size() - inWholeGroups; others > 0) {
        leftOut.push_back(fmt::format("{} {} (not a whole group)", others, others == 1 ? "man" : "men"));
    }
    std::string report = fmt::format("united under {}", known.groups[head].name);
    for (const std::string& who : leftOut) {
        report += (&who == leftOut.data() ? "; left out: " : ", ") + who;
    }
    return CommandPlan{{attach}, report};
}

Result<CommandPlan> trainLeader(const PlayerView& known, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = topmostOf(known.groups, lastingGroups(known, soldiers));
    if (groups.size() != 1) {
        return failure("select one whole group first");
    }
    const UnitGroup& group = known.groups[groups.front()];
    return CommandPlan{{TrainLeader{group.handle}},
                       fmt::format("{}: the leader has risen by a rank", group.name)};
}

Result<CommandPlan> disband(const PlayerView& known, const UnitSet& soldiers)
{
    // Deepest first, so that each is still there when its turn comes.
    std::vector<GroupHandle> groups = lastingGroups(known, soldiers);
    std::ranges::stable_sort(groups, std::greater<>(),
                             [&](GroupHandle group) { return known.groups.depthOf(group); });
    if (groups.empty()) {
        return failure("select a whole group first");
    }
    CommandPlan plan{.report = groups.size() == 1 ? known.groups[groups.front()].name + " disbanded"
                                                  : fmt::format("{} groups disbanded", groups.size())};
    for (const GroupHandle group : groups) {
        plan.commands.emplace_back(Disband{group});
    }
    return plan;
}

Result<CommandPlan> appoint(const PlayerView& known, const UnitSet& soldiers)
{
    const UnitHandle unit = soldiers.all().front();
    const UnitGroup* group = known.groupOf(unit);
    if (soldiers.size() != 1 || group == nullptr || !group->isSelectedWhole()) {
        return failure("select one member of a group first, with the exact key held");
    }
    return CommandPlan{{Appoint{group->handle, unit}}, fmt::format("{} has a new leader", group->name)};
}

Result<CommandPlan> recall(const PlayerView& known, const UnitSet& soldiers)
{
    CommandPlan plan{.report = "recalled"};
    for (const GroupHandle group : topmostOf(known.groups, soldiers.groupsTouched(known))) {
        if (known.groups.hasAnyToRecall(group)) {
            plan.commands.emplace_back(Recall{group});
        }
    }
    return plan.commands.empty() ? Result<CommandPlan>(failure("nobody is away from these groups")) : plan;
}

Result<CommandPlan> cancelLastOrder(const PlayerView& known, const UnitSet& soldiers)
{
    CommandPlan plan{.report = "last order cancelled"};
    for (const GroupHandle group : soldiers.groupsTouched(known)) {
        if (const UnitGroup& own = known.groups[group];
            own.mission || (!own.orders.empty() && !own.isDirected())) {
            plan.commands.emplace_back(CancelLastOrder{group});
        }
    }
    return plan.commands.empty() ? Result<CommandPlan>(failure("these have no orders")) : plan;
}

Result<CommandPlan> nextStance(const PlayerView& known, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = lastingGroups(known, soldiers);
    if (groups.empty()) {
        return failure("select a whole group first");
    }
    const std::size_t stance =
        (static_cast<std::size_t>(known.groups[groups.front()].stance) + 1) % stanceNames.size();
    CommandPlan plan{.report = fmt::format("stance: {}", stanceNames[stance])};
    for (const GroupHandle group : groups) {
        plan.commands.emplace_back(SetStance{group, static_cast<Stance>(stance)});
    }
    return plan;
}

Result<CommandPlan> toggleTactics(const PlayerView& known, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = lastingGroups(known, soldiers);
    if (groups.empty()) {
        return failure("select a whole group first");
    }
    const bool isOn = !known.groups[groups.front()].usesTactics;
    CommandPlan plan{.report = isOn ? "the leader will flank when he attacks"
                                    : "the leader will flank only when told to"};
    for (const GroupHandle group : groups) {
        plan.commands.emplace_back(SetTactics{group, isOn});
    }
    return plan;
}

Result<CommandPlan> refill(const PlayerView& known, const UnitSet& soldiers)
{
    const Vec2 here = known.units.position(soldiers.all().front()).flat();
    std::optional<std::pair<std::int64_t, UnitHandle>> nearest;
    for (UnitIndex unit = 0; unit < known.units.size(); ++unit) {
        const Profile& profile = known.units.profiles[unit];
        if (profile.team == known.team && known.rules[profile.type].recruits && profile.isFinished) {
            const std::pair found(squared(known.units.positions.flat(unit) - here),
                                  known.units.handleAt(unit));
            nearest = std::min(nearest.value_or(found), found);
        }
    }
    if (!nearest) {
        return failure("that needs a barracks");
    }
    CommandPlan plan;
    int recruits = 0;
    for (const GroupHandle group : lastingGroups(known, soldiers)) {
        if (const int count = known.groups[group].isStanding ? known.refillFor(known.groups[group]).count : 0;
            count > 0) {
            plan.commands.emplace_back(Recruit{.barracks = nearest->second, .refills = group});
            recruits += count;
        }
    }
    plan.report = fmt::format("{} recruits called up", recruits);
    return recruits > 0 ? Result<CommandPlan>(plan) : failure("select a group that has lost men");
}

Result<CommandPlan> toggleSpeedMatching(const PlayerView& known, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = soldiers.wholeGroups(known);
    if (groups.empty()) {
        return failure("select a whole group first");
    }
    const bool isOn = !known.groups[groups.front()].matchesSpeed;
    CommandPlan plan{.report = isOn ? "keeping to the slowest" : "each at his own speed"};
    for (const GroupHandle group : groups) {
        plan.commands.emplace_back(SetSpeedMatching{group, isOn});
    }
    return plan;
}

Formation nextFormation(const PlayerView& known, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = soldiers.wholeGroups(known);
    return formationAfter(groups.empty() ? Formation::Box : known.groups[groups.front()].formation);
}

} // namespace

Formation formationAfter(Formation present)
{
    // Keeping their places is left out, because it would look as if the key had done nothing.
    return present >= Formation::Box ? Formation::Line
                                     : static_cast<Formation>(static_cast<int>(present) + 1);
}

Result<CommandPlan> planFor(Action action, const PlayerView& known, const UnitSet& soldiers)
{
    if (soldiers.isEmpty()) {
        return failure("select some of your units first");
    }
    switch (action) {
    case Action::Group:
        return makeGroup(known, soldiers);
    case Action::Subgroup:
        return makeSubgroup(known, soldiers);
    case Action::Unite:
        return unite(known, soldiers);
    case Action::Organise:
        return CommandPlan{{Organise{soldiers.all()}},
                           fmt::format("{} organised under one leader", soldiers.size())};
    case Action::Disband:
        return disband(known, soldiers);
    case Action::Appoint:
        return appoint(known, soldiers);
    case Action::Recall:
        return recall(known, soldiers);
    case Action::CancelOrder:
        return cancelLastOrder(known, soldiers);
    case Action::NextStance:
        return nextStance(known, soldiers);
    case Action::Tactics:
        return toggleTactics(known, soldiers);
    case Action::Refill:
        return refill(known, soldiers);
    case Action::TrainLeader:
        return trainLeader(known, soldiers);
    case Action::MatchSpeed:
        return toggleSpeedMatching(known, soldiers);
    case Action::NextFormation:
        return formationPlan(nextFormation(known, soldiers), known, soldiers);
    default:
        return CommandPlan{};
    }
}

Result<CommandPlan> formationPlan(Formation formation, const PlayerView& known, const UnitSet& soldiers)
{
    const std::vector<GroupHandle> groups = soldiers.wholeGroups(known);
    if (groups.empty()) {
        return failure("only a whole group has a formation: make these one first");
    }
    CommandPlan plan{.report = fmt::format("formation: {}", nameOf(formation))};
    std::vector<GroupHandle> commanders;
    for (const GroupHandle group : groups) {
        plan.commands.emplace_back(SetFormation{group, formation});
        if (std::ranges::count(commanders, known.groups.commanderOf(group)) == 0) {
            commanders.push_back(known.groups.commanderOf(group));
        }
    }
    for (const GroupHandle commander : commanders) {
        plan.commands.emplace_back(FormUp{commander});
    }
    return plan;
}

std::vector<UnitHandle> widened(const PlayerView& known, const UnitSet& selection)
{
    const Groups& groups = known.groups;
    std::vector<GroupHandle> tops = selection.groupsTouched(known);
    std::erase_if(tops, [&](GroupHandle group) {
        return !known.controls(groups[group]) || !groups[group].isSelectedWhole();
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
