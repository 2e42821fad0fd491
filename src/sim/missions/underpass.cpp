#include "underpass.hpp"

#include "way.hpp"

#include "echelon/world/skyline.hpp"

namespace echelon {
namespace {

/// Those that a man treads, in order.
std::vector<BlockPos> placesAlong(const NavLayer& layer, const Route& route)
{
    constexpr Fixed pace = 0.5_fx; ///< Metres, so that no step of a stair is missed.
    std::vector<BlockPos> places;
    for (std::size_t leg = 1; leg < route.points.size(); ++leg) {
        const Vec3 start = route.points[leg - 1];
        const Vec2 way = route.points[leg].flat() - start.flat();
        places.push_back(blockAt(start));
        for (Fixed along = pace; along < length(way); along += pace) {
            BlockPos next = blockAt(atHeight(start.flat() + withLength(way, along), footOf(places.back()).y));
            if (const Place* place = layer.placeUnder(next + BlockPos{0, 1, 0})) {
                next.y = place->y;
                places.push_back(next);
            }
        }
    }
    return places;
}

/// With earth between, which the arch of a gate has not.
bool isUnderRampart(const World& world, BlockPos place)
{
    const int top = world.groundAt(place.x, place.z) - 1;
    while (place.y < top && !isSolid(world.at(place))) {
        ++place.y;
    }
    return world.at({place.x, top, place.z}) == Material::Parapet && !isMasonry(world.at(place));
}

} // namespace

std::optional<Inroad> findUnderpass(const World& world, const NavLayer& layer, Vec3 from,
                                    const Destination& to)
{
    const std::vector<BlockPos> places = placesAlong(layer, routeOfAnArmy(layer, from, to));
    const auto under =
        std::ranges::find_if(places, [&](BlockPos place) { return isUnderRampart(world, place); });
    const auto isInTheOpen = [&](BlockPos place) { return !isRoofed(world, place); };
    const auto mouth = std::find_if(std::reverse_iterator(under), places.rend(), isInTheOpen);
    const auto exit = std::find_if(under, places.end(), isInTheOpen);
    if (mouth == places.rend() || exit == places.end()) {
        return std::nullopt;
    }
    return Inroad{Inroad::Kind::Tunnel, *mouth, *exit,
                  headingOf(footOf(*exit).flat() - footOf(*mouth).flat())};
}

} // namespace echelon
