#include "charges.hpp"

#include "../groups/groups.hpp"
#include "engagement_rules.hpp"
#include "reach.hpp"

namespace echelon {
namespace {

// Metres.
constexpr Fixed shortestRun = 2_fx;
constexpr Fixed fullRun = 8_fx;
/// So that the last, shorter steps do not take the force out of it.
constexpr Fixed longestRunCounted = 12_fx;

} // namespace

void keepCountOfRun(SimState& state, UnitIndex unit)
{
    constexpr Fixed slowestRun = 1.08_fx; ///< Times his marching speed.
    constexpr Fixed lostInAGlance = 3_fx; ///< Metres.
    const Vec2 drift = state.units.bodies[unit].drift;
    Fixed& run = state.units.stands[unit].run;
    run = isWithin(drift, state.typeOf(unit).speed / ticksPerSecond * slowestRun)
              ? std::max(0_fx, run - lostInAGlance)
              : std::min(longestRunCounted, run + length(drift) * ticksBetweenGlances);
}

Fixed spendRun(SimState& state, UnitIndex unit, UnitIndex victim)
{
    constexpr Fixed footSpeed = 4_fx;     ///< Metres a second.
    constexpr Fixed wedgeDrive = 2.2_fx;  ///< The ranks behind drive those ahead in,
    constexpr Fixed wedgeGlance = 0.5_fx; ///< and a charge against it meets only slanting sides.
    const Fixed run = std::exchange(state.units.stands[unit].run, 0_fx);
    if (run <= shortestRun || state.units.states[victim].isBuilding()) {
        return 0_fx;
    }
    const bool glances = isInWedge(state, victim) && state.units.stands[victim].run > 0_fx;
    return std::min(1_fx, (run - shortestRun) / (fullRun - shortestRun)) * state.typeOf(unit).speed /
           footSpeed * state.tunables.chargeDamage * (isInWedge(state, unit) ? wedgeDrive : 1_fx) *
           (glances ? wedgeGlance : 1_fx);
}

void throwBack(SimState& state, UnitIndex victim, Vec2 from, Fixed impact)
{
    constexpr int reelingTicks = 8;
    constexpr int ticksOffGuard = ticksPerSecond;
    constexpr Fixed furthest = 3_fx;      ///< Metres, at one for each blow that the charge adds.
    constexpr Fixed footSoldier = 0.4_fx; ///< His radius. A larger body is thrown less far.
    Units& units = state.units;
    if (!units.states[victim].isOnHisFeet() || units.conditions[victim].hasFled) {
        return;
    }
    const Fixed lightness = std::min(1_fx, footSoldier / state.typeOf(victim).radius);
    const Fixed distance = std::min(furthest, impact) * lightness * lightness;
    const Vec2 position = units.positions.flat(victim);
    const Vec2 thrown = withLength(position - from, distance);
    Stand& stand = units.stands[victim];
    stand.facing = units.bodies[victim].facing;
    stand.place = position + thrown;
    stand.pace = distance / reelingTicks;
    stand.reelsUntil = state.tick + reelingTicks;
    units.fighters[victim].readyAt = std::max(units.fighters[victim].readyAt, state.tick + ticksOffGuard);
    interrupt(units, victim, Cue::Reels);

    if (!stand.isRanked || stand.row != 0) {
        return;
    }
    // The first man of a file takes the rest back with him. More than a lone rider could do breaks the ranks,
    // unless they are of spears that stand.
    constexpr Fixed breaksRanks = 2.5_fx;
    constexpr int ticksToRestoreOrder = 20 * ticksPerSecond;
    Engagement& engagement = state.groups[units.profiles[victim].group].engagement;
    if (auto& line = engagement.line) {
        if (impact >= breaksRanks && !(engagement.standsGround && state.typeOf(victim).weapon.isPolearm())) {
            engagement.ticksInDisorder = ticksToRestoreOrder;
        }
        const LineFrame frame(*line);
        const int file = (frame.seen(position).across / line->spacing).round();
        if (file >= 0 && file < line->fileCount()) {
            line->files[file].lead += std::min(0_fx, dot(thrown, frame.forward()));
        }
    }
}

} // namespace echelon
