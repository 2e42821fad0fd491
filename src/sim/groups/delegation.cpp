#include "delegation.hpp"

#include "orders.hpp"

namespace echelon {
namespace {

void dropMission(SimState& state, Reorganisation& reorganisation, GroupHandle holder)
{
    gatherParts(state, reorganisation, holder);
    for (const GroupHandle handle : state.groups.treeOf(holder)) {
        if (UnitGroup& group = state.groups[handle];
            handle != holder && state.groups.holderOf(group.parent) == holder) {
            group.isExcused = false;
        }
    }
    state.groups.forgetMission(holder);
    UnitGroup& group = state.groups[holder];
    std::erase_if(group.orders, [](const Order& order) { return order.takesPlaceInQueue(); });
    reorganisation.touch(holder);
}

} // namespace

void takeUpMission(UnitGroup& group)
{
    group.mission =
        Mission{group.orders.front(), {group.orders.begin() + 1, group.orders.end()}, group.formation};
    group.orders.clear();
    group.manoeuvre.reset();
}

std::vector<GroupHandle> partsUnder(const Groups& groups, GroupHandle top)
{
    std::vector<GroupHandle> parts = groups.commandOf(top);
    std::erase_if(parts, [&](GroupHandle handle) {
        return handle == top || !groups[handle].isDirected() || groups[handle].morale.isBroken;
    });
    return parts;
}

void gatherParts(SimState& state, Reorganisation& reorganisation, GroupHandle top)
{
    for (const GroupHandle part : partsUnder(state.groups, top)) {
        reorganisation.rejoin(part);
    }
}

void gatherStrays(SimState& state, Reorganisation& reorganisation, GroupHandle top)
{
    const Groups& groups = state.groups;
    const auto isSteady = [&](GroupHandle handle) { return !groups[handle].morale.isBroken; };
    std::vector<GroupHandle> strays = groups.commandOf(top);
    // One that is in flight has to pass the order on to those under it who are not.
    std::erase_if(strays, [&](GroupHandle handle) {
        return handle == top || !groups[handle].wasSentOut ||
               std::ranges::none_of(groups.commandOf(handle), isSteady);
    });
    for (const GroupHandle stray : strays) {
        reorganisation.rejoin(stray);
    }
}

void takeOverFromPlan(SimState& state, Reorganisation& reorganisation, GroupHandle handle, bool queue)
{
    if (state.groups[handle].mission) {
        if (!queue) {
            dropMission(state, reorganisation, handle);
        }
        return;
    }
    UnitGroup& group = state.groups[handle];
    const bool serves = group.part || group.followsParent() ||
                        (group.isDetachment() && state.groups[group.parent].part && group.orders.empty());
    if (serves && state.groups.holderOf(handle)) {
        if (group.isDirected() || group.followsParent()) {
            group.orders.clear();
            group.isOnItsOwn = true;
        }
        group.isExcused = true;
        gatherParts(state, reorganisation, handle);
    }
}

void completeMission(SimState& state, Reorganisation& reorganisation, GroupHandle holder)
{
    const std::vector<Order> later = state.groups[holder].mission->later;
    dropMission(state, reorganisation, holder);
    for (const Order& order : later) {
        giveOrder(state, holder, order, true);
    }
}

} // namespace echelon
