#include "../groups/orders.hpp"
#include "commands.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

bool isNear(const BlockBox& area, Vec3 point)
{
    return area.coversColumn(point.x.floor(), point.z.floor());
}

/// He drops if there is open space down to the ground below him, and otherwise takes the nearest place.
void putOnFirmGround(SimState& state, UnitIndex unit, const NavLayer& layer)
{
    const Vec3 position = state.units.positions[unit];
    const BlockPos block = blockAt(position);
    const Place* below = layer.placeUnder(block);
    const bool drops = below != nullptr && below->y + below->headroom > block.y;
    const auto place =
        drops ? BlockPos{block.x, below->y, block.z} : nearestPlace(layer, Destination::at(position));
    if (place) {
        state.units.positions.set(unit, standingPoint(layer, *place, position.flat()));
        state.units.previous.set(unit, state.units.positions[unit]);
    }
}

bool isBroken(const March& march, const NavLayer& layer, const BlockBox& area)
{
    for (const Trail& trail : march.trails) {
        for (std::size_t i = 0; i < trail.stations.size(); ++i) {
            const Vec3 here = trail.stations[i].position;
            if (isNear(area, here) &&
                !canWalk(layer, trail.stations[i == 0 ? 0 : i - 1].position, here, 0.3_fx)) {
                return true;
            }
        }
    }
    return std::ranges::any_of(march.approaches,
                               [&](const Approach& step) { return isNear(area, step.position); });
}

} // namespace

void reactToEdit(SimState& state, const BlockBox& changed)
{
    constexpr int widestBody = 4;
    const BlockBox area = changed.grownBy(widestBody);
    Units& units = state.units;
    std::vector<GroupHandle> thwarted;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        Activity& activity = units.activities[unit];
        if (activity == Activity::Building ||
            (!isNear(area, units.positions[unit]) && !isNear(area, units.posts[unit]))) {
            continue;
        }
        const NavLayer& layer = state.navigation.layer(state.typeOf(unit).body());
        if (layer.placeAt(blockAt(units.positions[unit])) == nullptr) {
            putOnFirmGround(state, unit, layer);
        }
        if (!isOnTheMove(activity)) {
            activity = Activity::Settling;
        } else if (const UnitGroup& commander = state.groups[units.duties[unit].commander];
                   commander.march && isNear(area, units.posts[unit]) &&
                   !canWalk(layer, commander.march->route.back(), units.posts[unit], 0.3_fx)) {
            thwarted.push_back(commander.handle);
        }
    }
    for (const UnitGroup& group : state.groups.all()) {
        if (group.march && (std::ranges::count(thwarted, group.handle) != 0 ||
                            isBroken(*group.march, state.navigation.layer(group.march->body), area))) {
            requestPlan(state, group.handle);
        }
    }
}

Result<Outcome> execute(SimState& state, const Fill& command)
{
    const BlockBox& bounds = state.world.bounds();
    if (command.box.isEmpty() || !bounds.contains(command.box.low) || !bounds.contains(command.box.high)) {
        return failure("that reaches outside the world, whose blocks go from {} {} {} to {} {} {}",
                       bounds.low.x, bounds.low.y, bounds.low.z, bounds.high.x, bounds.high.y, bounds.high.z);
    }
    state.world.fill(command.box, command.material);
    state.world.compact(command.box);
    state.navigation.repair(state.world, command.box);
    reactToEdit(state, command.box);
    return Outcome{};
}

} // namespace echelon
