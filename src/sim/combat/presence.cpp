#include "presence.hpp"

namespace echelon {

bool isLedInPerson(const SimState& state, UnitIndex unit)
{
    return std::ranges::any_of(state.avatars, [&](const Avatar& avatar) {
        const UnitGroup* led = state.groupLedBy(avatar);
        return led != nullptr && avatar.unit != state.units.handleAt(unit) &&
               isWithin(state.units.position(avatar.unit).flat() - state.units.positions.flat(unit),
                        Avatar::presence) &&
               state.groups.isAtOrBelow(state.units.profiles[unit].group, led->handle);
    });
}

} // namespace echelon
