#include "blows.hpp"

#include "missiles.hpp"

namespace echelon {
namespace {

enum class Quarter { Front, Flank, Rear };

/// A man turns in a moment, but a formation does not: in one it is the formation's front that counts.
Quarter quarterOf(const SimState& state, UnitIndex victim, Vec2 from)
{
    const GroupHandle group = state.units.profiles[victim].group;
    const UnitGroup* commander = group ? &state.groups[state.groups.commanderOf(group)] : nullptr;
    const bool isInRanks =
        commander != nullptr && commander->engagement.isOn && commander->members.size() > 1;
    const Angle front = isInRanks ? commander->engagement.front : state.units.bodies[victim].facing;
    const Angle bearing = headingOf(from - state.units.positions.flat(victim));
    if (state.typeOf(victim).isBuilding() || isWithin(bearing, front, Angle::fromDegrees(65))) {
        return Quarter::Front;
    }
    return isWithin(bearing, front, Angle::fromDegrees(130)) ? Quarter::Flank : Quarter::Rear;
}

void noteThreat(SimState& state, UnitIndex unit, UnitHandle enemy)
{
    if (const GroupHandle group = state.units.profiles[unit].group) {
        Engagement& engagement = state.groups[state.groups.commanderOf(group)].engagement;
        engagement.threat = enemy;
        engagement.threatenedAt = state.tick;
    }
}

/// Losing all of a group's health by blows from the front would cost about all of its morale.
void shake(SimState& state, UnitIndex victim, int lost, Quarter quarter)
{
    const GroupHandle handle = state.units.profiles[victim].group;
    if (!handle) {
        return;
    }
    UnitGroup& group = state.groups[handle];
    const SimTunables& tunables = state.tunables;
    const bool isNearLeader =
        isWithin(state.units.position(group.leader.unit).flat() - state.units.positions.flat(victim),
                 tunables.leaderRange);
    const Fixed weight = tunables.fear * (isNearLeader ? 0.8_fx : 1.3_fx) *
                         (quarter == Quarter::Front ? 1_fx : tunables.flankFear);
    // A handful fight on: otherwise every duel would end in flight.
    const auto health = std::max<std::int64_t>(std::ssize(group.members), 8) * state.typeOf(victim).health;
    const std::int64_t loss =
        (std::int64_t{Morale::full} * lost * weight.raw / health + Fixed::one / 2) >> Fixed::fractionBits;
    const bool losesLeader =
        state.units.profiles[victim].health <= 0 && group.leader.unit == state.units.handleAt(victim);
    int& level = group.morale.level;
    // His successors stand in the front rank too, so their deaths alone shake a group and never break it.
    level = losesLeader ? std::max(std::min(level, Morale::rallied), level - tunables.leaderLoss) : level;
    level = static_cast<int>(std::max<std::int64_t>(0, level - loss));
    group.morale.shakenAt = state.tick;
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

} // namespace

int strengthOf(const SimState& state, UnitIndex unit)
{
    return scaled(state.typeOf(unit).weapon.damage,
                  1_fx + state.tunables.rankBonus * state.units.profiles[unit].rank);
}

void wound(SimState& state, UnitIndex victim, const Blow& blow)
{
    Profile& profile = state.units.profiles[victim];
    if (profile.health <= 0) {
        return;
    }
    const Weapon& weapon = state.rules[blow.strikerType].weapon;
    const Quarter quarter = quarterOf(state, victim, blow.from);
    Fixed factor = weapon.against(profile.type) * state.tunables.lethality;
    if (quarter != Quarter::Front) {
        factor = factor *
                 (quarter == Quarter::Flank ? state.tunables.flankDamage : state.tunables.rearDamage) *
                 weapon.flanking;
    }
    constexpr std::size_t fewestToGuard = 6;
    if (profile.group && state.groups[profile.group].leader.unit == state.units.handleAt(victim) &&
        state.groups[profile.group].members.size() >= fewestToGuard) {
        factor = factor * (1_fx - state.tunables.leaderGuard);
    }
    const int lost = std::clamp(scaled(blow.damage, factor), 1, profile.health);
    profile.health -= lost;

    state.units.fighters[victim].attacker = blow.striker;
    state.units.fighters[victim].struckAt = state.tick;
    noteThreat(state, victim, blow.striker);
    shake(state, victim, lost, weapon.shoots() ? Quarter::Front : quarter);
    if (profile.health == 0 && state.units.contains(blow.striker)) {
        credit(state, state.units.indexOf(blow.striker));
    }
    state.events.push_back({profile.health == 0 ? Event::Kind::Slain : Event::Kind::Struck, profile.group,
                            profile.team, lost, state.units.positions[victim], profile.type});
}

void reload(SimState& state, UnitIndex unit)
{
    state.units.fighters[unit].readyAt = state.tick + state.typeOf(unit).weapon.reloadTicks();
}

void attack(SimState& state, UnitIndex unit, UnitIndex foe)
{
    reload(state, unit);
    if (state.typeOf(unit).weapon.shoots()) {
        shootAt(state, unit, foe);
        return;
    }
    noteThreat(state, unit, state.units.handleAt(foe));
    // Spears stop a horse only where they point.
    const Vec2 position = state.units.positions.flat(unit);
    const bool isBraced = quarterOf(state, unit, state.units.positions.flat(foe)) == Quarter::Front;
    const Fixed edge = state.typeOf(unit).weapon.against(state.units.profiles[foe].type);
    const int damage = strengthOf(state, unit);
    wound(state, foe,
          {state.units.handleAt(unit), state.units.profiles[unit].type, position,
           isBraced || edge <= 1_fx ? damage : scaled(damage, 1_fx / edge)});
}

} // namespace echelon
