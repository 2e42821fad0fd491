#include "battery.hpp"

#include "../combat/combat.hpp"

#include "echelon/base/random.hpp"
#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

bool canReachWithAStone(const SimState& state, UnitIndex engine, Vec3 mark)
{
    const Vec2 way = mark.flat() - state.units.positions.flat(engine);
    const Weapon& weapon = state.typeOf(engine).weapon;
    return isWithin(way, std::max(weapon.range, rangeAgainst(state, engine, mark.y))) &&
           !isWithin(way, weapon.leastRange);
}

} // namespace

bool isForEngines(const SimState& state, const Roster& roster, const Order& order)
{
    return order.suitsEngines() && (order.kind == OrderKind::Bombard ||
                                    std::ranges::any_of(roster.soldiers, [&](const Roster::Soldier& soldier) {
                                        return state.typeOf(soldier.unit).isEngine();
                                    }));
}

Vec3 markOf(const World& world, const Order& order)
{
    if (order.job.passage) {
        const Passage& passage = *order.job.passage;
        return footOf(BlockBox::between(passage.from, passage.to).middle());
    }
    const Vec2 point = order.goal.point;
    return atHeight(
        point, order.goal.height.value_or(Fixed::fromInt(world.groundAt(point.x.floor(), point.z.floor()))));
}

Worksite siteBattery(const SimState& state, const Roster& roster, const Order& order)
{
    constexpr Fixed margin = 1_fx; ///< Metres.
    const Vec3 mark = markOf(state.world, order);
    const Vec2 here = roster.centre();
    Fixed furthest = Fixed::fromInt(maxCoordinate);
    Fixed nearest;
    for (const Roster::Soldier& soldier : roster.soldiers) {
        if (const UnitType& type = state.typeOf(soldier.unit); type.isEngine()) {
            furthest = std::min(furthest, type.weapon.range);
            nearest = std::max(nearest, type.weapon.leastRange);
        }
    }
    const Vec2 halfSize = drawUp(roster, directionOf(headingOf(mark.flat() - here)), {}).halfSize();
    const Fixed spread = halfSize.z + halfSize.x / 4 + margin;
    const Fixed distance =
        std::max(nearest + spread, std::min(length(here - mark.flat()), furthest - spread));
    const Vec2 stand = mark.flat() + directionOf(headingOf(here - mark.flat())) * distance;
    const auto place = nearestPlace(state.layerFor(roster.team, roster.body), {stand});

    Worksite site{.exit = atHeight(stand, place ? footOf(*place).y : mark.y), .isForEngines = true};
    std::vector<BlockChange> changes = order.job.changesIn(state.world);
    std::ranges::sort(changes, {}, &BlockChange::block);
    changes.erase(std::unique(changes.begin(), changes.end()), changes.end());
    for (const BlockChange& change : changes) {
        site.tasks.push_back({change});
    }
    return site;
}

bool fireBattery(SimState& state, UnitGroup& group)
{
    constexpr int patience = 45 * ticksPerSecond;
    constexpr int ticksOfAVolley = 4 * ticksPerSecond;
    const Order& order = group.orders.front();
    Worksite& site = *group.worksite;
    const auto knockedOut = std::erase_if(site.tasks, [&](const Task& task) {
        const Material material = state.world.at(task.change.block);
        return !isSolid(material) || material == Material::Rubble;
    });
    site.ticksIdle = knockedOut > 0 ? 0 : std::min(site.ticksIdle + 1, maxCount);
    const bool isBreach = order.kind == OrderKind::Breach;
    if (isBreach &&
        (site.tasks.empty() || site.ticksIdle > patience ||
         (state.tick % ticksPerSecond == 0 && isOpen(state.layerFor(group.team), *order.job.passage)))) {
        return true;
    }
    if (!isBreach && group.orders.size() > 1 && site.ticksIdle > ticksOfAVolley) {
        return true;
    }

    const Vec3 mark = markOf(state.world, order);
    bool isAnyInRange = false;
    for (const UnitHandle member : state.groups.followersOf(group.handle)) {
        const UnitIndex unit = state.units.indexOf(member);
        if (!state.typeOf(unit).isEngine() || !canReachWithAStone(state, unit, mark)) {
            continue;
        }
        isAnyInRange = true;
        if (state.units.fighters[unit].readyAt <= state.tick && state.units.states[unit].isOnHisFeet() &&
            !group.morale.isBroken) {
            const std::uint64_t lot =
                scramble(state.tick + std::uint64_t{state.units.idOf(member)} * maxCount);
            const Vec3 point = isBreach ? footOf(site.tasks[lot % site.tasks.size()].change.block) : mark;
            reload(state, unit);
            shootAround(state, unit, atHeight(point.flat(), point.y + (isBreach ? 0.5_fx : 0_fx)));
            state.lastFoughtAt = state.tick;
        }
    }
    if (!isAnyInRange && !isBreach) {
        state.events.push_back({Event::Kind::NoWayToSite, group.handle, group.team, 0, mark});
    }
    return !isAnyInRange;
}

bool isOpen(const NavLayer& layer, const Passage& passage)
{
    constexpr int lanesThatMayBeShut = 1; ///< By a crater, or a stump of the wall.
    const BlockPos aside = passage.from.x == passage.to.x ? BlockPos{1, 0, 0} : BlockPos{0, 0, 1};
    int shut = 0;
    for (int lane = -Passage::halfWidth; lane <= Passage::halfWidth; ++lane) {
        // From the ground, and not from the top of a wall that runs aslant.
        BlockPos start = passage.from + aside * lane;
        const Place* ground = layer.placeUnder(start + BlockPos{0, 2, 0});
        start.y = ground != nullptr ? ground->y : start.y;
        shut += ground != nullptr &&
                        heightAfterWalk(layer, footOf(start), footOf(passage.to + aside * lane).flat(), 0_fx)
                    ? 0
                    : 1;
    }
    return shut <= lanesThatMayBeShut;
}

} // namespace echelon
