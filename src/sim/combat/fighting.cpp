#include "fighting.hpp"

#include "../commands/commands.hpp"
#include "blows.hpp"
#include "missiles.hpp"

namespace echelon {
namespace {

/// Whether the phase can be skipped: there is one team, and nothing is left over from a fight.
bool isAllQuiet(const SimState& state)
{
    unsigned teams = 0;
    for (const Profile& profile : state.units.profiles) {
        teams |= bitOf(profile.team);
    }
    return std::popcount(teams) < 2 && state.missiles.empty() && state.tick > state.lastFoughtAt + 1;
}

void buryTheDead(SimState& state)
{
    std::vector<UnitHandle> dead;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (state.units.profiles[unit].health <= 0) {
            dead.push_back(state.units.handleAt(unit));
        }
    }
    if (!dead.empty()) {
        removeUnits(state, dead);
    }
}

} // namespace

void Combat::resolve(SimState& state, const Workers& workers)
{
    contacts_.assign(state.groups.all().size(), {});
    if (!isAllQuiet(state)) {
        grid_.rebuild(state);
        rules_.clear();
        commanders_.clear();
        for (const UnitGroup& group : state.groups.all()) {
            rules_.push_back(engagementRulesOf(state, group));
            commanders_.push_back(state.groups.indexOf(state.groups.commanderOf(group.handle)));
        }
        pickFoes(state, workers);
        exchangeBlows(state);
        flyMissiles(state, grid_);
        followEngagements(state, contacts_);
        buryTheDead(state);
    } else {
        followEngagements(state, contacts_);
    }
}

void Combat::pickFoes(SimState& state, const Workers& workers)
{
    constexpr std::size_t unitsForAThread = 512;
    targetings_.resize(state.units.size());
    workers.forEach(state.units.size(), unitsForAThread, [&](std::size_t i) {
        const auto unit = static_cast<UnitIndex>(i);
        const GroupHandle group = state.units.profiles[unit].group;
        targetings_[unit] = group ? chooseTarget(state, grid_, unit, rules_[state.groups.indexOf(group)])
                                  : chooseTarget(state, grid_, unit, engagementRulesOfLoose(state, unit));
    });
    // Only now, because a unit who is choosing looks at the others.
    workers.forEach(state.units.size(), unitsForAThread, [&](std::size_t i) {
        takeTarget(state.units, static_cast<UnitIndex>(i), targetings_[i]);
    });
}

void Combat::exchangeBlows(SimState& state)
{
    Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        const Fighter& fighter = units.fighters[unit];
        if (const GroupHandle group = units.profiles[unit].group) {
            contacts_[commanders_[state.groups.indexOf(group)]].count(state, unit);
        }
        if (!fighter.foe) {
            continue;
        }
        state.lastFoughtAt = state.tick;
        const Body& body = units.bodies[unit];
        const bool facesHim = state.typeOf(unit).isBuilding() ||
                              isWithin(body.facing, headingOf(fighter.aim - units.positions.flat(unit)),
                                       Angle::fromDegrees(45));
        if (units.states[unit].strikes() && fighter.readyAt <= state.tick && facesHim) {
            attack(state, unit, units.indexOf(fighter.foe));
        }
    }
}

} // namespace echelon
