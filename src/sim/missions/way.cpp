#include "way.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

Fixed roomOnTheWay(const NavLayer& layer, Vec3 from, Vec2 point)
{
    const Vec2 straight = point - from.flat();
    return roomToward(layer, from, normalised(straight), length(straight));
}

} // namespace

bool isOpenGround(const NavLayer& layer, Vec3 from, Vec2 to)
{
    return roomOnTheWay(layer, from, to) >= length(to - from.flat());
}

Route routeOfAnArmy(const NavLayer& layer, Vec3 from, const Destination& to)
{
    constexpr int anArmy = 200; ///< Men.
    return RouteFinder().find(layer, {from, to, anArmy});
}

Way wayBetween(const NavLayer& layer, Vec3 from, const Destination& to)
{
    // Metres.
    constexpr Fixed slightDetour = 12_fx;
    constexpr Fixed firstStretch = 15_fx;
    if (layer.placeAt(blockAt(from)) == nullptr || isOpenGround(layer, from, to.point)) {
        return {};
    }
    const Route route = routeOfAnArmy(layer, from, to);
    const Fixed detour = route.length() - length(route.points.back().flat() - from.flat());
    const auto bend = std::ranges::find_if(
        route.points, [&](Vec3 point) { return !isWithin(point.flat() - from.flat(), firstStretch); });
    return detour <= slightDetour || bend == route.points.end()
               ? Way{}
               : Way{normalised(bend->flat() - from.flat()), detour};
}

Vec2 onThisSide(const NavLayer& layer, Vec3 from, Vec2 point, Fixed berth)
{
    if (!wayBetween(layer, from, {point}).isRoundabout()) {
        return point;
    }
    const Fixed room = std::max(0_fx, roomOnTheWay(layer, from, point) - berth);
    return from.flat() + withLength(point - from.flat(), room);
}

} // namespace echelon
