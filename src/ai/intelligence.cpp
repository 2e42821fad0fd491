#include "intelligence.hpp"

namespace echelon {
namespace {

Force forceOf(const SimState& state, const UnitGroup& root)
{
    const auto members = state.groups.followersOf(root.handle);
    const UnitHandle central = state.units.nearestTo(state.units.centreOf(members), members);
    Force force{root.handle, kindOf(state.typeOf(root.leader.unit)), state.units.position(central)};
    for (const GroupHandle group : state.groups.treeOf(root.handle)) {
        const UnitGroup& part = state.groups[group];
        force.kind = force.kind == kindOf(state.typeOf(part.leader.unit)) ? force.kind : Force::Kind::Foot;
        for (const UnitHandle member : part.members) {
            force.strength += part.morale.isBroken
                                  ? 0
                                  : strengthOf(state.typeOf(member), state.units.profile(member).health);
            ++force.men;
        }
    }
    return force;
}

} // namespace

int strengthOf(const UnitType& type, int health)
{
    const Weapon& weapon = type.weapon;
    if (weapon.damage == 0) {
        return 0;
    }
    // What he deals times what he can take is the worth of the square of a number of such men.
    const std::int64_t worth = std::int64_t{weapon.damage} * ticksPerSecond * health *
                               (weapon.shoots() ? 3 : 1) / weapon.reloadTicks();
    return static_cast<int>(integerRoot(worth / 7)) + 1;
}

Force::Kind kindOf(const UnitType& type)
{
    if (type.works) {
        return Force::Kind::Sappers;
    }
    return type.weapon.blast > 0_fx ? Force::Kind::Siege
                                    : (type.speed > 6_fx ? Force::Kind::Horse : Force::Kind::Foot);
}

Intelligence::Intelligence(const SimState& state, Team team) : counts(state.rules.types.size())
{
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        const Profile& profile = state.units.profiles[unit];
        const UnitType& type = state.typeOf(unit);
        const UnitHandle handle = state.units.handleAt(unit);
        if (profile.team != team) {
            if (state.isSeenBy(team, handle)) {
                enemies.push_back({handle, state.units.positions.flat(unit),
                                   strengthOf(type, type.isBuilding() ? type.health : profile.health),
                                   type.isBuilding(), type.isKeep});
            }
            continue;
        }
        ++counts[static_cast<std::size_t>(profile.type)];
        if (type.isKeep) {
            home = state.units.positions.flat(unit);
        } else if (type.isBuilding()) {
            (type.recruits ? barracks : towers).push_back(handle);
        } else if (!profile.group) {
            loose.push_back(handle);
        }
    }
    for (const GroupHandle group : state.groups.inOrder()) {
        if (state.groups[group].team == team && !state.groups[group].parent) {
            forces.push_back(forceOf(state, state.groups[group]));
        }
    }
    std::ranges::stable_sort(forces, std::greater<>(), &Force::strength);
}

int Intelligence::enemyStrengthNear(Vec2 point, Fixed radius, bool withBuildings) const
{
    int strength = 0;
    for (const Sighting& enemy : enemies) {
        strength += isWithin(enemy.position - point, radius) && (withBuildings || !enemy.isBuilding)
                        ? enemy.strength
                        : 0;
    }
    return strength;
}

int Intelligence::ownStrengthNear(Vec2 point, Fixed radius) const
{
    int strength = 0;
    for (const Force& force : forces) {
        strength += isWithin(force.position.flat() - point, radius) && force.kind != Force::Kind::Sappers
                        ? force.strength
                        : 0;
    }
    return strength;
}

const Sighting* Intelligence::nearestEnemy(Vec2 point, Fixed radius, bool isBuilding) const
{
    const Sighting* nearest = nullptr;
    for (const Sighting& enemy : enemies) {
        if (enemy.isBuilding == isBuilding && isWithin(enemy.position - point, radius) &&
            (nearest == nullptr || squared(enemy.position - point) < squared(nearest->position - point))) {
            nearest = &enemy;
        }
    }
    return nearest;
}

const Sighting* Intelligence::enemyKeep() const
{
    const auto found = std::ranges::find(enemies, true, &Sighting::isKeep);
    return found == enemies.end() ? nullptr : &*found;
}

} // namespace echelon
