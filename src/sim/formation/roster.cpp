#include "roster.hpp"

#include <cassert>

namespace echelon {
namespace {

Roster emptyRoster(const SimState& state)
{
    constexpr Fixed fasterThanAnyone = 1000_fx; ///< Metres a second.
    return {.blockGap = state.tunables.blockGap, .slowest = fasterThanAnyone};
}

void enrol(const SimState& state, UnitIndex unit, Roster& roster)
{
    const UnitType& type = state.typeOf(unit);
    roster.soldiers.push_back({unit, state.units.positions.flat(unit), spacingOf(state, unit), type.role});
    roster.team = state.units.profiles[unit].team;
    roster.body = {std::max(roster.body.margin, type.body().margin),
                   std::max(roster.body.height, type.body().height)};
    roster.slowest = std::min(roster.slowest, type.speed);
    roster.fastest = std::max(roster.fastest, type.speed);
}

Roster::Company thinned(const SimState& state, const Roster& whole, const Roster::Company& company,
                        std::span<const std::size_t> stays, Roster& roster)
{
    Roster::Company kept{
        .formation = company.formation, .begin = roster.soldiers.size(), .leader = roster.soldiers.size()};
    for (auto i = std::ranges::lower_bound(stays, company.begin); i != stays.end() && *i < company.end; ++i) {
        kept.leader = *i == company.leader ? roster.soldiers.size() : kept.leader;
        enrol(state, whole.soldiers[*i].unit, roster);
    }
    kept.end = roster.soldiers.size();
    for (const Roster::Company& follower : company.followers) {
        if (Roster::Company below = thinned(state, whole, follower, stays, roster);
            below.begin != roster.soldiers.size()) {
            kept.followers.push_back(std::move(below));
        }
    }
    return kept;
}

void enlist(const SimState& state, std::span<const UnitHandle> units, UnitHandle leader, Roster& roster,
            Roster::Company& company)
{
    for (const UnitHandle handle : units) {
        const UnitIndex unit = state.units.indexOf(handle);
        if (state.units.states[unit].is(Activity::Possessed) && units.size() > 1) {
            continue; // The ranks close over his place.
        }
        if (handle == leader) {
            company.leader = roster.soldiers.size();
        }
        enrol(state, unit, roster);
    }
    company.end = roster.soldiers.size();
}

Roster::Company enlistGroup(const SimState& state, const UnitGroup& group, const Returning& returning,
                            Roster& roster)
{
    Roster::Company company{
        .formation = group.formation, .begin = roster.soldiers.size(), .leader = roster.soldiers.size()};
    enlist(state, group.members, group.leader.unit, roster, company);
    if (const auto back = returning.units.find(group.handle); back != returning.units.end()) {
        enlist(state, back->second, {}, roster, company);
    }
    for (const GroupHandle subgroup : group.subgroups) {
        if (state.groups[subgroup].followsParent() ||
            std::ranges::count(returning.subgroups, subgroup) != 0) {
            company.followers.push_back(enlistGroup(state, state.groups[subgroup], returning, roster));
        }
    }
    return company;
}

} // namespace

Fixed spacingOf(const SimState& state, UnitIndex unit)
{
    constexpr Fixed footSoldierWidth = 0.8_fx; ///< Metres.
    return state.tunables.spacing + std::max(0_fx, state.typeOf(unit).radius * 2 - footSoldierWidth);
}

Roster Roster::ofGroup(const SimState& state, GroupHandle group, const Returning& returning)
{
    Roster roster = emptyRoster(state);
    roster.top = enlistGroup(state, state.groups[group], returning, roster);
    return roster;
}

Roster Roster::ofUnits(const SimState& state, std::span<const UnitHandle> units)
{
    assert(!units.empty());
    Roster roster = emptyRoster(state);
    if (const UnitGroup* source = state.groupOf(units.front())) {
        roster.top.formation = source->formation;
    }
    enlist(state, units, state.units.mostSenior(units), roster, roster.top);
    return roster;
}

Vec2 Roster::centre() const
{
    MeanPoint mean;
    for (const Soldier& soldier : soldiers) {
        mean.add(soldier.position);
    }
    return mean.value();
}

Roster Roster::ofColumn(const SimState& state, GroupHandle group)
{
    const UnitGroup& own = state.groups[group];
    if (!own.marchesApart) {
        return ofGroup(state, group);
    }
    Roster roster = emptyRoster(state);
    roster.top.formation = own.formation;
    enlist(state, own.members, own.leader.unit, roster, roster.top);
    return roster;
}

Roster Roster::only(const SimState& state, std::span<const std::size_t> stays) const
{
    Roster roster = emptyRoster(state);
    roster.top = thinned(state, *this, top, stays, roster);
    assert(!roster.soldiers.empty());
    return roster;
}

std::vector<UnitIndex> Roster::sortedUnits() const
{
    std::vector<UnitIndex> units(soldiers.size());
    std::ranges::transform(soldiers, units.begin(), &Soldier::unit);
    std::ranges::sort(units);
    return units;
}

} // namespace echelon
