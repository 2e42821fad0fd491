#include "edits.hpp"

#include "../groups/groups.hpp"
#include "collapse.hpp"
#include "falling.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

constexpr int widestBody = 4; ///< Blocks.
/// Metres. Less than a route is planned with, so that a near miss does not cause a new plan.
constexpr Fixed recheckWallGap = 0.3_fx;

bool isNear(const BlockBox& area, Vec3 point)
{
    return area.coversColumn(point.x.floor(), point.z.floor());
}

bool isBroken(const March& march, const NavLayer& layer, const BlockBox& area)
{
    for (const Trail& trail : march.trails) {
        for (std::size_t i = 0; i < trail.stations.size(); ++i) {
            const Vec3 here = trail.stations[i].position;
            if (isNear(area, here) &&
                !canWalk(layer, trail.stations[i == 0 ? 0 : i - 1].position, here, recheckWallGap)) {
                return true;
            }
        }
    }
    return false;
}

void regainFooting(SimState& state, UnitIndex unit)
{
    const Vec3 position = state.units.positions[unit];
    const bool isBuried = Barriers{state.world, state.barriersTo(state.units.profiles[unit].team)}.touch(
        state.typeOf(unit).box().blocksAt(position));
    if (!state.units.states[unit].is(Activity::Possessed)) {
        findFooting(state, unit);
    } else if (const auto place =
                   isBuried ? nearestPlace(state.layerOf(unit), Destination::at(position)) : std::nullopt) {
        state.units.positions.set(unit, footOf(*place));
        state.units.previous.set(unit, footOf(*place));
    }
}

} // namespace

Result<> checkChangeable(const SimState& state, BlockPos block)
{
    const BlockBox& bounds = state.world.bounds();
    if (!bounds.contains(block)) {
        return failure("that is outside the world");
    }
    if (block.y == bounds.low.y) {
        return failure("the lowest layer holds");
    }
    if (block.y < seaLevel && !bounds.grownBy(-1).coversColumn(block.x, block.z)) {
        return failure("the world's edge holds");
    }
    for (const Obstacle& building : state.navigation.obstacles()) {
        if (building.box.contains(block) || building.box.contains(block + BlockPos{0, 1, 0})) {
            return failure("a building stands there");
        }
    }
    return {};
}

int stoneGainedBy(const SimState& state, const BlockChange& change)
{
    if (!state.terms.hasCosts) {
        return 0;
    }
    return isSolid(change.material) ? -1 : (isRock(state.world.at(change.block)) ? 1 : 0);
}

int ticksToMake(const SimState& state, Team team, const BlockChange& change)
{
    const Fixed seconds = isSolid(change.material) ? state.tunables.buildTime : state.tunables.digTime;
    return (seconds * state.edgeOf(team, &Upgrade::workTime) * ticksPerSecond).round();
}

Occupants::Occupants(const SimState& state, const BlockBox& area)
{
    const BlockBox near = area.grownBy(widestBody);
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (isNear(near, state.units.positions[unit]) && !state.units.states[unit].isBuilding()) {
            bodies_.emplace_back(state.typeOf(unit).box().blocksAt(state.units.positions[unit]), unit);
        }
    }
}

std::optional<UnitIndex> Occupants::at(BlockPos block) const
{
    const auto found =
        std::ranges::find_if(bodies_, [&](const auto& body) { return body.first.contains(block); });
    return found == bodies_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<BlockChange> rewriteBlocks(SimState& state, std::span<const BlockChange> changes, Water water)
{
    std::vector<BlockChange> undoing = applyChanges(state.world, changes, water);
    if (!undoing.empty()) {
        state.navigation.repair(state.world, boundsOf(undoing));
    }
    return undoing;
}

void reactToEdit(SimState& state, const BlockBox& changed)
{
    const BlockBox area = changed.grownBy(widestBody);
    Units& units = state.units;

    std::vector<GroupHandle> shortOfPosts;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        SoldierState& soldier = units.states[unit];
        if (soldier.isBuilding() ||
            (!isNear(area, units.positions[unit]) && !isNear(area, units.posts[unit]))) {
            continue;
        }
        regainFooting(state, unit);
        const NavLayer& layer = state.layerOf(unit);
        const bool hasPost = layer.placeAt(blockAt(units.posts[unit])) != nullptr;
        if (!soldier.isEnRoute() && !hasPost) {
            stop(units, unit);
        } else if (!hasPost && state.groups[units.assignments[unit].commander].march) {
            shortOfPosts.push_back(units.assignments[unit].commander);
        }
        soldier.on(Cue::IsDisturbed);
    }
    std::vector<GroupHandle> thwarted;
    for (const UnitGroup& group : state.groups.all()) {
        if (group.march && (std::ranges::count(shortOfPosts, group.handle) != 0 ||
                            isBroken(*group.march, state.layerFor(group.team, group.march->body), area))) {
            thwarted.push_back(group.handle);
        }
    }
    replanThwarted(state, thwarted);
    followOpenedWays(state);
}

void reactToBuildings(SimState& state)
{
    for (const BlockBox& changed : state.navigation.setObstacles(state.world, state.obstacles())) {
        reactToEdit(state, changed);
    }
}

std::vector<BlockChange> editBlocks(SimState& state, std::span<const BlockChange> changes, Water water)
{
    std::vector<BlockChange> undoing = rewriteBlocks(state, changes, water);
    for (const auto& [block, material] : changes) {
        noteBuilt(state, {block, block}, material);
    }
    if (!undoing.empty()) {
        unsettle(state, boundsOf(undoing));
        reactToEdit(state, boundsOf(undoing));
    }
    return undoing;
}

} // namespace echelon
