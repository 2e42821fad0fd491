#include "toil.hpp"

namespace echelon {

Fixed paceOverGround(const SimState& state, Vec3 from, Vec3 to)
{
    const Fixed inWater = isWading(state, from) || isWading(state, to) ? state.tunables.fordPace : 1_fx;
    if (to.y <= from.y) {
        return inWater;
    }
    const Fixed way = std::max(1_fx, length(to.flat() - from.flat()));
    // A gentle rise is taken in their stride.
    constexpr int metresForAFreeBlock = 8;
    const Fixed climb = std::max(0_fx, to.y - from.y - way / metresForAFreeBlock);
    return std::min(inWater, way / (way + climb * state.tunables.climbDrag));
}

Fixed paceOverGround(const SimState& state, const Trail& trail, Fixed along, Fixed reach)
{
    constexpr Fixed shortestReach = 2_fx; ///< Metres. With less, every block would be a jolt.
    reach = std::max(shortestReach, reach);
    return paceOverGround(state, trail.stationAt(along - reach).position,
                          trail.stationAt(along + reach).position);
}

void tireByClimbing(SimState& state, UnitIndex unit)
{
    constexpr Fixed fatigueOfABlock = 0.05_fx;
    if (isOnTheMove(state.units, unit)) {
        state.units.conditions[unit].tire(fatigueOfABlock * state.tunables.tiring);
    }
}

} // namespace echelon
