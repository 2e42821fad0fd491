#include "fighting.hpp"

#include "../commands/commands.hpp"
#include "blows.hpp"
#include "bodyguard.hpp"
#include "missiles.hpp"
#include "morale.hpp"
#include "reach.hpp"
#include "shocks.hpp"

namespace echelon {
namespace {

/// Whether the fighting can be skipped: there is one team, and nothing is left over from a fight.
bool isAllQuiet(const SimState& state)
{
    unsigned teams = 0;
    for (const Profile& profile : state.units.profiles) {
        teams |= bitOf(profile.team);
    }
    return std::popcount(teams) < 2 && state.missiles.empty() && state.tick > state.lastFoughtAt + 1 &&
           std::ranges::none_of(state.groups.all(), [](const UnitGroup& group) {
               return group.engagement.isOn || group.halt.isOn;
           });
}

/// Returns those whose health is gone.
std::vector<UnitHandle> mournTheDead(SimState& state, const EnemyGrid& grid)
{
    std::vector<UnitHandle> dead;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (state.units.profiles[unit].health <= 0) {
            dead.push_back(state.units.handleAt(unit));
            shakeByDeath(state, grid, unit);
        }
    }
    return dead;
}

bool isReadyToAttack(const SimState& state, UnitIndex unit)
{
    constexpr Angle facingHim = Angle::fromDegrees(45);
    const Units& units = state.units;
    return units.states[unit].strikes() && units.fighters[unit].readyAt <= state.tick &&
           (units.states[unit].isBuilding() ||
            isWithin(units.bodies[unit].facing, units.stands[unit].facing, facingHim));
}

} // namespace

void Combat::resolve(SimState& state, const Workers& workers)
{
    if (isAllQuiet(state)) {
        takeStockOfMen(state, nullptr);
        return;
    }
    grid_.rebuild(state);
    musterBodyguards(state);
    rules_.clear();
    for (const UnitGroup& group : state.groups.all()) {
        rules_.push_back(engagementRulesOf(state, group));
    }
    pickFoes(state, workers);
    exchangeBlows(state);
    flyMissiles(state, grid_);
    engagements_.follow(state, grid_, rules_, contacts_);
    // The dead go last, because the grid would not hold without them.
    const std::vector<UnitHandle> dead = mournTheDead(state, grid_);
    takeStockOfMen(state, &grid_);
    if (!dead.empty()) {
        removeUnits(state, dead);
    }
}

bool Combat::isDueToLook(const SimState& state, UnitIndex unit) const
{
    const Units& units = state.units;
    const bool isHisTurn = (state.tick + unit) % ticksBetweenGlances == 0;
    if (!units.states[unit].fights()) {
        return isHisTurn;
    }
    if (units.states[unit].is(Activity::Reeling)) {
        return state.tick >= units.stands[unit].reelsUntil;
    }
    // An order to move is obeyed at once.
    const UnitHandle foe = units.fighters[unit].foe;
    const GroupHandle group = units.profiles[unit].group;
    return isHisTurn || (foe && !units.contains(foe)) ||
           (group && !rules_[state.groups.indexOf(group)].mayFight());
}

void Combat::pickFoes(SimState& state, const Workers& workers)
{
    constexpr std::size_t unitsForAThread = 128;
    lookers_.clear();
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (isDueToLook(state, unit)) {
            lookers_.push_back(unit);
        }
    }
    targetings_.resize(lookers_.size());
    workers.forEach(lookers_.size(), unitsForAThread, [&](std::size_t i) {
        const UnitIndex unit = lookers_[i];
        const GroupHandle group = state.units.profiles[unit].group;
        targetings_[i] = group ? chooseTarget(state, grid_, unit, rules_[state.groups.indexOf(group)])
                               : chooseTarget(state, grid_, unit, engagementRulesOfLoose(state, unit));
    });
    // Only now, because a unit who is choosing looks at the others.
    workers.forEach(lookers_.size(), unitsForAThread,
                    [&](std::size_t i) { takeTarget(state, lookers_[i], targetings_[i]); });
}

void Combat::exchangeBlows(SimState& state)
{
    Units& units = state.units;
    contacts_.assign(state.groups.all().size(), {});
    strikers_.clear();
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        const UnitHandle foe = units.fighters[unit].foe;
        if (units.states[unit].fights()) {
            state.lastFoughtAt = state.tick;
        }
        if (!foe || !units.contains(foe)) {
            continue;
        }
        if (const GroupHandle group = units.profiles[unit].group) {
            contacts_[state.groups.indexOf(group)].count(state, unit);
        }
        if (isReadyToAttack(state, unit) &&
            (state.typeOf(unit).weapon.shoots() || isInReach(state, unit, units.indexOf(foe)))) {
            strikers_.push_back(unit);
        }
    }
    // All strike at once: one who is thrown back in this tick has struck too, whichever side he is on.
    for (const UnitIndex unit : strikers_) {
        attack(state, unit, units.indexOf(units.fighters[unit].foe));
    }
}

} // namespace echelon
