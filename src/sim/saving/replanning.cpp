#include "../groups/groups.hpp"
#include "../terrain/terrain.hpp"
#include "saving.hpp"

namespace echelon {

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
