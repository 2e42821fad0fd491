#include "bodyguard.hpp"

#include "../movement/movement.hpp"
#include "reach.hpp"

namespace echelon {
namespace {

constexpr Fixed withinCall = 14_fx; ///< Metres.

bool canGuard(const SimState& state, const UnitGroup& company, UnitHandle man)
{
    const Units& units = state.units;
    return units.contains(man) && units.profile(man).group == company.handle && man != company.leader.unit &&
           state.typeOf(man).weapon.damage > 0 && state.typeOf(man).arm() != Arm::Train &&
           units.states[units.indexOf(man)].isOnHisFeet() &&
           isWithin(units.position(man).flat() - units.position(company.leader.unit).flat(), withinCall);
}

} // namespace

void musterBodyguards(SimState& state)
{
    constexpr std::size_t menForEachGuard = 8;
    constexpr std::size_t mostGuards = 4;
    for (Avatar& avatar : state.avatars) {
        const UnitGroup* company = state.groupLedBy(avatar);
        if (company == nullptr || company->morale.isBroken ||
            !(state.terms.isWar || company->engagement.isOn)) {
            avatar.bodyguard.clear();
            continue;
        }
        std::erase_if(avatar.bodyguard, [&](UnitHandle man) { return !canGuard(state, *company, man); });
        if (avatar.bodyguard.size() >= std::min(mostGuards, company->members.size() / menForEachGuard)) {
            continue;
        }
        std::vector<UnitHandle> able = company->members;
        std::erase_if(able, [&](UnitHandle man) {
            return !canGuard(state, *company, man) || std::ranges::count(avatar.bodyguard, man) != 0;
        });
        if (!able.empty()) {
            avatar.bodyguard.push_back(state.units.nearestTo(state.units.position(avatar.unit).flat(), able));
        }
    }
}

std::optional<UnitIndex> findWardOf(const SimState& state, UnitIndex unit)
{
    constexpr Fixed strayed = 3.5_fx; ///< Metres.
    const Units& units = state.units;
    for (const Avatar& avatar : state.avatars) {
        const UnitGroup* company = std::ranges::count(avatar.bodyguard, units.handleAt(unit)) != 0
                                       ? state.groupLedBy(avatar)
                                       : nullptr;
        if (company == nullptr) {
            continue;
        }
        const UnitIndex ward = units.indexOf(avatar.unit);
        const bool isCalledAway = !company->orders.empty() && company->orders.front().isCalled;
        const bool allFollow = !avatar.holdsGroup && !isCalledAway && !company->engagement.line;
        const bool hasLeftHisPlace = units.states[unit].fights() && !units.stands[unit].isRanked;
        const bool isNeeded =
            hasLeftHisPlace || !isWithin(units.positions.flat(ward) - units.positions.flat(unit), strayed);
        return !allFollow && isNeeded && hasWayTo(state, unit, ward) ? std::optional(ward) : std::nullopt;
    }
    return std::nullopt;
}

Targeting attend(const SimState& state, UnitIndex unit, UnitIndex ward, const Targeting& atHand)
{
    // Metres from him.
    constexpr Fixed atHisShoulder = 1.8_fx;
    constexpr Fixed nearEnough = 2.6_fx;
    constexpr Fixed nearEnoughToFight = 4_fx;
    const Units& units = state.units;
    const Vec2 position = units.positions.flat(unit);
    const Vec2 fromHim = position - units.positions.flat(ward);
    if (atHand.foe && atHand.cue == Cue::Strikes && isWithin(fromHim, nearEnoughToFight)) {
        return atHand;
    }
    if (isWithin(fromHim, nearEnough)) {
        return {.cue = Cue::Closes, .place = position + directionOf(units.bodies[ward].facing)};
    }
    const Fixed effort =
        std::max(state.tunables.sprint, runningPace(state.tunables, units.conditions[unit].fatigue));
    return {.cue = Cue::Closes,
            .place = units.positions.flat(ward) + withLength(fromHim, atHisShoulder),
            .pace = state.typeOf(unit).speed / ticksPerSecond * effort};
}

std::optional<UnitIndex> shieldOf(const SimState& state, UnitIndex unit, Vec2 blowFrom)
{
    const Avatar* avatar = state.avatarIn(state.units.handleAt(unit));
    const UnitGroup* led = avatar != nullptr ? state.groupLedBy(*avatar) : nullptr;
    if (led == nullptr) {
        return std::nullopt;
    }
    std::vector<UnitHandle> guards = led->members;
    std::erase_if(guards, [&](UnitHandle man) { return !canShieldLeader(state.units, *led, man); });
    return guards.empty() ? std::nullopt
                          : std::optional(state.units.indexOf(state.units.nearestTo(blowFrom, guards)));
}

} // namespace echelon
