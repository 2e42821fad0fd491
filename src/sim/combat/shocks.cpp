#include "shocks.hpp"

#include "engagement_rules.hpp"

namespace echelon {
namespace {

constexpr Fixed inSightOfALooseMan = 8_fx; ///< Metres.

/// A handful fight on: otherwise every duel would end in flight.
constexpr std::int64_t fewestWhoShareFear = 8;

Fixed shareOfAll(const UnitGroup& group, Fixed amount)
{
    // In an attack, men who stand far back see little but those ahead falling, so depth lends only so much
    // heart.
    constexpr int ranksThatCountFully = 4;
    constexpr int deeperRanksForOne = 3;
    const std::int64_t men = std::ssize(group.members);
    const auto& line = group.engagement.line;
    const bool isPressingOn =
        line && !line->hasTurned && !group.engagement.standsGround && group.formation != Formation::Wedge;
    const std::int64_t inFront =
        isPressingOn && line->ranks > ranksThatCountFully ? men * ranksThatCountFully / line->ranks : men;
    return amount /
           static_cast<int>(std::max(inFront + (men - inFront) / deeperRanksForOne, fewestWhoShareFear));
}

/// Volleys are worse for men who are hand to hand with others, and cannot look to their shields.
bool isPinnedUnderVolley(const SimState& state, const UnitGroup& group, UnitHandle shooter)
{
    const UnitHandle opponent = group.engagement.opponent;
    return state.units.contains(shooter) && !state.units.isBuilding(shooter) &&
           group.engagement.posture.is(Posture::Melee) && state.units.contains(opponent) &&
           !state.typeOf(opponent).weapon.shoots();
}

/// He can see the end of the battle, as men who are shot at in the open cannot.
bool stormsKeepUnderTowers(const SimState& state, UnitIndex victim, UnitHandle shooter)
{
    const Units& units = state.units;
    const UnitHandle foe = units.fighters[victim].foe;
    return units.contains(shooter) && units.isBuilding(shooter) && units.contains(foe) &&
           state.typeOf(foe).isKeep;
}

/// Under a hail of arrows his successors may fall one after another, so this alone never breaks a group.
void shakeByLeadersDeath(SimState& state, UnitGroup& group)
{
    const Fixed loss = Fixed::ratio(state.tunables.leaderLoss, Morale::full);
    group.morale.note(Influence::LeaderFell);
    for (const UnitHandle member : group.members) {
        Condition& condition = state.units.conditions[state.units.indexOf(member)];
        condition.fear = std::max(condition.fear, std::min(fearAt(Morale::rallied), condition.fear + loss));
        condition.shakenAt = state.tick;
    }
}

} // namespace

void noteInfluence(SimState& state, UnitIndex unit, Influence influence)
{
    if (const GroupHandle group = state.units.profiles[unit].group) {
        state.groups[group].morale.note(influence);
    }
}

void shakeByWound(SimState& state, UnitIndex victim, int lost, Harm harm)
{
    constexpr Fixed ofAllHisHealth = 0.35_fx;
    constexpr Fixed ofAllTheirHealth = 2_fx; ///< So a group in good order breaks at about two fifths.
    constexpr Fixed whenPinned = 2_fx;
    constexpr Fixed whenStorming = 0.5_fx;
    const SimTunables& tunables = state.tunables;
    Units& units = state.units;
    if (units.states[victim].isBuilding()) {
        return;
    }
    const Fixed weight =
        harm == Harm::Blow ? 1_fx : (harm == Harm::Missile ? tunables.missileFear : tunables.flankFear);
    const Fixed share = Fixed::ratio(lost, state.typeOf(victim).health) * weight;
    units.conditions[victim].shock += share * ofAllHisHealth;
    if (!units.profiles[victim].group) {
        units.conditions[victim].outcry += share * ofAllTheirHealth;
        return;
    }
    UnitGroup& group = state.groups[units.profiles[victim].group];
    const UnitHandle shooter = harm == Harm::Missile ? units.fighters[victim].attacker : UnitHandle{};
    const Fixed plight = isPinnedUnderVolley(state, group, shooter)
                             ? whenPinned
                             : (stormsKeepUnderTowers(state, victim, shooter) ? whenStorming : 1_fx);
    group.morale.shock += shareOfAll(group, share * ofAllTheirHealth * plight);
    group.morale.note(harm == Harm::Missile ? Influence::UnderFire : Influence::Losses);
    if (harm == Harm::Outflanking) {
        group.morale.note(Influence::Flanked);
    }
    if (units.profiles[victim].health <= 0 && group.leader.unit == units.handleAt(victim)) {
        shakeByLeadersDeath(state, group);
    }
}

void shakeByCharge(SimState& state, UnitIndex victim, Fixed impact)
{
    constexpr Fixed impactOfARider = 1.9_fx;
    const Fixed weight = impact / impactOfARider;
    const Fixed shock = weight * weight * state.tunables.chargeFear / Morale::full;
    if (const GroupHandle handle = state.units.profiles[victim].group) {
        state.groups[handle].morale.shock += shareOfAll(state.groups[handle], shock);
        state.groups[handle].morale.note(Influence::Charged);
    } else {
        state.units.conditions[victim].shock += shock;
    }
}

void shakeByDeath(SimState& state, const EnemyGrid& grid, UnitIndex fallen)
{
    // A man in a group feels its losses anyway, and looks no further than his neighbours.
    constexpr Fixed neighbours = 2_fx; ///< Metres.
    constexpr Fixed ofADeath = 0.06_fx;
    const Vec2 position = state.units.positions.flat(fallen);
    const Team alliance = state.allianceOf(fallen);
    grid.forUnitsNear(position, inSightOfALooseMan, [&](const EnemyGrid::Entry& entry) {
        if (entry.team == alliance && (!entry.group || isWithin(entry.middle - position, neighbours))) {
            state.units.conditions[entry.unit].shock += ofADeath;
        }
    });
}

void shakeByEnemiesBehind(const SimState& state, UnitGroup& group, int enemies)
{
    const Fixed share =
        std::min(1_fx, shareOfAll(group, 1_fx) * std::min(enemies, static_cast<int>(group.members.size())));
    constexpr Fixed inABox = 0.5_fx;
    group.morale.shock += share * (group.facesAllRound() ? inABox : 1_fx) * state.tunables.rearFear *
                          ticksBetweenGlances / ticksPerSecond / Morale::full;
}

void shakeByCrush(UnitGroup& group)
{
    constexpr Fixed eachSecond = 0.008_fx;
    group.morale.shock += eachSecond * ticksBetweenGlances / ticksPerSecond;
}

void shakeByGivingGround(UnitGroup& group, Fixed share)
{
    constexpr Fixed eachSecond = 0.016_fx;
    group.morale.shock += share * eachSecond * ticksBetweenGlances / ticksPerSecond;
}

void shakeByCollapse(SimState& state, std::span<const BlockPos> blocks)
{
    constexpr Fixed feltFrom = 14_fx; ///< Metres.
    constexpr Fixed ofABlock = 0.02_fx;
    Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size() && !blocks.empty(); ++unit) {
        if (isMasonry(state.world.at(blockAt(units.positions[unit]) - BlockPos{0, 1, 0}))) {
            const auto near = std::ranges::count_if(blocks, [&](BlockPos block) {
                return isWithin(footOf(block).flat() - units.positions.flat(unit), feltFrom);
            });
            units.conditions[unit].shock += std::min(1_fx, ofABlock * static_cast<int>(near));
        }
    }
}

void shakeByPullingOut(UnitGroup& group)
{
    constexpr Fixed ofTurningTheirBacks = 0.06_fx;
    group.morale.shock += ofTurningTheirBacks;
    group.morale.note(Influence::PullsOut);
}

void cryOut(SimState& state, const EnemyGrid& grid, UnitIndex unit)
{
    const auto forThoseNear = [&](auto visit) {
        grid.forUnitsNear(state.units.positions.flat(unit), inSightOfALooseMan,
                          [&](const EnemyGrid::Entry& entry) {
                              if (entry.team == state.allianceOf(unit) && !entry.group) {
                                  visit(entry.unit);
                              }
                          });
    };
    std::int64_t hearers = 0;
    forThoseNear([&](UnitIndex /*any*/) { ++hearers; });
    const Fixed share = std::exchange(state.units.conditions[unit].outcry, 0_fx) /
                        static_cast<int>(std::max(hearers, fewestWhoShareFear));
    const UnitHandle attacker = state.units.fighters[unit].attacker;
    forThoseNear([&](UnitIndex hearer) {
        state.units.conditions[hearer].shock += share;
        if (Fighter& fighter = state.units.fighters[hearer]; !fighter.foe) {
            fighter.attacker = attacker;
            fighter.attackedAt = state.tick;
        }
    });
}

void spreadPanic(SimState& state, const EnemyGrid& grid, std::span<const UnitHandle> fugitives, Rout rout)
{
    constexpr std::uint32_t ticksOfOnePanic = 8 * ticksPerSecond;
    const Fixed beyondTheirGround = rout == Rout::Begins ? 12_fx : 1_fx; ///< Metres.
    constexpr std::int64_t fewestCounted = 12;                           ///< Men round one who is loose.
    Units& units = state.units;
    const Profile theirs = units.profile(fugitives.front());
    const Team alliance = state.alliances.of(theirs.team);
    const Vec2 centre = units.centreOf(fugitives);
    const Fixed range = theirs.group ? beyondTheirGround + Fixed::fromInt(integerRoot(std::ssize(fugitives)))
                                     : inSightOfALooseMan;
    grid.forUnitsNear(centre, range, [&](const EnemyGrid::Entry& entry) {
        if (entry.team != alliance || (theirs.group && entry.group == theirs.group) ||
            units.conditions[entry.unit].hasFled) {
            return;
        }
        // Word of those who run through one part of a group reaches all of it.
        const bool shakesAll = entry.group && rout == Rout::GoesOn;
        // A second rout on the heels of the first is no further news, or one would sweep a whole army away.
        if (entry.group && theirs.group) {
            std::uint32_t& panickedAt = state.groups[entry.group].engagement.panickedAt;
            if (panickedAt != 0 && (shakesAll || panickedAt != state.tick) &&
                state.tick - panickedAt < ticksOfOnePanic) {
                return;
            }
            panickedAt = state.tick;
        }
        const std::int64_t own =
            std::max(fewestCounted, entry.group ? std::ssize(state.groups[entry.group].members) : 0);
        Fixed& shock =
            shakesAll ? state.groups[entry.group].morale.shock : units.conditions[entry.unit].shock;
        shock +=
            Fixed::ratio(std::min(std::ssize(fugitives), own), own) * state.tunables.panic / Morale::full;
        noteInfluence(state, entry.unit, Influence::FriendsFlee);
    });
}

} // namespace echelon
