#include "echelon/nav/walk.hpp"

#include "trace.hpp"

namespace echelon {
namespace {

/// Moves `point`, which is in or just beside the place at `block`, to at least `wallGap` from its closed
/// sides and corners.
Vec2 keptOffEdges(const Place& place, BlockPos block, Vec2 point, Fixed wallGap)
{
    if (place.links == Place::allLinks) {
        return point;
    }
    const Vec2 middle = footOf(block).flat();
    Vec2 offset = point - middle;
    const Fixed limit = 0.5_fx - wallGap;
    offset.x = std::clamp(offset.x, place.leads(2) ? -1_fx : -limit, place.leads(0) ? 1_fx : limit);
    offset.z = std::clamp(offset.z, place.leads(3) ? -1_fx : -limit, place.leads(1) ? 1_fx : limit);
    for (int side = 0; side < sideCount; ++side) {
        const int diagonal = sideCount + side;
        if (!place.leads(diagonal) && place.leads(side) && place.leads(nextSide(side))) {
            const Vec2 corner{0.5_fx * stepX[diagonal], 0.5_fx * stepZ[diagonal]};
            if (isWithin(offset - corner, wallGap)) {
                offset = corner + withLength(offset - corner, wallGap);
            }
        }
    }
    return middle + offset;
}

bool isPost(const NavLayer& layer, BlockPos block)
{
    constexpr int mostUnevenness = 2; ///< Blocks up or down, of the ground round it.
    for (int direction = 0; direction < directionCount; ++direction) {
        const Place* ground =
            layer.placeUnder(block + BlockPos{stepX[direction], mostUnevenness, stepZ[direction]});
        if (ground == nullptr || ground->y < block.y - mostUnevenness) {
            return false;
        }
    }
    return true;
}

} // namespace

std::optional<Fixed> traceWalk(const NavLayer& layer, Vec3 from, Vec2 to, Fixed wallGap)
{
    return LineTrace(layer, from, to, wallGap).run(1, [](int) {});
}

Vec3 slide(const NavLayer& layer, Vec3 from, Vec2 step, Fixed wallGap)
{
    BlockPos block = blockAt(from);
    const Place* place = layer.placeAt(block);
    if (place == nullptr) {
        return from;
    }
    Vec2 point = keptOffEdges(*place, block, from.flat() + step, wallGap);
    const int startHeight = block.y;
    const auto cross = [&](Fixed& coordinate, int cell, int forward) {
        if (coordinate.floor() == cell) {
            return;
        }
        const int side = coordinate.floor() > cell ? forward : oppositeSide(forward);
        BlockPos next = block;
        const Place* entered = place->leads(side) ? &layer.step(next, side) : nullptr;
        if (entered != nullptr && entered->isWithinStepOf(startHeight)) {
            place = entered;
            block = next;
        } else {
            coordinate = std::clamp(coordinate, Fixed::fromInt(cell), Fixed::fromInt(cell + 1) - Fixed{1});
        }
    };
    cross(point.x, block.x, 0);
    cross(point.z, block.z, 1);
    return atHeight(point, Fixed::fromInt(block.y));
}

Fixed roomToward(const NavLayer& layer, Vec3 from, Vec2 direction, Fixed limit)
{
    constexpr Fixed stride = 0.5_fx; ///< Metres.
    BlockPos block = blockAt(from);
    const Place* start = layer.placeAt(block);
    if (start == nullptr || Fixed::fromInt(start->clearance) >= limit) {
        return start == nullptr ? 0_fx : limit;
    }
    for (Fixed distance = stride; distance < limit; distance += stride) {
        const Vec2 point = from.flat() + direction * distance;
        block = {point.x.floor(), block.y, point.z.floor()};
        if (const Place* place = layer.placeNear(block)) {
            block.y = place->y;
            // Nothing is nearer than its clearance, but only an only place can be known without walking to
            // it.
            const Fixed leap = Fixed::fromInt(place->clearance - 1);
            const Vec2 landing = point + direction * leap;
            if (const Surface surface = layer.surfaceAt(landing.x.floor(), landing.z.floor());
                leap > 0_fx && surface.isOnlyPlace) {
                distance += leap - stride;
                block.y = layer.heightOf(surface);
            }
        } else if (!isPost(layer, block)) {
            // The last stride went into the wall. Two halvings find its face to a sixteenth of a metre.
            Fixed face = distance - stride / 2;
            for (const Fixed part : {stride / 4, stride / 8}) {
                const Vec2 probe = from.flat() + direction * face;
                face +=
                    layer.placeNear({probe.x.floor(), block.y, probe.z.floor()}) != nullptr ? part : -part;
            }
            return face;
        }
    }
    return limit;
}

} // namespace echelon
