#include "echelon/sim/sim_state.hpp"

#include <set>

namespace echelon {
namespace {

/// The rule that is broken, or nothing.
using Fault = std::string_view;

Fault checkMembers(const SimState& state, const UnitGroup& group)
{
    const Units& units = state.units;
    for (const UnitHandle member : group.members) {
        if (!units.contains(member) || units.isBuilding(member)) {
            return "a member is dead or a building";
        }
        if (units.profile(member).group != group.handle || units.profile(member).team != group.team) {
            return "a member belongs to another group or team";
        }
    }
    if (std::set(group.members.begin(), group.members.end()).size() != group.members.size()) {
        return "a member is listed twice";
    }
    if (std::ranges::count(group.members, group.leader.unit) != 1) {
        return "the leader is not a member";
    }
    if (!group.leader.wasAppointed && group.leader.unit != units.mostSenior(group.members)) {
        return "the leader is neither the most senior nor appointed";
    }
    return {};
}

Fault checkLinks(const Groups& groups, const UnitGroup& group)
{
    for (const GroupHandle subgroup : group.subgroups) {
        if (!groups.contains(subgroup) || groups[subgroup].parent != group.handle) {
            return "a subgroup has another parent";
        }
    }
    if (!group.isStanding && !group.subgroups.empty()) {
        return "a task group has subgroups";
    }
    int standingLevels = group.isStanding ? 1 : 0;
    for (const UnitGroup* below = &group; below->parent; below = &groups[below->parent]) {
        if (!groups.contains(below->parent) ||
            std::ranges::count(groups[below->parent].subgroups, below->handle) != 1) {
            return "its parent does not list it";
        }
        if (groups[below->parent].team != group.team) {
            return "its parent is of another team";
        }
        if (below->followsParent() && groups[below->parent].controller != below->controller) {
            return "it follows a group of another player";
        }
        if (++standingLevels > maxGroupDepth) {
            return "it is too deep, or in a cycle";
        }
    }
    return {};
}

Fault checkOrders(const Groups& groups, const UnitGroup& group)
{
    const UnitGroup& commander = groups[groups.commanderOf(group.handle)];
    if (group.marchesApart != commander.marchesApart ||
        (group.marchesApart && (commander.orders.empty() || !commander.orders.front().hasGoal()))) {
        return "it marches apart from a tree that does not, or the reverse";
    }
    if (group.march && group.state.is(Phase::Following) !=
                           (!group.orders.empty() && group.orders.front().kind == OrderKind::Lead)) {
        return "its march is not of the kind that its order needs";
    }
    if (group.followsParent() && (!group.isStanding || group.hasOrders())) {
        return "it follows its parent, yet is a detachment or has orders";
    }
    if (!group.parent && (group.isOnItsOwn || (!group.isStanding && !group.hasOrders()))) {
        return "it has no parent, yet is marked as away, or is a task group without orders";
    }
    if (group.orders.empty() && !group.marchesApart &&
        (group.march || group.worksite || group.planTicket != 0)) {
        return "it marches without an order";
    }
    const auto given = std::ranges::count_if(group.orders, &Order::takesPlaceInQueue);
    return given > maxQueuedOrders ? "it has too many orders" : Fault{};
}

Fault checkUnit(const SimState& state, UnitIndex unit)
{
    const Units& units = state.units;
    const GroupHandle group = units.profiles[unit].group;
    const GroupHandle commander = units.assignments[unit].commander;
    if (group && !state.groups.contains(group)) {
        return "his group has ended";
    }
    if (units.stands[unit].isRanked && !(group && state.groups[group].engagement.line)) {
        return "he is in the ranks of no battle line";
    }
    if (commander &&
        (!group ||
         commander != (state.groups[group].marchesApart ? group : state.groups.commanderOf(group)))) {
        return "he marches with a group that does not command him";
    }
    if (units.states[unit].isEnRoute() &&
        (!commander || (!state.groups[commander].march && !state.groups[commander].worksite &&
                        state.groups[commander].planTicket == 0))) {
        return "he is on the move without a march";
    }
    const UnitType& type = state.typeOf(unit);
    const SoldierState soldier = units.states[unit];
    if (soldier.is(Activity::Possessed) != (state.avatarIn(units.handleAt(unit)) != nullptr)) {
        return "he is possessed and not the avatar, or the reverse";
    }
    if (!type.isBuilding() && soldier.isOnHisFeet() &&
        state.layerOf(unit).placeAt(blockAt(units.positions[unit])) == nullptr) {
        return "he is not on a place to stand";
    }
    return {};
}

} // namespace

Result<> validate(const SimState& state)
{
    if (auto sound = checkSoundness(state); !sound) {
        return sound;
    }
    std::size_t members = 0;
    for (const UnitGroup& group : state.groups.all()) {
        for (const Fault fault : {checkMembers(state, group), checkLinks(state.groups, group)}) {
            if (!fault.empty()) {
                return failure("group {}: {}", state.groups.idOf(group.handle), fault);
            }
        }
        members += group.members.size();
    }
    // Only now is it safe to walk up the tree.
    for (const UnitGroup& group : state.groups.all()) {
        if (const Fault fault = checkOrders(state.groups, group); !fault.empty()) {
            return failure("group {}: {}", state.groups.idOf(group.handle), fault);
        }
    }
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (const Fault fault = checkUnit(state, unit); !fault.empty()) {
            return failure("unit {}: {}", state.units.idOf(state.units.handleAt(unit)), fault);
        }
        members -= state.units.profiles[unit].group ? 1 : 0;
    }
    if (state.navigation.obstacles() != state.obstacles()) {
        return failure("the navigation has fallen behind the buildings");
    }
    return members == 0 ? Result<>() : failure("a unit names a group that does not list him");
}

} // namespace echelon
