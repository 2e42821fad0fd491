#include "echelon/control/whereabouts.hpp"

namespace echelon {
namespace {

const March* marchOf(const PlayerView& known, UnitIndex unit)
{
    const GroupHandle commander = known.units.assignments[unit].commander;
    const bool isOnOne = known.units.states[unit].isEnRoute() && known.groups.contains(commander) &&
                         known.groups[commander].march;
    return isOnOne ? &*known.groups[commander].march : nullptr;
}

} // namespace

std::optional<Vec3> slotOf(const PlayerView& known, UnitIndex unit)
{
    const Units& units = known.units;
    if (!units.profiles[unit].group || known.isVeiled(units.profiles[unit].team)) {
        return std::nullopt;
    }
    if (const Stand& stand = units.stands[unit]; stand.isRanked) {
        return atHeight(stand.place, stand.footing);
    }
    const March* march = marchOf(known, unit);
    if (march == nullptr || units.assignments[unit].hasLeftTrail) {
        return units.posts[unit];
    }
    const Vec2 slot = march->leaderSlot + units.assignments[unit].slot.offset();
    const Trail& trail = march->trails.front();
    const Fixed along = march->alongOf(slot);
    return atHeight(trail.lanePoint(along, slot.x), trail.stationAt(along).position.y);
}

std::vector<Vec3> routeOf(const PlayerView& known, UnitIndex unit)
{
    if (const std::vector<Vec3>& detour = known.units.detours[unit];
        known.units.states[unit].is(Activity::Detouring)) {
        return {detour.rbegin(), detour.rend()};
    }
    const March* march = marchOf(known, unit);
    return march != nullptr ? march->route : std::vector<Vec3>();
}

} // namespace echelon
