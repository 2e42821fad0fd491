#include "intelligence.hpp"

namespace echelon {
namespace {

Force forceOf(const PlayerView& view, const UnitGroup& root)
{
    const auto members = view.groups.membersOf(view.groups.commandOf(root.handle));
    const UnitHandle central = view.units.nearestTo(view.units.centreOf(members), members);
    Force force{root.handle, kindOf(view.typeOf(root.leader.unit)), view.units.position(central)};
    std::int64_t fatigue = 0;
    for (const GroupHandle group : view.groups.treeOf(root.handle)) {
        const UnitGroup& part = view.groups[group];
        force.kind = force.kind == kindOf(view.typeOf(part.leader.unit)) ? force.kind : Force::Kind::Foot;
        for (const UnitHandle member : part.members) {
            addStrength(force.strength, part.morale.isBroken ? 0
                                                             : strengthOf(view.typeOf(member),
                                                                          view.units.profile(member).health));
            ++force.men;
            fatigue += view.units.conditions[view.units.indexOf(member)].fatigue.raw;
        }
    }
    force.fatigue = Fixed::fromRaw(fatigue / force.men);
    return force;
}

} // namespace

int strengthOf(const UnitType& type, int health)
{
    const Weapon& weapon = type.weapon;
    if (weapon.damage == 0) {
        return 0;
    }
    constexpr int missileAdvantage = 3;
    constexpr int worthPerPoint = 7; ///< Chosen so that a foot soldier counts for about 10.
    // What he deals times what he can take is the worth of the square of a number of such men.
    const std::int64_t worth = std::int64_t{weapon.damage} * ticksPerSecond * health *
                               (weapon.shoots() ? missileAdvantage : 1) / weapon.reloadTicks();
    return static_cast<int>(integerRoot(worth / worthPerPoint)) + 1;
}

Force::Kind kindOf(const UnitType& type)
{
    if (type.works) {
        return Force::Kind::Sappers;
    }
    return type.weapon.blast > 0_fx ? Force::Kind::Siege
                                    : (type.isMounted() ? Force::Kind::Horse : Force::Kind::Foot);
}

Intelligence::Intelligence(const PlayerView& view) : counts(view.rules.types.size())
{
    for (UnitIndex unit = 0; unit < view.units.size(); ++unit) {
        const Profile& profile = view.units.profiles[unit];
        const UnitType& type = view.typeOf(unit);
        const UnitHandle handle = view.units.handleAt(unit);
        if (profile.team != view.team) {
            if (!view.isFriendly(profile.team)) {
                const bool hasFled = view.units.conditions[unit].hasFled;
                enemies.push_back(
                    {handle, view.units.positions.flat(unit),
                     hasFled ? 0 : strengthOf(type, type.isBuilding() ? type.health : profile.health),
                     type.isBuilding(), type.isKeep, hasFled,
                     type.weapon.isPolearm() && !view.units.fighters[unit].foe});
            }
            continue;
        }
        ++counts[static_cast<std::size_t>(profile.type)];
        if (type.isKeep) {
            home = view.units.positions.flat(unit);
            keep = handle;
        } else if (type.isGate) {
            gates.push_back(handle);
        } else if (type.isBuilding() && type.recruits) {
            barracks.push_back(handle);
        } else if (type.isBuilding()) {
            towers.push_back({view.units.positions.flat(unit), type.weapon.range,
                              profile.isFinished ? strengthOf(type, profile.health) : 0});
        } else if (!profile.group) {
            loose.push_back(handle);
        }
    }
    for (const GroupHandle group : view.groups.inOrder()) {
        if (view.controls(view.groups[group]) && !view.groups[group].parent) {
            forces.push_back(forceOf(view, view.groups[group]));
        }
    }
    std::ranges::stable_sort(forces, std::greater<>(), &Force::strength);
}

int Intelligence::enemyStrengthNear(Vec2 point, Fixed radius, Filter filter) const
{
    int strength = 0;
    for (const Sighting& enemy : enemies) {
        addStrength(strength, isWithin(enemy.position - point, radius) && filter(enemy) ? enemy.strength : 0);
    }
    return strength;
}

int Intelligence::ownStrengthNear(Vec2 point, Fixed radius) const
{
    int strength = 0;
    for (const Force& force : forces) {
        addStrength(strength,
                    isWithin(force.position.flat() - point, radius) && force.kind != Force::Kind::Sappers
                        ? force.strength
                        : 0);
    }
    return strength;
}

int Intelligence::towerStrengthAt(Vec2 point) const
{
    int strength = 0;
    for (const Tower& tower : towers) {
        addStrength(strength, isWithin(tower.position - point, tower.range) ? tower.strength : 0);
    }
    return strength;
}

const Sighting* Intelligence::nearestEnemy(Vec2 point, Fixed radius, Filter filter) const
{
    const Sighting* nearest = nullptr;
    for (const Sighting& enemy : enemies) {
        if (isWithin(enemy.position - point, radius) && filter(enemy) &&
            (nearest == nullptr || squared(enemy.position - point) < squared(nearest->position - point))) {
            nearest = &enemy;
        }
    }
    return nearest;
}

const Force* Intelligence::mainBody() const
{
    const auto foot = std::ranges::find(forces, Force::Kind::Foot, &Force::kind);
    return foot == forces.end() ? nullptr : &*foot;
}

const Sighting* Intelligence::enemyKeep() const
{
    const Vec2 from = home.value_or(Vec2{});
    const Sighting* nearest = nullptr;
    for (const Sighting& enemy : enemies) {
        if (enemy.isKeep &&
            (nearest == nullptr || squared(enemy.position - from) < squared(nearest->position - from))) {
            nearest = &enemy;
        }
    }
    return nearest;
}

} // namespace echelon
