#include "commands.hpp"

namespace echelon {

Result<> checkTeam(Team team)
{
    return static_cast<int>(team) < teamCount ? Result<>() : failure("teams go from 0 to {}", teamCount - 1);
}

Result<> checkGroup(const SimState& state, GroupHandle group)
{
    return state.groups.contains(group) ? Result<>() : failure("that group has ended");
}

Result<> checkDestination(const Destination& destination)
{
    const Fixed limit = Fixed::fromInt(maxCoordinate);
    for (const Fixed coordinate :
         {destination.point.x, destination.point.z, destination.height.value_or(0_fx)}) {
        if (coordinate < -limit || coordinate > limit) {
            return failure("coordinates go from -{0} to {0}", maxCoordinate);
        }
    }
    return {};
}

Result<std::vector<UnitHandle>> checkUnits(const SimState& state, std::vector<UnitHandle> units)
{
    if (units.empty()) {
        return failure("no units were named");
    }
    // A command takes time to arrive, and a death meanwhile is no reason for the rest to disobey.
    std::erase_if(units, [&](UnitHandle unit) { return !state.units.contains(unit); });
    if (units.empty()) {
        return failure("those units are dead");
    }
    std::ranges::sort(units, {}, [&](UnitHandle unit) { return state.units.idOf(unit); });
    units.erase(std::unique(units.begin(), units.end()), units.end());
    return units;
}

Result<std::vector<UnitHandle>> checkSoldiers(const SimState& state, const std::vector<UnitHandle>& units)
{
    auto living = checkUnits(state, units);
    if (!living) {
        return living;
    }
    for (const UnitHandle unit : *living) {
        if (state.units.isBuilding(unit)) {
            return failure("{} {} is a building, and cannot be in a group", state.typeOf(unit).name,
                           state.units.idOf(unit));
        }
        if (state.units.profile(unit).team != state.units.profile(living->front()).team) {
            return failure("units {} and {} are of different teams", state.units.idOf(living->front()),
                           state.units.idOf(unit));
        }
    }
    return living;
}

} // namespace echelon
