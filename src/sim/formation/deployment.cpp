#include "deployment.hpp"

#include "reachability.hpp"

#include "echelon/nav/walk.hpp"

#include <cassert>
#include <tuple>

namespace echelon {

Vec2 dealingDirection(const Roster& roster, Angle facing, Vec2 heading)
{
    constexpr int quarter = Angle::fullTurn / 4;
    if (roster.top.formation == Formation::Keep) {
        return heading;
    }
    const int quarters = ((headingOf(heading) - facing).raw + quarter / 2) / quarter;
    return directionOf(facing + Angle::fromRaw(quarters * quarter));
}

Layout layoutAtGoal(Roster roster, const Layout& marching, Vec2 arrival, const Order& order)
{
    if (!order.facing && !order.front) {
        return marching;
    }
    assert(marching.offsets.size() == roster.soldiers.size());
    for (std::size_t i = 0; i < roster.soldiers.size(); ++i) {
        roster.soldiers[i].position = turnedTo(marching.offsets[i], arrival);
    }
    const Vec2 forward = order.facing ? directionOf(*order.facing) : arrival;
    return drawUp(roster, dealingDirection(roster, headingOf(arrival), forward), order.front);
}

Vec3 startingPoint(const SimState& state, const NavLayer& layer, const Roster& roster, const Order& order)
{
    constexpr Fixed sightWallGap = 0.42_fx; ///< Metres.
    assert(!roster.soldiers.empty());
    const auto goal = nearestPlace(layer, order.goal);
    const Component wanted = goal ? layer.componentAt(*goal) : -1;
    const Vec2 centre = roster.centre();
    const auto merit = [&](const Roster::Soldier& soldier) {
        const Component component = layer.componentAt(blockAt(state.units.positions[soldier.unit]));
        const std::int64_t distance = order.gathers ? -squared(soldier.position - order.goal.point)
                                                    : squared(soldier.position - centre);
        return std::tuple(component < 0, component != wanted, distance);
    };
    const Vec3 position = state.units.positions[std::ranges::min_element(roster.soldiers, {}, merit)->unit];
    const auto height = order.gathers ? std::nullopt : heightAfterWalk(layer, position, centre, sightWallGap);
    if (height) {
        return atHeight(centre, *height);
    }
    const auto place = nearestPlace(layer, Destination::at(position));
    return place ? standingPoint(layer, *place, position.flat()) : position;
}

std::vector<Vec3> foreseePosts(const SimState& state, Roster roster, Angle facing, const Order& order,
                               TakenGround& taken)
{
    roster = sortByReach(state, std::move(roster), order.goal).column;
    if (!state.navigation.has(roster.body)) {
        roster.body = {};
    }
    const NavLayer& layer = state.layerFor(roster.team, roster.body);
    const Vec3 start = startingPoint(state, layer, roster, order);
    const auto place = nearestPlace(layer, order.goal, layer.componentAt(blockAt(start)));
    if (!place) {
        return {};
    }
    const Vec3 goal = standingPoint(layer, *place, order.goal.point);
    const Vec2 heading = directionOf(headingOf(goal.flat() - start.flat()));
    const Layout layout = layoutAtGoal(
        roster, drawUp(roster, dealingDirection(roster, facing, heading), order.front), heading, order);

    return choosePosts(state, roster, layout, goal, order.facing ? directionOf(*order.facing) : heading,
                       taken)
        .points;
}

} // namespace echelon
