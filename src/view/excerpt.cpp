#include "excerpt.hpp"

#include <algorithm>

namespace echelon {
namespace {

/// Stands for an enemy's foe or target: that he has one shows in how he moves, but not who it is.
constexpr UnitHandle unnamed{UINT32_MAX, 1};

Profile outwardProfile(Profile profile, std::uint8_t onlookers)
{
    profile.seenBy = onlookers;
    profile.group = {};
    return profile;
}

/// What can be told by looking at him.
void takeEnemy(const SimState& truth, UnitIndex unit, std::uint8_t onlookers, Units& known)
{
    const Units& units = truth.units;
    const UnitHandle handle = units.handleAt(unit);
    const UnitIndex seen = known.size();
    const Body& body = units.bodies[unit];
    const Fighter& fighter = units.fighters[unit];
    known.adopt(handle, units.idOf(handle), false, truth.typeOf(unit),
                outwardProfile(units.profiles[unit], onlookers), units.positions[unit], body.facing);
    known.previous.set(seen, units.previous[unit]);
    known.states[seen] = units.states[unit].outward();
    known.bodies[seen] = {.velocity = body.velocity, .drift = body.drift, .facing = body.facing};
    known.conditions[seen].hasFled = units.conditions[unit].hasFled;
    known.fighters[seen] = {.foe = fighter.foe ? unnamed : UnitHandle{},
                            .struckAt = fighter.struckAt,
                            .readyAt = fighter.readyAt};
}

void takeUnits(const SimState& truth, Team team, std::span<const Memory::Building> remembered,
               SimState& known)
{
    const Units& units = truth.units;
    const std::uint8_t friends = truth.alliances.membersWith(team);
    known.units.beginExcerptOf(units);
    known.avatars.clear();
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        const Profile& profile = units.profiles[unit];
        if ((bitOf(profile.team) & friends) != 0) {
            known.units.adopt(units, unit);
            known.units.profiles.back().seenBy = friends; // Or he would know when he is watched.
        } else if ((profile.seenBy & bitOf(team)) != 0 && !units.states[unit].isBuilding()) {
            takeEnemy(truth, unit, friends, known.units);
        }
    }
    for (const Avatar& avatar : truth.avatars) {
        if (truth.alliances.areAllied(team, truth.teamOf(avatar.player))) {
            known.avatars.push_back(avatar);
            // The console can put a player into an enemy.
            if (!known.units.contains(avatar.unit)) {
                takeEnemy(truth, units.indexOf(avatar.unit), friends, known.units);
            }
        }
    }
    for (const Memory::Building& building : remembered) {
        const bool stands = units.contains(building.unit);
        known.units.adopt(building.unit, building.id, !stands, truth.rules[building.profile.type],
                          outwardProfile(building.profile, friends), building.position, building.facing);
        if (stands && truth.sees(team, building.position.flat())) {
            known.units.fighters.back().struckAt = units.fighters[units.indexOf(building.unit)].struckAt;
        }
    }
}

/// An enemy's group is known by its leader's banner: who is seen under it, how they bear up, and who digs.
void takeEnemyGroup(const UnitGroup& group, Units& known, UnitGroup& seen)
{
    seen = {.handle = group.handle,
            .team = group.team,
            .isStanding = group.isSelectedWhole(),
            .members = std::move(seen.members),
            .leader = {group.leader.unit},
            .morale = group.morale.outward()};
    seen.members.clear();
    for (const UnitHandle member : group.members) {
        if (known.contains(member)) {
            seen.members.push_back(member);
            known.profiles[known.indexOf(member)].group = group.handle;
        }
    }
    if (group.isErecting()) {
        // The hammering shows, but not what they are to do next.
        seen.orders = {{.kind = OrderKind::Erect, .target = unnamed}};
    }
    if (group.worksite) {
        seen.worksite.emplace();
        for (const Labourer& labourer : group.worksite->labourers) {
            if (known.contains(labourer.unit) && labourer.way.empty()) {
                seen.worksite->labourers.push_back(labourer);
            }
        }
    }
}

void takeGroups(const SimState& truth, Team team, SimState& known)
{
    known.groups.beginExcerptOf(truth.groups);
    for (const UnitGroup& group : truth.groups.all()) {
        if (truth.alliances.areAllied(team, group.team)) {
            UnitGroup& own = known.groups.adopt(group.handle, truth.groups.idOf(group.handle));
            own = group;
            own.planTicket = std::min(group.planTicket, 1U); // Its number counts the enemy's orders too.
        } else if (known.units.contains(group.leader.unit)) {
            takeEnemyGroup(group, known.units,
                           known.groups.adopt(group.handle, truth.groups.idOf(group.handle)));
        }
    }
    known.groups.endExcerpt();
}

void takeWar(const SimState& truth, Team team, SimState& known)
{
    const auto isFriendly = [&](Team other) { return truth.alliances.areAllied(team, other); };
    for (int other = 0; other < teamCount; ++other) {
        if (isFriendly(static_cast<Team>(other))) {
            known.sides[other] = truth.sides[other];
        } else {
            known.sides[other] = {.isPlaying = truth.sides[other].isPlaying,
                                  .hasResigned = truth.sides[other].hasResigned,
                                  .mustered = truth.sides[other].mustered,
                                  .steady = truth.sides[other].steady};
        }
    }
    known.flags.clear();
    for (const Flag& flag : truth.flags) {
        Flag& seen = known.flags.emplace_back(Flag{flag.position, flag.holderAsKnownTo(team)});
        if (truth.isOver() || truth.sees(team, flag.position.flat())) {
            seen = {flag.position, flag.holder, flag.taker, flag.effort,
                    known.units.contains(flag.redoubt) ? flag.redoubt : UnitHandle{}};
        } else if ((flag.holder && isFriendly(*flag.holder)) || (seen.holder && isFriendly(*seen.holder))) {
            seen.holder = flag.holder; // Its supply tells of it.
        }
    }
    known.productionQueues.clear();
    for (const ProductionQueue& queue : truth.productionQueues) {
        if (truth.units.contains(queue.building) && isFriendly(truth.units.profile(queue.building).team)) {
            known.productionQueues.push_back(queue);
        }
    }
    known.missiles.clear();
    for (const Missile& missile : truth.missiles) {
        if (isFriendly(missile.team) || truth.sees(team, missile.at(Fixed::fromInt(missile.age)).flat())) {
            known.missiles.push_back(missile);
            known.missiles.back().shooter = {};
        }
    }
}

void takeCollapse(const SimState& truth, Team team, SimState& known)
{
    known.collapse.falling.clear();
    std::ranges::copy_if(truth.collapse.falling, std::back_inserter(known.collapse.falling),
                         [&](const FallingBlock& block) { return truth.sees(team, block.base.flat()); });
    known.collapse.mines.clear();
    std::ranges::copy_if(truth.collapse.mines, std::back_inserter(known.collapse.mines),
                         [&](const Mine& mine) { return truth.alliances.areAllied(team, mine.team); });
}

} // namespace

void takeWhatAllKnow(const SimState& truth, SimState& known)
{
    if (std::exchange(known.rulesRevision, truth.rulesRevision) != truth.rulesRevision ||
        known.rules.types.empty()) {
        known.rules = truth.rules;
    }
    known.tick = truth.tick;
    known.tunables = truth.tunables;
    known.terms = truth.terms;
    known.players = truth.players;
    known.alliances = truth.alliances;
    known.winner = truth.winner;
    known.isDraw = truth.isDraw;
    known.ending = truth.ending;
    known.dominance = truth.dominance;
    known.story = truth.story;
    known.teamsHoldingOut = truth.teamsHoldingOut;
}

void takeExcerpt(const SimState& truth, Team team, std::span<const Memory::Building> remembered,
                 SimState& known)
{
    takeWhatAllKnow(truth, known);
    takeUnits(truth, team, remembered, known);
    takeGroups(truth, team, known);
    takeWar(truth, team, known);
    takeCollapse(truth, team, known);
}

} // namespace echelon
