#include "strip.hpp"

#include <cassert>

namespace echelon {

int divideRounding(int top, int bottom)
{
    assert(bottom > 0);
    return (2 * top + (top < 0 ? -bottom : bottom)) / (2 * bottom);
}

Strip::Strip(BlockPos from, BlockPos to)
    : from_(from), to_(to), steps_(std::max({std::abs(to.x - from.x), std::abs(to.z - from.z), 1})),
      along_(std::abs(to.x - from.x) >= std::abs(to.z - from.z) ? BlockPos{to.x < from.x ? -1 : 1, 0, 0}
                                                                : BlockPos{0, 0, to.z < from.z ? -1 : 1})
{
}

BlockPos Strip::at(int step) const
{
    const BlockPos way = (to_ - from_) * std::clamp(step, 0, steps_);
    return from_ + BlockPos{divideRounding(way.x, steps_), divideRounding(way.y, steps_),
                            divideRounding(way.z, steps_)};
}

std::pair<int, int> Strip::spanAt(int step, int width) const
{
    const auto shiftAt = [&](int other) {
        const BlockPos shift = at(other) - at(step);
        return along_.x != 0 ? shift.z : shift.x;
    };
    const auto [low, high] = std::minmax({0, shiftAt(step + 1), shiftAt(width > 2 ? step - 1 : step)});
    return {low - (width - 1) / 2, high + width / 2};
}

int bedAt(const World& world, BlockPos column)
{
    column.y = world.groundAt(column.x, column.z);
    while (column.y > world.bounds().low.y && !isSolid(world.at(column - BlockPos{0, 1, 0}))) {
        --column.y;
    }
    return column.y;
}

int groundUnderWorksAt(const World& world, BlockPos column)
{
    column.y = world.groundAt(column.x, column.z) - 1;
    while (column.y > world.bounds().low.y &&
           (isMasonry(world.at(column)) || world.at(column) == Material::Air)) {
        --column.y;
    }
    return column.y + 1;
}

void addStack(const World& world, std::vector<BlockBox>& boxes, BlockPos column, int low, int high)
{
    const BlockBox box =
        BlockBox{{column.x, low, column.z}, {column.x, high, column.z}}.clippedTo(world.bounds());
    if (!box.isEmpty()) {
        boxes.push_back(box);
    }
}

} // namespace echelon
