#include "reorganisation.hpp"

#include "orders.hpp"

#include "echelon/base/text.hpp"

namespace echelon {
namespace {

void sortUnique(std::vector<GroupHandle>& groups)
{
    std::ranges::sort(groups);
    groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
}

bool isAwayWithDetachment(const SimState& state, const UnitGroup& home, UnitHandle unit)
{
    const UnitGroup* group = state.units.contains(unit) ? state.groupOf(unit) : nullptr;
    return group != nullptr && group->isDetachment() && group->parent == home.handle;
}

bool unseats(const Units& units, UnitHandle newcomer, const Lead& lead)
{
    return lead.wasAppointed ? units.profile(newcomer).rank > units.profile(lead.unit).rank
                             : units.isSenior(newcomer, lead.unit);
}

std::string ordinal(int number)
{
    constexpr std::array<std::string_view, 4> endings{"th", "st", "nd", "rd"};
    const bool isRegular = number / 10 % 10 == 1 || number % 10 > 3;
    return fmt::format("{}{}", number, endings[isRegular ? 0 : number % 10]);
}

} // namespace

GroupHandle Reorganisation::form(std::span<const UnitHandle> units, bool isStanding, GroupHandle parent)
{
    const UnitGroup* source = state_.groupOf(units.front());
    const Formation formation = source != nullptr ? source->formation : Formation::Box;
    const bool matchesSpeed = source == nullptr || source->matchesSpeed;
    const Stance stance = source != nullptr ? source->stance : Stance::Aggressive;

    const std::optional<PlayerId> controller =
        parent ? groups_[parent].controller : (source != nullptr ? source->controller : std::nullopt);
    const GroupHandle handle = groups_.add(state_.units.profile(units.front()).team, isStanding);
    groups_[handle].controller = controller;
    setParent(handle, parent);
    UnitGroup& group = groups_[handle];
    group.isOnItsOwn = group.isDetachment();
    group.formation = formation;
    group.matchesSpeed = matchesSpeed;
    group.stance = stance;

    group.facing = state_.units.assignments[state_.units.indexOf(units.front())].postFacing;
    transfer(units, handle);
    nameGroup(group);
    return handle;
}

void Reorganisation::transfer(std::span<const UnitHandle> units, GroupHandle to)
{
    Units& all = state_.units;
    const UnitHandle absent = to ? groups_[to].absentLeader.unit : UnitHandle{};
    const bool absentIsAway = absent && isAwayWithDetachment(state_, groups_[to], absent);

    std::vector<GroupHandle> thinned;
    for (const UnitHandle unit : units) {
        const GroupHandle from = std::exchange(all.profiles[all.indexOf(unit)].group, to);
        if (from && (thinned.empty() || thinned.back() != from)) {
            thinned.push_back(from);
        }
        all.stands[all.indexOf(unit)].isRanked = false;
        if (!to && !all.isBuilding(unit)) {
            release(state_, all.indexOf(unit));
        }
    }
    sortUnique(thinned);
    for (const GroupHandle handle : thinned) {
        UnitGroup& group = groups_[handle];
        const auto hasLeft = [&](UnitHandle unit) { return all.profile(unit).group != handle; };
        const auto gone = static_cast<int>(std::erase_if(group.members, hasLeft));
        if (!isBurying_ && !(to && groups_[to].isDetachment() && groups_[to].parent == handle)) {
            group.establishment =
                std::max(static_cast<int>(group.members.size()), group.establishment - gone);
        }
        touch(handle);
        if (!group.leader.unit || !hasLeft(group.leader.unit)) {
            continue;
        }
        if (!isAwayWithDetachment(state_, group, group.absentLeader.unit)) {
            group.absentLeader =
                isAwayWithDetachment(state_, group, group.leader.unit) ? group.leader : Lead{};
        }
        group.leader = {all.mostSenior(group.members)};
        if (isBurying_ && group.isSelectedWhole()) {
            state_.events.push_back({Event::Kind::LeaderFell, handle, group.team});
        }
    }
    if (to) {
        if (!absentIsAway) {
            groups_[to].absentLeader = {};
        }
        admit(groups_[to], units, absentIsAway && all.profile(absent).group == to);
    }
}

void Reorganisation::admit(UnitGroup& group, std::span<const UnitHandle> newcomers, bool includesAbsentLeader)
{
    const Units& units = state_.units;
    group.members.insert(group.members.end(), newcomers.begin(), newcomers.end());
    group.establishment = std::max(group.establishment, static_cast<int>(group.members.size()));
    touch(group.handle);
    if (includesAbsentLeader) {
        group.leader = std::exchange(group.absentLeader, {});
        // Whoever has joined meanwhile, the promise that he leads again amounts to an appointment.
        group.leader.wasAppointed =
            group.leader.wasAppointed || group.leader.unit != units.mostSenior(group.members);
    } else if (!group.leader.unit || unseats(units, units.mostSenior(newcomers), group.leader)) {
        group.leader = {units.mostSenior(group.members)};
    }
}

void Reorganisation::bury(std::span<const UnitHandle> units)
{
    isBurying_ = true;
    transfer(units, {});
}

void Reorganisation::attach(GroupHandle group, GroupHandle parent)
{
    UnitGroup& attached = groups_[group];
    if (attached.parent != parent && !attached.mission) {
        if (attached.isDirected()) {
            attached.orders.clear();
        }
        attached.part.reset();
    }
    attached.isExcused = attached.isExcused && attached.parent == parent;
    setParent(group, parent);
    attached.isOnItsOwn = (parent && attached.hasOrders()) || isOfAnotherPlayerThanParent(attached);
    attached.wasSentOut = false;
    if (!attached.isStanding) {
        attached.isStanding = true;
        nameGroup(attached);
    } else {
        rename(group, attached.name);
    }
}

void Reorganisation::handOver(GroupHandle group, std::optional<PlayerId> controller)
{
    for (const GroupHandle below : groups_.treeOf(group)) {
        groups_[below].controller = controller;
    }
    UnitGroup& top = groups_[group];
    if (!top.isStanding) {
        attach(group, top.parent);
    }
    if (isOfAnotherPlayerThanParent(top)) {
        top.isOnItsOwn = true;
        top.wasSentOut = top.isExcused = false;
    }
    touch(group);
}

bool Reorganisation::isOfAnotherPlayerThanParent(const UnitGroup& group) const
{
    return group.parent && groups_[group.parent].controller != group.controller;
}

void Reorganisation::rejoin(GroupHandle group)
{
    if (isOfAnotherPlayerThanParent(groups_[group])) {
        groups_[group].wasSentOut = false;
        return;
    }
    if (groups_[group].isDetachment()) {
        disband(group);
        return;
    }
    UnitGroup& follower = groups_[group];
    follower.isOnItsOwn = follower.wasSentOut = follower.isExcused = false;
    follower.orders.clear();
    groups_.forgetMission(group);
    touch(group);
}

void Reorganisation::disband(GroupHandle group)
{
    const std::vector<UnitHandle> members = groups_[group].members;
    if (!members.empty()) {
        transfer(members, groups_[group].parent);
    }
    end(group);
}

void Reorganisation::finish()
{
    // Deepest first, so that an heir is never a group that is itself about to end.
    std::vector<std::pair<int, GroupHandle>> emptied;
    sortUnique(touched_);
    for (const GroupHandle group : touched_) {
        if (groups_.contains(group) && groups_[group].members.empty()) {
            emptied.emplace_back(-groups_.depthOf(group), group);
        }
    }
    std::ranges::sort(emptied);
    for (const auto& entry : emptied) {
        settleEmptied(entry.second);
    }

    sortUnique(touched_);
    std::vector<GroupHandle> roots;
    for (const GroupHandle group : touched_) {
        if (groups_.contains(group)) {
            sumUpMorale(state_.units, groups_[group]);
            roots.push_back(groups_.rootOf(group));
        }
    }
    sortUnique(roots);
    for (const GroupHandle root : roots) {
        if (!groups_[root].isStanding && !groups_[root].hasOrders()) {
            disband(root);
        } else {
            // Deaths alone bring nobody into a group who could be out of step with it.
            alignWithOrders(state_, root,
                            std::span(touched_).first(isBurying_ && emptied.empty() ? 0 : touched_.size()));
        }
    }
}

void Reorganisation::settleEmptied(GroupHandle group)
{
    const GroupHandle detachment = seniorSubgroup(group, false);
    if (!detachment) {
        end(group);
        return;
    }
    // The detachment stays on what it was doing, so a garrison is not marched off by the orders of the dead.
    passOrdersToFollowers(group);
    UnitGroup& heir = groups_[group];
    heir.orders = groups_[detachment].orders;
    heir.isOnItsOwn = static_cast<bool>(heir.parent);
    if (groups_[detachment].isDirected()) {
        heir.part = groups_[detachment].part;
    }
    disband(detachment);
}

void Reorganisation::passOrdersToFollowers(GroupHandle group)
{
    const UnitGroup& giver = groups_[group];
    for (const GroupHandle subgroup : giver.subgroups) {
        if (groups_[subgroup].followsParent() && (giver.isOnItsOwn || !giver.orders.empty())) {
            groups_[subgroup].orders = giver.orders;
            groups_[subgroup].isOnItsOwn = true;
        }
    }
}

void Reorganisation::passMissionOn(GroupHandle group, GroupHandle newRoot)
{
    const UnitGroup& giver = groups_[group];
    if (!giver.mission) {
        return;
    }
    for (const GroupHandle handle : giver.subgroups) {
        UnitGroup& taker = groups_[handle];
        if (taker.answersToParent() && !taker.mission && (!newRoot || handle == newRoot)) {
            taker.mission = giver.mission;
            taker.isOnItsOwn = true;
            taker.wasSentOut = false;
            taker.isExcused = giver.isExcused;
            if (!newRoot) {
                taker.mission->formation = taker.formation;
                taker.mission->plan = {};
            }
        }
    }
}

void Reorganisation::end(GroupHandle group)
{
    const GroupHandle parent = groups_[group].parent;
    const GroupHandle heir = parent ? parent : seniorSubgroup(group, true);
    if (!parent && heir && groups_[heir].followsParent()) {
        groups_[heir].orders = groups_[group].orders;
    } else {
        passOrdersToFollowers(group);
    }
    passMissionOn(group, parent ? GroupHandle{} : heir);
    groups_[group].name.clear();
    for (const GroupHandle subgroup : std::vector(groups_[group].subgroups)) {
        setParent(subgroup, subgroup == heir ? GroupHandle{} : heir);
        rename(subgroup, groups_[subgroup].name);
    }
    for (Event& event : state_.events) {
        if (event.group == group && !parent && heir) {
            event.group = heir;
        }
    }
    setParent(group, {});
    groups_.remove(group);
}

GroupHandle Reorganisation::seniorSubgroup(GroupHandle group, bool isStanding) const
{
    // A mission passes to one who serves it, and not to a garrison.
    const auto serves = [&](const UnitGroup& subgroup) {
        return groups_[group].mission && subgroup.answersToParent();
    };
    const auto comesBefore = [&](const UnitGroup& one, const UnitGroup& other) {
        return serves(one) != serves(other) ? serves(one)
                                            : state_.units.isSenior(one.leader.unit, other.leader.unit);
    };
    GroupHandle senior;
    for (const GroupHandle handle : groups_[group].subgroups) {
        const UnitGroup& subgroup = groups_[handle];
        if (subgroup.isStanding == isStanding && (!senior || comesBefore(subgroup, groups_[senior]))) {
            senior = handle;
        }
    }
    return senior;
}

void Reorganisation::setParent(GroupHandle group, GroupHandle parent)
{
    if (const GroupHandle former = std::exchange(groups_[group].parent, parent)) {
        std::erase(groups_[former].subgroups, group);
        touch(former);
    }
    if (parent) {
        groups_[parent].subgroups.push_back(group);
        groups_[group].isOnItsOwn = groups_[group].isOnItsOwn || isOfAnotherPlayerThanParent(groups_[group]);
    } else {
        groups_[group].isOnItsOwn = groups_[group].wasSentOut = groups_[group].isExcused = false;
    }
    touch(group);
}

void Reorganisation::nameGroup(UnitGroup& group)
{
    if (!group.isStanding) {
        rename(group.handle, group.isDetachment() ? "Detachment" : "Task group");
        return;
    }
    const TypeId type = state_.units.profile(group.members.front()).type;
    const bool allAlike = std::ranges::all_of(
        group.members, [&](UnitHandle unit) { return state_.units.profile(unit).type == type; });
    rename(group.handle,
           fmt::format("{} {}", ordinal(++state_.groupsNamed[static_cast<std::size_t>(group.team)]),
                       allAlike ? state_.rules[type].plural : "Company"));
}

void Reorganisation::rename(GroupHandle handle, std::string_view name)
{
    UnitGroup& group = groups_[handle];
    const auto isTaken = [&](std::string_view wanted) {
        return group.parent && std::ranges::any_of(groups_[group.parent].subgroups, [&](GroupHandle sister) {
                   return sister != handle && groups_[sister].name == wanted;
               });
    };
    std::string unique(name);
    for (int number = 2; isTaken(unique); ++number) {
        const std::string ending = fmt::format(" {}", number);
        unique = fmt::format("{}{}", firstLetters(name, maxNameBytes - ending.size()), ending);
    }
    group.name = std::move(unique);
}

} // namespace echelon
