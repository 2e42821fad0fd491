#include "morale.hpp"

#include "../groups/groups.hpp"
#include "engagement_rules.hpp"
#include "flight.hpp"
#include "presence.hpp"
#include "shocks.hpp"

#include "echelon/base/prefetch.hpp"

namespace echelon {
namespace {

constexpr int ticksInASpell = ticksPerSecond / 2;
constexpr Fixed spell = Fixed::ratio(ticksInASpell, ticksPerSecond); ///< Seconds.

/// What a man's shocks are divided by.
Fixed steadinessOf(const SimState& state, const UnitGroup* group, UnitIndex unit)
{
    constexpr Fixed ofHisOwnRank = 0.03_fx;
    constexpr Fixed ofBattlements = 1.5_fx;
    constexpr Fixed ofComrades = 0.15_fx;
    constexpr Fixed ofCloseRanks = 0.15_fx;
    constexpr Fixed ofACoveredEnd = 0.1_fx;
    constexpr Fixed ofAnyLeader = 0.15_fx;
    constexpr Fixed ofHisPresence = 0.6_fx;
    constexpr Fixed outOfEarshot = 0.7_fx;
    const Units& units = state.units;
    const Fixed own = 1_fx + ofHisOwnRank * units.profiles[unit].rank +
                      (embrasureAt(state, units.positions[unit]) ? ofBattlements : 0_fx);
    if (group == nullptr) {
        return own;
    }
    const UnitIndex leader = units.indexOf(group->leader.unit);
    const bool isNear =
        isWithin(units.positions.flat(leader) - units.positions.flat(unit), state.tunables.leaderRange);
    const Fixed ofLeader = ofAnyLeader + state.tunables.leaderSteadiness * units.profiles[leader].rank;
    return own + ofComrades + (isLedInPerson(state, unit) ? ofHisPresence : 0_fx) +
           ofACoveredEnd * group->engagement.coveredEnds +
           (units.stands[unit].isRanked && group->engagement.isInOrder() ? ofCloseRanks : 0_fx) +
           ofLeader * (isNear ? 1_fx : outOfEarshot);
}

void toilOrRest(SimState& state, UnitIndex unit)
{
    // Fatigue a second.
    constexpr Fixed ofRunning = 0.025_fx;
    constexpr Fixed ofWading = 0.02_fx;
    constexpr Fixed restOnTheMarch = 0.4_fx; ///< Of what standing gives.
    constexpr Fixed briskWalk = 1.1_fx;      ///< Times his speed.
    const Units& units = state.units;
    Condition& condition = state.units.conditions[unit];
    const SoldierState soldier = units.states[unit];
    const Vec2 drift = units.bodies[unit].drift;
    const bool moves = soldier.isAwake() && isOnTheMove(units, unit);
    if (moves && isWading(state, units.positions[unit])) {
        noteInfluence(state, unit, Influence::Wading);
        condition.tire(ofWading * spell * state.tunables.tiring);
    } else if ((soldier.fights() || condition.hasFled) && moves &&
               !isWithin(drift, state.typeOf(unit).speed / ticksPerSecond * briskWalk)) {
        condition.tire(ofRunning * spell * state.tunables.tiring);
    } else if (condition.fatigue > 0_fx && !soldier.strikes()) {
        condition.tire(-spell / state.tunables.rest * (moves ? restOnTheMarch : 1_fx));
    }
}

/// `heart` is what he regains in this spell if nothing has shaken him lately.
void feel(SimState& state, const UnitGroup* group, UnitIndex unit, Fixed heart)
{
    constexpr std::uint32_t ticksToCalmDown = 3 * ticksPerSecond;
    constexpr Fixed moreWhenExhausted = 0.5_fx;
    Condition& condition = state.units.conditions[unit];
    const Fixed shock =
        std::exchange(condition.shock, 0_fx) + (group != nullptr ? group->morale.shock : 0_fx);
    if (shock > 0_fx) {
        condition.shakenAt = state.tick;
        condition.fear += shock * state.tunables.fear * (1_fx + moreWhenExhausted * condition.fatigue) /
                          steadinessOf(state, group, unit);
    } else if (state.tick - condition.shakenAt > ticksToCalmDown) {
        condition.fear -= heart;
    }
    condition.fear = std::clamp(condition.fear, 0_fx, 1_fx);
}

/// Leaders rally: a recruit at half the rate of one of rank 5, and a man by himself more slowly still.
Fixed heartUnder(const SimState& state, std::optional<int> leaderRank)
{
    constexpr int tenthsAlone = 4;
    constexpr int tenthsUnderARecruit = 5;
    const int tenths = leaderRank ? tenthsUnderARecruit + *leaderRank : tenthsAlone;
    return Fixed::ratio(std::int64_t{state.tunables.recovery} * tenths, Morale::full * 10) * spell;
}

void noteStandingInfluences(const SimState& state, UnitGroup& group)
{
    constexpr Fixed tired = 0.22_fx;
    constexpr std::uint32_t spellsRemembered = 4;
    Morale& morale = group.morale;
    if (tickOf(state, group) / ticksInASpell % spellsRemembered == 0) {
        morale.feltBefore = std::exchange(morale.felt, {});
    }
    if (morale.fatigue >= tired) {
        morale.note(Influence::Tired);
    }
    if (state.units.profile(group.leader.unit).rank > 0) {
        morale.note(Influence::Leader);
    }
}

void fetchMen(const SimState& state, const UnitGroup& group)
{
    const Units& units = state.units;
    for (const UnitHandle member : group.members) {
        const UnitIndex unit = units.indexOf(member);
        const Vec2 position = units.positions.flat(unit);
        prefetch(units.bodies[unit].drift);
        prefetchAt(unit, units.conditions, units.states, units.positions.y);
        prefetch(state.navigation.layer().surfaceAt(position.x.floor(), position.z.floor()));
    }
}

void takeStockOf(SimState& state, const EnemyGrid* grid, UnitGroup& group)
{
    constexpr std::uint32_t ticksBetweenPanics = 2 * ticksPerSecond;
    constexpr int longestStillCounted = 10 * ticksPerSecond;
    Units& units = state.units;
    Morale& morale = group.morale;
    const bool isPressed = group.engagement.posture.is(Posture::Melee) ||
                           (morale.isBroken && grid != nullptr && isEnemyAtHeels(state, *grid, group));
    const Fixed heart = isPressed ? 0_fx : heartUnder(state, units.profile(group.leader.unit).rank);
    std::size_t moving = 0;
    for (const UnitHandle member : group.members) {
        const UnitIndex unit = units.indexOf(member);
        toilOrRest(state, unit);
        feel(state, &group, unit, heart);
        moving += isOnTheMove(units, unit) ? 1 : 0;
    }
    morale.shock = 0_fx;
    if (int& stillTicks = group.engagement.stillTicks; !group.engagement.line) {
        stillTicks =
            moving * 3 > group.members.size() ? 0 : std::min(longestStillCounted, stillTicks + ticksInASpell);
    }
    const bool wasFirm = morale.level >= Morale::wavering;
    sumUpMorale(units, group);
    if (wasFirm && morale.level < Morale::wavering && morale.level >= Morale::breaking) {
        state.events.push_back(
            {Event::Kind::Wavers, group.handle, group.team, 0, units.position(group.leader.unit)});
    }
    noteStandingInfluences(state, group);

    const bool isBroken = morale.level < (morale.isBroken ? Morale::rallied : Morale::breaking);
    for (const UnitHandle member : group.members) {
        units.conditions[units.indexOf(member)].hasFled = isBroken;
    }
    if (std::exchange(morale.isBroken, isBroken) != isBroken) {
        state.events.push_back({isBroken ? Event::Kind::Broke : Event::Kind::Rallied, group.handle,
                                group.team, 0, units.position(group.leader.unit)});
        if (isBroken && grid != nullptr) {
            spreadPanic(state, *grid, group.members, Rout::Begins);
        }
    } else if (isBroken && grid != nullptr && moving > 0 && tickOf(state, group) % ticksBetweenPanics == 0) {
        // Without those who are cut off, and may be far behind.
        std::vector<UnitHandle> runners = group.members;
        std::erase_if(runners, [&](UnitHandle man) { return !isOnTheMove(units, units.indexOf(man)); });
        spreadPanic(state, *grid, runners, Rout::GoesOn);
    }
}

void takeStockOfLoose(SimState& state, const EnemyGrid* grid, UnitIndex unit)
{
    Condition& condition = state.units.conditions[unit];
    if (condition.outcry > 0_fx && grid != nullptr) {
        cryOut(state, *grid, unit);
    }
    toilOrRest(state, unit);
    feel(state, nullptr, unit, heartUnder(state, std::nullopt));
    const bool flees = condition.fear > fearAt(condition.hasFled ? Morale::rallied : Morale::breaking);
    if (!std::exchange(condition.hasFled, flees) && flees && grid != nullptr) {
        const UnitHandle fugitive = state.units.handleAt(unit);
        spreadPanic(state, *grid, {&fugitive, 1}, Rout::Begins);
    }
}

} // namespace

void takeStockOfMen(SimState& state, const EnemyGrid* grid)
{
    Reorganisation reorganisation(state);
    std::size_t inGroups = 0;
    // Each waits until the next two are found, so that what it needs can be fetched meanwhile.
    std::array<UnitGroup*, 2> waiting{};
    const auto admit = [&](UnitGroup* newcomer) {
        if (newcomer != nullptr) {
            prefetchAll(std::span(newcomer->members));
            prefetch(newcomer->morale);
            prefetchWhole(newcomer->engagement);
        }
        if (waiting.back() != nullptr) {
            fetchMen(state, *waiting.back());
        }
        if (UnitGroup* group = std::exchange(waiting.front(), std::exchange(waiting.back(), newcomer))) {
            takeStockOf(state, grid, *group);
            if (fleeOrReturn(state, grid, *group)) {
                reorganisation.touch(group->handle);
            }
        }
    };
    for (UnitGroup& group : state.groups.all()) {
        inGroups += group.members.size();
        if (tickOf(state, group) % ticksInASpell == 0) {
            admit(&group);
        }
    }
    admit(nullptr);
    admit(nullptr);
    reorganisation.finish();
    const Units& units = state.units;
    for (UnitIndex unit = state.tick % ticksInASpell; unit < units.size() && inGroups < units.size();
         unit += ticksInASpell) {
        if (!units.profiles[unit].group && !units.states[unit].isBuilding()) {
            takeStockOfLoose(state, grid, unit);
        }
    }
}

} // namespace echelon
