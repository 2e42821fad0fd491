#include "erecting.hpp"

#include "../commands/commands.hpp"

#include <cassert>

namespace echelon {
namespace {

bool layFoundation(SimState& state, UnitGroup& group)
{
    constexpr int foundationHealthDivisor = 10; ///< A foundation has one part in this many of full health.
    const Order order = group.orders.front();
    const UnitType& type = state.rules[order.building];
    int& stone = state.sideOf(group.team).stone;
    const int cost = state.terms.hasCosts ? type.stone : 0;
    if (stone < cost) {
        state.events.push_back({Event::Kind::OutOfStone, group.handle, group.team});
        return false;
    }
    const auto spawned = execute(state, Spawn{order.building, group.team, order.goal});
    if (!spawned) {
        return false;
    }
    stone -= cost;
    Profile& profile = state.units.profiles[state.units.indexOf(spawned->units.front())];
    profile.health = std::max(1, type.health / foundationHealthDivisor);
    profile.isFinished = false;
    group.orders.front().target = spawned->units.front();
    return true;
}

} // namespace

bool erect(SimState& state, UnitGroup& group)
{
    constexpr int mostWhoHelp = 12;
    constexpr Fixed helpingReach = 14_fx; ///< Metres beyond the building's radius.
    constexpr int leastStoneCounted = 50;
    // The work, as blocks of wall for each stone that the building costs.
    constexpr int blocksPerStoneToRaise = 2;
    constexpr int blocksPerStoneToMend = 8;
    assert(!group.orders.empty());

    const bool hasStarted = group.orders.front().target || layFoundation(state, group);
    const UnitHandle building = group.orders.front().target;
    if (!hasStarted || !state.units.contains(building)) {
        return true;
    }
    const UnitType& type = state.typeOf(building);
    int helpers = 0;
    for (const UnitHandle member : state.groups.followersOf(group.handle)) {
        const Vec2 apart = state.units.position(member).flat() - state.units.position(building).flat();
        helpers += state.typeOf(member).works && isWithin(apart, type.radius + helpingReach) ? 1 : 0;
    }
    Profile& profile = state.units.profiles[state.units.indexOf(building)];
    const int blocks = std::max(type.stone, leastStoneCounted) *
                       (profile.isFinished ? blocksPerStoneToMend : blocksPerStoneToRaise);
    const std::int64_t ticksForOne =
        std::int64_t{blocks} * std::max(1, (state.tunables.buildTime * ticksPerSecond).round());
    const auto doneBy = [&](std::int64_t tick) {
        return tick * type.health * std::min(helpers, mostWhoHelp) / ticksForOne;
    };
    profile.health = static_cast<int>(
        std::min<std::int64_t>(type.health, profile.health + doneBy(state.tick + 1) - doneBy(state.tick)));
    if (profile.health == type.health && !std::exchange(profile.isFinished, true)) {
        state.events.push_back(
            {Event::Kind::Built, group.handle, group.team, 0, state.units.position(building), profile.type});
    }
    return profile.health == type.health || helpers == 0;
}

} // namespace echelon
