#include "../groups/groups.hpp"
#include "../terrain/terrain.hpp"
#include "saving.hpp"

namespace echelon {

void standEveryoneStill(MatchState& state)
{
    Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        units.activities[unit] =
            state.rules.hasBuilding(units.profiles[unit].type) ? Activity::Building : Activity::Settling;
        units.posts[unit] = units.positions[unit];
        units.assignments[unit].postFacing = units.bodies[unit].facing;
        units.bodies[unit].gait =
            state.avatarIn(units.handleAt(unit)) != nullptr ? Gait::Possessed : Gait::Walking;
    }
    state.workingRevision = presentWorkingRevision;
}

void findEveryonesFooting(SimState& state)
{
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (state.units.activities[unit] != Activity::Building &&
            state.units.bodies[unit].gait == Gait::Walking) {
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
