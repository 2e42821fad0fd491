// Changing the numbers of a running match.
#include "../groups/groups.hpp"
#include "../terrain/terrain.hpp"
#include "commands.hpp"

#include "echelon/sim/type_numbers.hpp"

#include <set>

namespace echelon {
namespace {

/// What the state of a unit, his orders and his missiles take for granted about him.
auto kindOf(const UnitType& type)
{
    return std::tuple(type.role, type.weapon.damage > 0, type.weapon.shoots(), type.works, type.recruits,
                      type.isKeep, type.isGate, type.fortifies);
}

Result<> checkChange(SimState& state, TypeId id, const UnitType& type)
{
    const UnitType& before = state.rules[id];
    const Units& units = state.units;
    if (type.name != before.name || type.isBuilding() != before.isBuilding()) {
        return failure("{} cannot change between building and soldier during a match", before.name);
    }
    const auto first = std::ranges::find(units.profiles, id, &Profile::type);
    const bool isInPlay =
        first != units.profiles.end() || std::ranges::count(state.missiles, id, &Missile::shooterType) != 0;
    if (isInPlay && kindOf(type) != kindOf(before)) {
        return failure(
            "the role, the abilities and the kind of weapon of {} cannot change while the match has any",
            type.name);
    }
    if (first != units.profiles.end() && !type.isBuilding() && type.body() != before.body()) {
        state.navigation.require(state.world, type.body());
        const Vec3 position = units.positions[static_cast<UnitIndex>(first - units.profiles.begin())];
        if (!nearestPlace(state.layerFor(first->team, type.body()), Destination::at(position))) {
            return failure("at that size, {} would have nowhere to stand", type.name);
        }
    }
    return {};
}

Result<> checkChange(SimState& state, const Rules& rules)
{
    const Rules& before = state.rules;
    if (rules.types.size() > mostTypes || rules.upgrades.size() > Upgrade::most) {
        return failure("with those of this match, there would be more than {} types or {} upgrades",
                       mostTypes, Upgrade::most);
    }
    if (rules.types.size() < before.types.size() || rules.upgrades.size() < before.upgrades.size()) {
        return failure("a match cannot lose a type or an upgrade");
    }
    for (std::size_t i = 0; i < before.types.size(); ++i) {
        if (auto checked = checkChange(state, static_cast<TypeId>(i), rules.types[i]); !checked) {
            return checked;
        }
    }
    return {};
}

/// Returns the commanders whose marches were planned for other sizes or speeds.
std::set<GroupHandle> fitUnitsToRules(SimState& state, const Rules& before)
{
    Units& units = state.units;
    std::set<GroupHandle> commanders;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        Profile& profile = units.profiles[unit];
        const UnitType& was = before[profile.type];
        const UnitType& type = state.typeOf(unit);
        profile.health =
            std::max(1, static_cast<int>(std::int64_t{profile.health} * type.health / was.health));
        units.heights[unit] = type.height;
        if (units.assignments[unit].commander &&
            (type.radius != was.radius || type.body() != was.body() || type.speed != was.speed)) {
            commanders.insert(units.assignments[unit].commander);
        }
    }
    return commanders;
}

Result<Outcome> adopt(SimState& state, Rules rules)
{
    if (const auto checked = checkChange(state, rules); !checked) {
        return checked.error();
    }
    const Rules before = std::exchange(state.rules, std::move(rules));
    ++state.rulesRevision;
    const std::set<GroupHandle> commanders = fitUnitsToRules(state, before);
    const bool isAnyResized =
        !std::ranges::equal(before.types, std::span(state.rules.types).first(before.types.size()),
                            [](const UnitType& was, const UnitType& type) {
                                return was.radius == type.radius && was.height == type.height;
                            });
    if (isAnyResized) {
        reactToBuildings(state);
        reactToEdit(state, state.world.bounds());
    }
    for (const GroupHandle commander : commanders) {
        if (state.groups.contains(commander) && state.groups[commander].march) {
            replanMarch(state, commander);
        }
    }
    return Outcome{};
}

} // namespace

Result<Outcome> execute(SimState& state, const SetRule& command)
{
    const auto number = findNumber(state.rules, command.type, command.key);
    if (const auto checked = number ? number->info().check(command.value) : number.error(); !checked) {
        return checked.error();
    }
    Rules rules = state.rules;
    UnitType& type = rules.types[static_cast<std::size_t>(command.type)];
    number->set(type, command.value);
    const auto checked = checkNumbers(type);
    return checked ? adopt(state, std::move(rules)) : checked.error();
}

Result<Outcome> execute(SimState& state, const ReplaceRules& command)
{
    return adopt(state, command.rules);
}

Result<Outcome> execute(SimState& state, const SetTunable& command)
{
    const auto* tunable = findTunable<SimTunables>(command.name);
    if (tunable == nullptr) {
        return failure("the simulation has no tunable '{}'", command.name);
    }
    if (const auto checked = tunable->info().check(command.value); !checked) {
        return checked.error();
    }
    tunable->set(state.tunables, command.value);
    return Outcome{};
}

} // namespace echelon
