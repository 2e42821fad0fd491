#include "blows.hpp"

#include "../movement/movement.hpp"
#include "bodyguard.hpp"
#include "charges.hpp"
#include "marks.hpp"
#include "presence.hpp"
#include "reach.hpp"
#include "shocks.hpp"

#include "echelon/base/random.hpp"

namespace echelon {
namespace {

enum class Quarter { Front, Flank, Rear };

constexpr Angle wedgeFrontArc = Angle::fromDegrees(100);
constexpr Angle flankArc = Angle::fromDegrees(130);

bool facesAllRound(const SimState& state, UnitIndex unit)
{
    const UnitGroup* group = lineOf(state, unit);
    return group != nullptr && group->facesAllRound();
}

/// A man turns in a moment, but a formation does not: in one it is his file's front that counts.
Quarter quarterOf(const SimState& state, UnitIndex victim, Vec2 from)
{
    const Stand& stand = state.units.stands[victim];
    const Angle front = stand.isRanked ? stand.front : state.units.bodies[victim].facing;
    const Angle bearing = headingOf(from - state.units.positions.flat(victim));

    if (state.typeOf(victim).isBuilding() || isFallingBack(state, victim) ||
        isWithin(bearing, front, isInWedge(state, victim) ? wedgeFrontArc : frontArc)) {
        return Quarter::Front;
    }
    return isWithin(bearing, front, flankArc) ? Quarter::Flank : Quarter::Rear;
}

bool pointsWeaponAt(const SimState& state, UnitIndex unit, Vec2 point)
{
    return facesAllRound(state, unit) || quarterOf(state, unit, point) == Quarter::Front;
}

Fixed leadershipOf(const SimState& state, const UnitGroup& group)
{
    return 1_fx + state.tunables.leadership * state.units.profile(group.leader.unit).rank;
}

/// From 0 to 1, and the same wherever this tick of this match is played.
Fixed chance(const SimState& state, UnitHandle whose, std::uint64_t throwNumber)
{
    const std::uint64_t seed = scramble(state.randomSeed + (std::uint64_t{state.tick} << 2 | throwNumber));
    return Fixed::fromRaw(scramble(seed + state.units.idOf(whose)) % Fixed::one);
}

/// The share of a blow that gets past a man's comrades.
Fixed unwardedShare(const SimState& state, UnitIndex victim, const Blow& blow, Quarter quarter)
{
    constexpr std::size_t fewestToGuard = 6;
    const SimTunables& tunables = state.tunables;
    const GroupHandle handle = state.units.profiles[victim].group;
    if (!handle) {
        return 1_fx;
    }
    const UnitGroup& group = state.groups[handle];
    const Stand& stand = state.units.stands[victim];
    const bool isGuarded =
        group.leader.unit == state.units.handleAt(victim) && group.members.size() >= fewestToGuard;
    const Fixed share = isGuarded ? 1_fx - tunables.leaderGuard : 1_fx;
    // The first ranks see a file come round their end, and cover each other against it.
    constexpr int firstRanks = 2;
    const bool isCovered =
        quarter == Quarter::Front || (quarter == Quarter::Flank && !blow.isOfABody &&
                                      stand.row < firstRanks && !facesAllRound(state, victim));
    if (blow.isMissile || !stand.isRanked || !isCovered || !group.engagement.isInOrder()) {
        return share;
    }
    return share * (1_fx - tunables.ranksWard) * (stand.isBraced ? 1_fx - tunables.braceWard : 1_fx) /
           leadershipOf(state, group);
}

void credit(SimState& state, UnitIndex killer)
{
    Profile& profile = state.units.profiles[killer];
    int& kills = state.units.fighters[killer].kills;
    if (state.typeOf(killer).isBuilding() || profile.rank == highestRank || ++kills < 2 + profile.rank) {
        return;
    }
    kills = 0;
    ++profile.rank;
    if (profile.group) {
        // Promotion never unseats a living leader.
        Lead& leader = state.groups[profile.group].leader;
        leader.wasAppointed =
            leader.wasAppointed || state.units.isSenior(state.units.handleAt(killer), leader.unit);
    }
}

Fixed footingOf(const SimState& state, UnitIndex unit)
{
    const Stand& stand = state.units.stands[unit];
    return stand.isRanked ? stand.footing : state.units.positions.y[unit];
}

/// What his tiredness and fear, his place and the ground make of a blow hand to hand.
Fixed forceOf(SimState& state, UnitIndex unit, UnitIndex foe)
{
    constexpr Fixed lostInTerror = 0.25_fx;
    constexpr Fixed pastAShoulder = 0.5_fx;
    constexpr Fixed withoutAWeapon = 0.6_fx; ///< For a shooter.
    constexpr Fixed inWater = 0.75_fx;
    constexpr Fixed fullHeight = 0.66_fx;  ///< Metres. More gives nothing further.
    constexpr Fixed worthTelling = 0.6_fx; ///< Of that.
    const Condition& condition = state.units.conditions[unit];
    const Weapon& weapon = state.typeOf(unit).weapon;
    Fixed force = state.edgeOf(state.units.profiles[unit].team, &Upgrade::blows) *
                  (1_fx - state.tunables.weariness * condition.fatigue) *
                  (1_fx - lostInTerror * condition.fear);
    if (state.units.states[foe].isBuilding()) {
        return force;
    }
    const Fixed above =
        std::clamp((footingOf(state, unit) - footingOf(state, foe)) / fullHeight, -1_fx, 1_fx);
    if (abs(above) >= worthTelling) {
        noteInfluence(state, unit, above > 0_fx ? Influence::HighGround : Influence::LowGround);
    }
    force = force * (1_fx + above * state.tunables.heightDamage) * (weapon.shoots() ? withoutAWeapon : 1_fx) *
            (isWading(state, state.units.positions[unit]) ? inWater : 1_fx);
    if (const UnitGroup* group = lineOf(state, unit)) {
        force = force * leadershipOf(state, *group) *
                (gapBetween(state, unit, foe) > weapon.range ? pastAShoulder : 1_fx);
    }
    // Spears stop a horse only where they point.
    const Fixed edge = weapon.against(state.units.profiles[foe].type);
    return edge > 1_fx && !pointsWeaponAt(state, unit, state.units.positions.flat(foe)) ? force / edge
                                                                                        : force;
}

bool isOnGuard(const SimState& state, UnitIndex victim, Vec2 from)
{
    const SoldierState soldier = state.units.states[victim];
    if (isFallingBack(state, victim)) {
        return !state.typeOf(victim).weapon.shoots();
    }
    return (soldier.is(Activity::Striking) || soldier.is(Activity::Closing) ||
            soldier.is(Activity::Ranked)) &&
           !state.typeOf(victim).weapon.shoots() &&
           isWithin(headingOf(from - state.units.positions.flat(victim)), state.units.bodies[victim].facing,
                    frontArc);
}

Blow blowOf(const SimState& state, UnitIndex unit)
{
    return {state.units.handleAt(unit), state.units.profiles[unit].type, state.units.positions.flat(unit),
            strengthOf(state, unit)};
}

bool isParriedByPlayer(const SimState& state, UnitIndex victim, Vec2 from)
{
    const Avatar* avatar = state.avatarIn(state.units.handleAt(victim));
    return avatar != nullptr && avatar->stride.parries &&
           isWithin(headingOf(from - state.units.positions.flat(victim)), avatar->stride.heading, frontArc);
}

void strike(SimState& state, UnitIndex unit, UnitIndex foe, Fixed aim)
{
    constexpr Fixed fatigueOfABlow = 0.012_fx;
    Blow blow = blowOf(state, unit);
    blow.force = forceOf(state, unit, foe) * aim;
    blow.impact = spendRun(state, unit, foe);
    const UnitGroup* own = lineOf(state, unit);
    blow.isOfABody = own != nullptr && own->engagement.line &&
                     state.units.stands[unit].front == own->engagement.line->facing;
    state.units.conditions[unit].tire(fatigueOfABlow * state.tunables.tiring);
    if (blow.impact > 0_fx && state.units.stands[foe].isRanked && state.units.stands[foe].isBraced &&
        state.typeOf(foe).weapon.isPolearm() && pointsWeaponAt(state, foe, blow.from)) {
        constexpr Fixed turnedBack = 0.5_fx;
        Blow point = blowOf(state, foe);
        point.force = std::exchange(blow.impact, 0_fx) * turnedBack;
        wound(state, unit, point);
    }
    // A player on foot has aimed his blow, and is not told by dice that it missed.
    const bool isParriedByChance = !state.units.states[unit].is(Activity::Possessed) &&
                                   isOnGuard(state, foe, blow.from) &&
                                   chance(state, blow.striker, 0) < state.tunables.parry;
    if (blow.impact == 0_fx && (isParriedByChance || isParriedByPlayer(state, foe, blow.from))) {
        noteAttack(state, foe, blow.striker);
        return;
    }
    wound(state, foe, blow);
    if (blow.impact > 0_fx) {
        shakeByCharge(state, foe, blow.impact);
        throwBack(state, foe, blow.from, blow.impact);
    }
}

} // namespace

void noteAttack(SimState& state, UnitIndex victim, UnitHandle attacker)
{
    state.units.fighters[victim].attacker = attacker;
    state.units.fighters[victim].attackedAt = state.tick;
    if (const GroupHandle group = state.units.profiles[victim].group) {
        state.groups[group].engagement.threat = attacker;
        state.groups[group].engagement.threatenedAt = state.tick;
    }
}

int strengthOf(const SimState& state, UnitIndex unit)
{
    return scaled(state.typeOf(unit).weapon.damage,
                  1_fx + state.tunables.rankBonus * state.units.profiles[unit].rank);
}

void wound(SimState& state, UnitIndex aimedAt, const Blow& blow)
{
    constexpr Fixed takenByBodyguard = 0.75_fx;
    const auto shield = shieldOf(state, aimedAt, blow.from);
    const UnitIndex victim =
        shield && chance(state, state.units.handleAt(aimedAt), 2) < takenByBodyguard ? *shield : aimedAt;
    Profile& profile = state.units.profiles[victim];
    if (profile.health <= 0) {
        return;
    }
    const SimTunables& tunables = state.tunables;
    const Weapon& weapon = state.rules[blow.strikerType].weapon;
    const Quarter quarter = quarterOf(state, victim, blow.from);
    const bool isOutflanked = quarter != Quarter::Front && !facesAllRound(state, victim);
    const Fixed forQuarter =
        isOutflanked
            ? (quarter == Quarter::Flank ? tunables.flankDamage : tunables.rearDamage) * weapon.flanking
            : 1_fx;
    const Fixed factor =
        (forQuarter + blow.impact) * blow.force * weapon.against(profile.type) * tunables.lethality *
        unwardedShare(state, victim, blow, quarter) *
        (state.units.states[victim].isBuilding() ? 1_fx : state.edgeOf(profile.team, &Upgrade::wounds));
    // Rounded up or down by chance, or a small advantage would count for nothing.
    const std::int64_t damage =
        (std::int64_t{blow.damage} * factor.raw + chance(state, state.units.handleAt(victim), 1).raw) >>
        Fixed::fractionBits;
    const auto lost = static_cast<int>(std::clamp<std::int64_t>(damage, 1, profile.health));
    profile.health -= lost;

    state.units.fighters[victim].struckAt = state.tick;
    noteAttack(state, victim, blow.striker);
    if (profile.group && !blow.isMissile && state.typeOf(victim).weapon.shoots()) {
        state.groups[profile.group].engagement.caughtAt = state.tick;
    }
    // A few men round the end of the line are a danger, but no cause for alarm.
    const bool isAlarming = isOutflanked && (quarter == Quarter::Rear || blow.isOfABody);
    shakeByWound(state, victim, lost,
                 blow.isMissile ? Harm::Missile : (isAlarming ? Harm::Outflanking : Harm::Blow));
    if (profile.health == 0 && state.units.contains(blow.striker)) {
        credit(state, state.units.indexOf(blow.striker));
    }
    state.events.push_back({profile.health == 0 ? Event::Kind::Slain : Event::Kind::Struck, profile.group,
                            profile.team, lost, state.units.positions[victim], profile.type});
}

void crush(SimState& state, UnitIndex victim, int damage)
{
    Profile& profile = state.units.profiles[victim];
    const int lost = std::min(damage, profile.health);
    if (lost <= 0) {
        return;
    }
    profile.health -= lost;
    state.units.fighters[victim].struckAt = state.tick;
    shakeByWound(state, victim, lost, Harm::Missile);
    state.events.push_back({profile.health == 0 ? Event::Kind::Slain : Event::Kind::Struck, profile.group,
                            profile.team, lost, state.units.positions[victim], profile.type});
}

void reload(SimState& state, UnitIndex unit)
{
    constexpr int percentOfTimeWhenLed = 80;
    constexpr std::uint32_t ticksInConfusion = 3 * ticksPerSecond;
    const Weapon& weapon = state.typeOf(unit).weapon;
    const GroupHandle group = state.units.profiles[unit].group;
    const std::uint32_t caughtAt = group && weapon.shoots() ? state.groups[group].engagement.caughtAt : 0;
    const int percent = isLedInPerson(state, unit) ? percentOfTimeWhenLed : 100;
    // Archers with the enemy among them shoot at half their rate.
    const bool isCaught = caughtAt != 0 && state.tick - caughtAt < ticksInConfusion;
    state.units.fighters[unit].readyAt =
        state.tick + weapon.reloadTicks() * (isCaught ? 2 : 1) * percent / 100;
}

void attack(SimState& state, UnitIndex unit, UnitIndex foe, Fixed aim)
{
    reload(state, unit);
    if (state.typeOf(unit).weapon.shoots() && !isAtArmsLength(state, unit, foe)) {
        shootAt(state, unit, foe);
    } else {
        strike(state, unit, foe, aim);
    }
}

} // namespace echelon
