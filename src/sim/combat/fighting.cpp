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
    const Units& units = state.units;
    if (!state.missiles.empty() || state.tick <= state.lastFoughtAt + 1) {
        return false;
    }
    std::size_t inGroups = 0;
    for (const UnitGroup& group : state.groups.all()) {
        if (group.engagement.isOn || group.halt.isOn || group.team != units.profiles.front().team) {
            return false;
        }
        inGroups += group.members.size();
    }
    return inGroups == units.size() || std::ranges::all_of(units.profiles, [&](const Profile& profile) {
               return profile.team == units.profiles.front().team;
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

void Combat::resolve(SimState& state, const Workers& workers, TickTimes& times)
{
    bool isQuiet = false;
    times.measure(TickPhase::EnemyGrid, [&] {
        isQuiet = isAllQuiet(state);
        if (!isQuiet) {
            grid_.rebuild(state, workers);
        }
    });
    if (isQuiet) {
        times.measure(TickPhase::Morale, [&] { takeStockOfMen(state, nullptr); });
        return;
    }
    times.measure(TickPhase::Targeting, [&] {
        musterBodyguards(state);
        rules_.clear();
        for (const UnitGroup& group : state.groups.all()) {
            rules_.push_back(engagementRulesOf(state, group));
        }
        pickFoes(state, workers);
    });
    times.measure(TickPhase::Blows, [&] { exchangeBlows(state); });
    times.measure(TickPhase::Missiles, [&] { flyMissiles(state, grid_); });
    times.measure(TickPhase::Lines, [&] { engagements_.follow(state, grid_, rules_, contacts_); });
    times.measure(TickPhase::Morale, [&] {
        // The dead go last, because the grid would not hold without them.
        const std::vector<UnitHandle> dead = mournTheDead(state, grid_);
        takeStockOfMen(state, &grid_);
        if (!dead.empty()) {
            removeUnits(state, dead);
        }
    });
}

/// For a fighter whose turn it is not.
inline bool Combat::mustLookAtOnce(const SimState& state, UnitIndex unit, bool hasLostFoe) const
{
    // An order to move is obeyed at once.
    const GroupHandle group = state.units.profiles[unit].group;
    return hasLostFoe || (group && !rules_[state.groups.indexOf(group)].mayFight());
}

void Combat::lookRound(const SimState& state, std::size_t index)
{
    const Units& units = state.units;
    Block& block = blocks_[index];
    block.choices.clear();
    block.armed.clear();
    block.hasFighters = false;
    const auto [first, last] = units.blockAt(index);
    for (UnitIndex unit = first; unit < last; ++unit) {
        const SoldierState soldier = units.states[unit];
        const UnitHandle foe = units.fighters[unit].foe;
        bool isArmed = foe && units.contains(foe);
        bool looks = (state.tick + unit) % ticksBetweenGlances == 0;
        if (soldier.fights()) {
            looks = soldier.is(Activity::Reeling) ? state.tick >= units.stands[unit].reelsUntil
                                                  : looks || mustLookAtOnce(state, unit, foe && !isArmed);
            block.hasFighters = block.hasFighters || !looks;
        }
        if (looks) {
            const GroupHandle group = units.profiles[unit].group;
            const Targeting choice =
                group ? chooseTarget(state, grid_, unit, rules_[state.groups.indexOf(group)])
                      : chooseTarget(state, grid_, unit, engagementRulesOfLoose(state, unit));
            if (foe || choice.foe || choice.cue != Cue::StandsDown || soldier.fights()) {
                block.choices.emplace_back(unit, choice);
            }
            isArmed = static_cast<bool>(choice.foe);
        }
        if (isArmed) {
            block.armed.push_back(unit);
        }
    }
}

void Combat::pickFoes(SimState& state, const Workers& workers)
{
    const Units& units = state.units;
    blocks_.resize(units.blockCount());
    workers.forEach(blocks_.size(), 1, [&](std::size_t i) { lookRound(state, i); });
    // Only now, because a unit who is choosing looks at the others.
    workers.forEach(blocks_.size(), 1, [&](std::size_t i) {
        for (const auto& [unit, choice] : blocks_[i].choices) {
            takeTarget(state, unit, choice);
            blocks_[i].hasFighters = blocks_[i].hasFighters || units.states[unit].fights();
        }
    });
}

void Combat::exchangeBlows(SimState& state)
{
    Units& units = state.units;
    contacts_.assign(state.groups.all().size(), {});
    strikers_.clear();
    for (const Block& block : blocks_) {
        state.lastFoughtAt = block.hasFighters ? state.tick : state.lastFoughtAt;
        for (const UnitIndex unit : block.armed) {
            if (const GroupHandle group = units.profiles[unit].group) {
                contacts_[state.groups.indexOf(group)].count(state, unit);
            }
            if (isReadyToAttack(state, unit) &&
                (state.typeOf(unit).weapon.shoots() ||
                 isInReach(state, unit, units.indexOf(units.fighters[unit].foe)))) {
                strikers_.push_back(unit);
            }
        }
    }
    // All strike at once: one who is thrown back in this tick has struck too, whichever side he is on.
    for (const UnitIndex unit : strikers_) {
        attack(state, unit, units.indexOf(units.fighters[unit].foe));
    }
}

} // namespace echelon
