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

std::optional<UnitIndex> shieldOf(const SimState& state, UnitIndex unit, Vec2 blowFrom)
{
    const Avatar* avatar = state.avatarIn(state.units.handleAt(unit));
    const UnitGroup* led = avatar != nullptr ? state.groupLedBy(*avatar) : nullptr;
    if (led == nullptr) {
        return std::nullopt;
    }
    std::vector<UnitHandle> guards = led->members;
    std::erase_if(guards, [&](UnitHandle man) { return !isOfBodyguard(state.units, *led, man); });
    return guards.empty() ? std::nullopt
                          : std::optional(state.units.indexOf(state.units.nearestTo(blowFrom, guards)));
}

} // namespace echelon
