#include "../groups/groups.hpp"
#include "../terrain/terrain.hpp"
#include "saving.hpp"

namespace echelon {

namespace {

/// Before it, morale was a group's alone, and only a commander was marked as fighting.
constexpr int firstRevisionWithConditions = 5;

/// Nothing has been checked yet, so it trusts no handle.
void shareOutMorale(MatchState& state)
{
    Groups& groups = state.groups;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (const GroupHandle group = state.units.profiles[unit].group; groups.contains(group)) {
            const Morale& morale = groups[group].morale;
            state.units.conditions[unit] = {.fear = fearAt(morale.level), .hasFled = morale.isBroken};
        }
    }
    for (int depth = 0; depth < maxGroupDepth; ++depth) {
        for (UnitGroup& group : groups.all()) {
            if (group.followsParent() && groups.contains(group.parent)) {
                group.engagement.isOn = groups[group.parent].engagement.isOn;
            }
        }
    }
}

} // namespace

void standEveryoneStill(MatchState& state)
{
    Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        units.states[unit] = SoldierState::initial(state.rules.hasBuilding(units.profiles[unit].type));
        units.states[unit].on(state.avatarIn(units.handleAt(unit)) != nullptr ? Cue::IsPossessed
                                                                              : Cue::Stops);
        units.posts[unit] = units.positions[unit];
        units.assignments[unit].postFacing = units.bodies[unit].facing;
    }
    if (state.workingRevision < firstRevisionWithConditions) {
        shareOutMorale(state);
    }
    state.workingRevision = presentWorkingRevision;
}

void findEveryonesFooting(SimState& state)
{
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (!state.units.states[unit].isBuilding() && state.units.states[unit].isOnHisFeet()) {
            findFooting(state, unit);
        }
    }
}

void planOrdersAgain(SimState& state)
{
    for (const GroupHandle group : state.groups.inOrder()) {
        if (!state.groups[group].parent) {
            alignWithOrders(state, group);
        }
    }
}

} // namespace echelon
