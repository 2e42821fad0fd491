#include "muster.hpp"

namespace echelon {
namespace {

Muster emptyMuster(const SimState& state)
{
    return {.blockGap = state.tunables.blockGap, .slowest = 1000_fx};
}

void enlist(const SimState& state, std::span<const UnitHandle> units, UnitHandle leader, Muster& muster,
            Muster::Company& company)
{
    constexpr Fixed footSoldierWidth = 0.8_fx;
    for (const UnitHandle handle : units) {
        const UnitIndex unit = state.units.indexOf(handle);
        const UnitType& type = state.typeOf(unit);
        if (state.units.bodies[unit].gait == Gait::Possessed && units.size() > 1) {
            continue; // The ranks close over his place.
        }
        if (handle == leader) {
            company.leader = muster.soldiers.size();
        }
        const Fixed spacing = state.tunables.spacing + std::max(0_fx, type.radius * 2 - footSoldierWidth);
        muster.soldiers.push_back({unit, state.units.positions.flat(unit), spacing, type.role});
        muster.body = {std::max(muster.body.margin, type.body().margin),
                       std::max(muster.body.height, type.body().height)};
        muster.slowest = std::min(muster.slowest, type.speed);
        muster.fastest = std::max(muster.fastest, type.speed);
    }
    company.end = muster.soldiers.size();
}

Muster::Company enlistGroup(const SimState& state, const UnitGroup& group, const Returning& returning,
                            Muster& muster)
{
    Muster::Company company{
        .formation = group.formation, .begin = muster.soldiers.size(), .leader = muster.soldiers.size()};
    enlist(state, group.members, group.leader.unit, muster, company);
    if (const auto back = returning.units.find(group.handle); back != returning.units.end()) {
        enlist(state, back->second, {}, muster, company);
    }
    for (const GroupHandle subgroup : group.subgroups) {
        if (state.groups[subgroup].followsParent() ||
            std::ranges::count(returning.subgroups, subgroup) != 0) {
            company.followers.push_back(enlistGroup(state, state.groups[subgroup], returning, muster));
        }
    }
    return company;
}

} // namespace

Muster Muster::ofGroup(const SimState& state, GroupHandle group, const Returning& returning)
{
    Muster muster = emptyMuster(state);
    muster.top = enlistGroup(state, state.groups[group], returning, muster);
    return muster;
}

Muster Muster::ofUnits(const SimState& state, std::span<const UnitHandle> units)
{
    Muster muster = emptyMuster(state);
    if (const UnitGroup* source = state.groupOf(units.front())) {
        muster.top.formation = source->formation;
    }
    enlist(state, units, state.units.mostSenior(units), muster, muster.top);
    return muster;
}

Vec2 Muster::centre() const
{
    MeanPoint mean;
    for (const Soldier& soldier : soldiers) {
        mean.add(soldier.position);
    }
    return mean.value();
}

} // namespace echelon
