#include "deployment.hpp"

#include "echelon/nav/walk.hpp"

#include <tuple>

namespace echelon {

Vec2 dealingDirection(const Muster& muster, Angle facing, Vec2 heading)
{
    constexpr int quarter = Angle::fullTurn / 4;
    if (muster.top.formation == Formation::Keep) {
        return heading;
    }
    const int quarters = ((headingOf(heading) - facing).raw + quarter / 2) / quarter;
    return directionOf(facing + Angle::fromRaw(quarters * quarter));
}

Parade paradeAtGoal(Muster muster, const Parade& marching, Vec2 arrival, const Order& order)
{
    if (!order.facing && !order.front) {
        return marching;
    }
    for (std::size_t i = 0; i < muster.soldiers.size(); ++i) {
        muster.soldiers[i].position = turnedTo(marching.offsets[i], arrival);
    }
    const Vec2 forward = order.facing ? directionOf(*order.facing) : arrival;
    return drawUp(muster, dealingDirection(muster, headingOf(arrival), forward), order.front);
}

Vec3 startingPoint(const SimState& state, const NavLayer& layer, const Muster& muster, const Order& order)
{
    constexpr Fixed sightBerth = 0.42_fx;
    const auto goal = nearestPlace(layer, order.goal);
    const Component wanted = goal ? layer.componentAt(*goal) : -1;
    const Vec2 centre = muster.centre();
    const auto merit = [&](const Muster::Soldier& soldier) {
        const Component component = layer.componentAt(blockAt(state.units.positions[soldier.unit]));
        const std::int64_t distance = order.gathers ? -squared(soldier.position - order.goal.point)
                                                    : squared(soldier.position - centre);
        return std::tuple(component < 0, component != wanted, distance);
    };
    const Vec3 position = state.units.positions[std::ranges::min_element(muster.soldiers, {}, merit)->unit];
    const auto height = order.gathers ? std::nullopt : heightAfterWalk(layer, position, centre, sightBerth);
    if (height) {
        return atHeight(centre, *height);
    }
    const auto place = nearestPlace(layer, Destination::at(position));
    return place ? standingPoint(layer, *place, position.flat()) : position;
}

std::vector<Vec3> foreseePosts(const SimState& state, Muster muster, Angle facing, const Order& order,
                               TakenGround& taken)
{
    if (!state.navigation.has(muster.body)) {
        muster.body = {};
    }
    const NavLayer& layer = state.navigation.layer(muster.body);
    const Vec3 start = startingPoint(state, layer, muster, order);
    const auto place = nearestPlace(layer, order.goal, layer.componentAt(blockAt(start)));
    if (!place) {
        return {};
    }
    const Vec3 goal = standingPoint(layer, *place, order.goal.point);
    const Vec2 heading = directionOf(headingOf(goal.flat() - start.flat()));
    const Parade parade = paradeAtGoal(
        muster, drawUp(muster, dealingDirection(muster, facing, heading), order.front), heading, order);

    std::vector<Vec3> points;
    for (const Post& post :
         choosePosts(state, muster, parade, goal, order.facing ? directionOf(*order.facing) : heading, taken)
             .posts) {
        points.push_back(post.position);
    }
    return points;
}

} // namespace echelon
