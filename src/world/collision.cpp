#include "echelon/world/collision.hpp"

namespace echelon {
namespace {

struct Axis {
    Fixed Vec3::*point;
    int BlockPos::*block;
};

Fixed sweepAlong(const Barriers& barriers, UprightBox box, Vec3 base, Axis axis, Fixed distance)
{
    const BlockBox before = box.blocksAt(base);
    base.*axis.point += distance;
    const BlockBox after = box.blocksAt(base);

    const bool isUpright = axis.point == &Vec3::y;
    const int step = distance > 0_fx ? 1 : -1;
    const BlockPos BlockBox::*front = step > 0 ? &BlockBox::high : &BlockBox::low;
    BlockBox layer = before;
    for (int at = before.*front.*axis.block; at != after.*front.*axis.block;) {
        at += step;
        layer.low.*axis.block = layer.high.*axis.block = at;
        if (barriers.touch(layer)) {
            return step > 0 ? Fixed::fromInt(at) - (isUpright ? box.height : box.halfWidth)
                            : Fixed::fromInt(at + 1) + (isUpright ? 0_fx : box.halfWidth);
        }
    }
    return base.*axis.point;
}

} // namespace

bool Barriers::touch(const BlockBox& blocks) const
{
    const BlockBox& bounds = world.bounds();
    if (!bounds.coversColumn(blocks.low.x, blocks.low.z) ||
        !bounds.coversColumn(blocks.high.x, blocks.high.z) || blocks.low.y < bounds.low.y) {
        return true;
    }
    bool isSolidInside = false;
    forBlocksIn(blocks, [&](BlockPos block) { isSolidInside = isSolidInside || isSolid(world.at(block)); });
    return isSolidInside || std::ranges::any_of(obstacles, [&](const BlockBox& obstacle) {
               return obstacle.overlaps(blocks);
           });
}

Vec3 sweep(const Barriers& barriers, UprightBox box, Vec3 base, Vec3 motion)
{
    for (const Axis axis :
         {Axis{&Vec3::y, &BlockPos::y}, {&Vec3::x, &BlockPos::x}, {&Vec3::z, &BlockPos::z}}) {
        base.*axis.point = sweepAlong(barriers, box, base, axis, motion.*axis.point);
    }
    return base;
}

} // namespace echelon
