#include "erecting.hpp"

#include "../commands/commands.hpp"
#include "../terrain/terrain.hpp"

#include "echelon/nav/walk.hpp"

#include <cassert>

namespace echelon {
namespace {

/// With its base at the height of the building's.
BlockBox plotOf(const SimState& state, const Order& order)
{
    if (state.units.contains(order.target)) {
        return state.typeOf(order.target).footprint(state.units.position(order.target));
    }
    const auto place = placeFor(state.navigation.layer(), order.goal);
    return state.rules[order.building].footprint(
        place ? footOf(*place) : atHeight(order.goal.point, order.goal.height.value_or(0_fx)));
}

std::vector<BlockPos> doorstepsOf(const NavLayer& layer, const BlockBox& plot)
{
    constexpr int mostUnevenness = 2; ///< Blocks.
    std::vector<BlockPos> doorsteps;
    layer.forPlacesIn(plot.grownBy(1), [&](BlockPos block, const Place&, Component) {
        if (!plot.coversColumn(block.x, block.z) && std::abs(block.y - plot.low.y) <= mostUnevenness) {
            doorsteps.push_back(block);
        }
    });
    return doorsteps;
}

/// Sappers who are near it, with no wall between.
int countBuilders(const SimState& state, const UnitGroup& group)
{
    constexpr Fixed helpingReach = 14_fx; ///< Metres.
    const NavLayer& layer = state.layerFor(group.team);
    const BlockBox plot = plotOf(state, group.orders.front());
    const std::vector<BlockPos> doorsteps = doorstepsOf(layer, plot);
    return static_cast<int>(
        std::ranges::count_if(state.groups.followersOf(group.handle), [&](UnitHandle member) {
            const Vec3 position = state.units.position(member);
            return state.typeOf(member).works && std::ranges::any_of(doorsteps, [&](BlockPos doorstep) {
                       return isWithin(footOf(doorstep).flat() - position.flat(), helpingReach) &&
                              canWalk(layer, position, footOf(doorstep), 0_fx);
                   });
        }));
}

/// Others who were sent to the same place may have begun it.
UnitHandle findSameBuilding(const SimState& state, const UnitGroup& group)
{
    const Order& order = group.orders.front();
    const BlockBox plot = plotOf(state, order);
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        const Profile& profile = state.units.profiles[unit];
        if (profile.type == order.building && profile.team == group.team &&
            state.typeOf(unit).footprint(state.units.positions[unit]).overlaps(plot)) {
            return state.units.handleAt(unit);
        }
    }
    return {};
}

bool layFoundation(SimState& state, UnitGroup& group)
{
    if (const UnitHandle begun = findSameBuilding(state, group)) {
        group.orders.front().target = begun;
        return true;
    }
    const Order order = group.orders.front();
    const UnitType& type = state.rules[order.building];
    int& stone = state.sideOf(group.team).stone;
    const int cost = state.terms.hasCosts ? type.stone : 0;
    if (stone < cost) {
        state.events.push_back({Event::Kind::OutOfStone, group.handle, group.team});
        return false;
    }
    const auto spawned =
        checkPlot(state, order) ? laySite(state, order.building, group.team, order.goal) : Error{};
    if (!spawned) {
        state.events.push_back({.kind = Event::Kind::SiteTaken,
                                .group = group.handle,
                                .team = group.team,
                                .type = order.building});
        return false;
    }
    stone -= cost;
    group.orders.front().target = spawned->units.front();
    return true;
}

} // namespace

std::optional<BlockPos> doorstepFor(const SimState& state, const Order& order, Team team, Vec3 crew)
{
    const NavLayer& layer = state.layerFor(team);
    std::vector<BlockPos> doorsteps = doorstepsOf(layer, plotOf(state, order));
    std::erase_if(doorsteps, [&](BlockPos block) {
        return layer.componentAt(block) != layer.componentAt(blockAt(crew));
    });
    if (doorsteps.empty()) {
        return std::nullopt;
    }
    return std::ranges::min(doorsteps, {},
                            [&](BlockPos block) { return squared(footOf(block).flat() - crew.flat()); });
}

bool erect(SimState& state, UnitGroup& group)
{
    constexpr int mostWhoHelp = 12;
    constexpr int leastStoneCounted = 50;
    // The work, as blocks of wall for each stone that the building costs.
    constexpr int blocksPerStoneToRaise = 2;
    constexpr int blocksPerStoneToMend = 8;
    assert(!group.orders.empty());

    if (group.orders.front().target && !state.units.contains(group.orders.front().target)) {
        return true;
    }
    const int helpers = countBuilders(state, group);
    if (helpers == 0) {
        state.events.push_back({Event::Kind::NoWayToSite, group.handle, group.team, 0,
                                footOf(plotOf(state, group.orders.front()).middle())});
        return true;
    }
    const bool hasStarted = group.orders.front().target || layFoundation(state, group);
    const UnitHandle building = group.orders.front().target;
    if (!hasStarted) {
        return true;
    }
    const UnitType& type = state.typeOf(building);
    Profile& profile = state.units.profiles[state.units.indexOf(building)];
    const int blocks = std::max(type.stone, leastStoneCounted) *
                       (profile.isFinished ? blocksPerStoneToMend : blocksPerStoneToRaise);
    const std::int64_t ticksForOne =
        std::int64_t{blocks} * std::max(1, ticksToMake(state, group.team, {{}, Material::Stone}));
    const auto doneBy = [&](std::int64_t tick) {
        return tick * type.health * std::min(helpers, mostWhoHelp) / ticksForOne;
    };
    profile.health = static_cast<int>(
        std::min<std::int64_t>(type.health, profile.health + doneBy(state.tick + 1) - doneBy(state.tick)));
    if (profile.health == type.health && !std::exchange(profile.isFinished, true)) {
        state.events.push_back(
            {Event::Kind::Built, group.handle, group.team, 0, state.units.position(building), profile.type});
        reactToBuildings(state); // A gate shuts.
    }
    return profile.health == type.health;
}

} // namespace echelon
