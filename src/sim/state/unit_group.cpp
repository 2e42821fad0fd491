#include "echelon/sim/unit_group.hpp"

#include "echelon/sim/units.hpp"

namespace echelon {
namespace {

template <class Includes>
std::vector<GroupHandle> collect(const Groups& groups, GroupHandle top, Includes includes)
{
    std::vector<GroupHandle> found{top};
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const GroupHandle subgroup : groups[found[i]].subgroups) {
            if (includes(groups[subgroup])) {
                found.push_back(subgroup);
            }
        }
    }
    return found;
}

} // namespace

void Lead::traverse(Archive& archive)
{
    archive.field("unit", unit);
    archive.field("wasAppointed", wasAppointed);
}

void UnitGroup::traverse(Archive& archive)
{
    archive.field("handle", handle);
    archive.field("team", team);
    archive.field("controller", controller);
    archive.field("name", name);
    archive.field("isStanding", isStanding);
    archive.field("members", members);
    archive.field("leader", leader);
    archive.field("absentLeader", absentLeader);
    archive.field("parent", parent);
    archive.field("subgroups", subgroups);
    archive.field("isOnItsOwn", isOnItsOwn);
    archive.field("wasSentOut", wasSentOut);
    archive.field("isExcused", isExcused);
    archive.field("establishment", establishment, 0, maxCount);
    archive.field("stance", stance);
    archive.field("usesTactics", usesTactics);
    archive.field("morale", morale);
    archive.field("engagement", engagement);
    archive.workingField("halt", halt);
    archive.field("manoeuvre", manoeuvre);
    archive.field("formation", formation);
    archive.field("matchesSpeed", matchesSpeed);
    archive.field("facing", facing);
    archive.field("orders", orders);
    archive.field("mission", mission);
    archive.workingField("part", part);
    archive.workingField("state", state);
    archive.workingField("plot", plot);
    archive.workingField("march", march);
    archive.workingField("worksite", worksite);
    archive.workingField("planTicket", planTicket);
    archive.workingField("marchesApart", marchesApart);
    archive.workingField("sharedPace", sharedPace);
    archive.workingField("menReportedLeft", menReportedLeft);
    archive.workingField("unmetGoal", unmetGoal);
    archive.workingField("mindsGoalUntil", mindsGoalUntil);
}

void sumUpMorale(const Units& units, UnitGroup& group)
{
    std::int64_t fear = 0;
    std::int64_t fatigue = 0;
    std::int64_t fled = 0;
    for (const UnitHandle member : group.members) {
        const Condition& condition = units.conditions[units.indexOf(member)];
        fear += condition.fear.raw;
        fatigue += condition.fatigue.raw;
        fled += condition.hasFled ? 1 : 0;
    }
    const std::int64_t men = std::ssize(group.members);
    group.morale.level = Morale::full - (Fixed::fromRaw(fear / men) * Morale::full).round();
    group.morale.fatigue = Fixed::fromRaw(fatigue / men);
    group.morale.isBroken = fled * 2 > men;
}

bool canShieldLeader(const Units& units, const UnitGroup& group, UnitHandle member)
{
    constexpr Fixed aStep = 4.5_fx; ///< Metres.
    const UnitIndex unit = units.indexOf(member);
    return member != group.leader.unit && units.profiles[unit].health > 0 &&
           !units.conditions[unit].hasFled &&
           isWithin(units.positions.flat(unit) - units.position(group.leader.unit).flat(), aStep);
}

std::vector<GroupHandle> Groups::inOrder() const
{
    std::vector<GroupHandle> handles = table_.handles();
    std::ranges::sort(handles, {}, [&](GroupHandle group) { return idOf(group); });
    return handles;
}

GroupHandle Groups::add(Team team, bool isStanding)
{
    groups_.push_back({.handle = table_.add(), .team = team, .isStanding = isStanding});
    return groups_.back().handle;
}

void Groups::remove(GroupHandle group)
{
    fillFromBack(groups_, table_.remove(group));
}

UnitGroup& Groups::adopt(GroupHandle group, Serial id)
{
    table_.adopt(group, id);
    groups_.resize(std::max(groups_.size(), table_.size()));
    return groups_[table_.size() - 1];
}

int Groups::depthOf(GroupHandle group) const
{
    const GroupHandle parent = (*this)[group].parent;
    return parent ? depthOf(parent) + 1 : 0;
}

GroupHandle Groups::rootOf(GroupHandle group) const
{
    const GroupHandle parent = (*this)[group].parent;
    return parent ? rootOf(parent) : group;
}

bool Groups::isAtOrBelow(GroupHandle group, GroupHandle ancestor) const
{
    return group && (group == ancestor || isAtOrBelow((*this)[group].parent, ancestor));
}

GroupHandle Groups::commanderOf(GroupHandle group) const
{
    return (*this)[group].followsParent() ? commanderOf((*this)[group].parent) : group;
}

std::vector<GroupHandle> Groups::treeOf(GroupHandle group) const
{
    return collect(*this, group, [](const UnitGroup&) { return true; });
}

std::vector<GroupHandle> Groups::followingOf(GroupHandle group) const
{
    return collect(*this, group, [](const UnitGroup& subgroup) { return subgroup.followsParent(); });
}

std::vector<GroupHandle> Groups::commandOf(GroupHandle group) const
{
    return collect(*this, group, [](const UnitGroup& subgroup) { return subgroup.answersToParent(); });
}

std::size_t Groups::strengthOf(GroupHandle group) const
{
    std::size_t total = (*this)[group].members.size();
    for (const GroupHandle subgroup : (*this)[group].subgroups) {
        total += strengthOf(subgroup);
    }
    return total;
}

GroupHandle Groups::holderOf(GroupHandle group) const
{
    return !group || (*this)[group].mission ? group : holderOf((*this)[group].parent);
}

bool Groups::hasAnyToRecall(GroupHandle group) const
{
    return std::ranges::any_of(treeOf(group), [&](GroupHandle below) {
        return (*this)[below].parent && !(*this)[below].answersToParent();
    });
}

bool Groups::playsPart(GroupHandle group) const
{
    GroupHandle above = group;
    while (above && !(*this)[above].mission && !(*this)[above].isExcused) {
        above = (*this)[above].parent;
    }
    return (*this)[group].part && !(*this)[group].isExcused && above && (*this)[above].mission;
}

void Groups::forgetMission(GroupHandle holder)
{
    UnitGroup& group = (*this)[holder];
    if (!group.mission) {
        return;
    }
    for (const GroupHandle below : commandOf(holder)) {
        (*this)[below].part.reset();
    }
    group.formation = group.mission->formation;
    group.mission.reset();
}

std::vector<UnitHandle> Groups::membersOf(std::span<const GroupHandle> groups) const
{
    std::vector<UnitHandle> members;
    for (const GroupHandle group : groups) {
        members.insert(members.end(), (*this)[group].members.begin(), (*this)[group].members.end());
    }
    return members;
}

void Groups::traverse(Archive& archive)
{
    archive.field("table", table_);
    archive.field("list", groups_);
    if (archive.isLoading() && !std::ranges::equal(groups_, table_.handles(), {}, &UnitGroup::handle)) {
        archive.fail("the groups and their handles disagree");
    }
}

int Groups::standingLevelsOf(GroupHandle top) const
{
    int below = 0;
    for (const GroupHandle subgroup : (*this)[top].subgroups) {
        below = std::max(below, (*this)[subgroup].isStanding ? standingLevelsOf(subgroup) : 0);
    }
    return below + 1;
}

} // namespace echelon
