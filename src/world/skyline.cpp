#include "echelon/world/skyline.hpp"

namespace echelon {
namespace {

/// `blocks` runs up from `floor`.
Skyline::Column skylineOf(std::span<const Material> blocks, int floor)
{
    int top = static_cast<int>(blocks.size());
    while (top > 0 && blocks[top - 1] == Material::Air) {
        --top;
    }
    int ground = top;
    if (top > 0 && blocks[top - 1] == Material::Leaves) {
        while (ground > 0 && (blocks[ground - 1] == Material::Air || isTree(blocks[ground - 1]))) {
            --ground;
        }
        const bool isThicket = blocks[std::min(ground + 1, top - 1)] == Material::Leaves;
        ground = isThicket ? top : ground;
    }
    return {static_cast<std::int16_t>(floor + ground), static_cast<std::int16_t>(floor + top)};
}

} // namespace

std::vector<BlockBox> Skyline::keepUp(const World& world)
{
    std::vector<BlockBox> changed;
    if (columns_.empty()) {
        bounds_ = world.bounds();
        chunksInTile_ = chunkOf(bounds_.high).y - chunkOf(bounds_.low).y + 1;
        columns_.resize(indexOf(bounds_.high.x, bounds_.high.z) + 1);
        tileRevisions_.resize(world.chunkCount() / chunksInTile_);
    }
    if (std::exchange(worldRevision_, world.revision()) == world.revision()) {
        return changed;
    }
    for (std::size_t tile = 0; tile < tileRevisions_.size(); ++tile) {
        if (tileRevisions_[tile] && tileRevisions_[tile] != revisionOf(world, tile)) {
            measure(world, tile);
            changed.push_back(boxOf(world, tile));
        }
    }
    return changed;
}

void Skyline::measureAround(const World& world, BlockPos middle, int reach)
{
    const BlockBox area = BlockBox{middle, middle}.grownBy(reach).clippedTo(bounds_);
    for (int z = chunkOf(area.low).z; z <= chunkOf(area.high).z; ++z) {
        for (int x = chunkOf(area.low).x; x <= chunkOf(area.high).x; ++x) {
            if (const std::size_t tile = world.indexOf({x, chunkOf(bounds_.low).y, z}) / chunksInTile_;
                !tileRevisions_[tile]) {
                measure(world, tile);
            }
        }
    }
}

void Skyline::measure(const World& world, std::size_t tile)
{
    std::array<Material, World::maxHeight> storage{};
    const auto blocks = std::span(storage).first(bounds_.size().y);
    BlockBox bottoms = boxOf(world, tile);
    bottoms.high.y = bottoms.low.y;
    forBlocksIn(bottoms, [&](BlockPos bottom) {
        world.readColumn(bottom, blocks);
        columns_[indexOf(bottom.x, bottom.z)] = skylineOf(blocks, bottom.y);
    });
    tileRevisions_[tile] = revisionOf(world, tile);
}

std::uint32_t Skyline::revisionOf(const World& world, std::size_t tile) const
{
    std::uint32_t sum = 0;
    for (std::size_t chunk = 0; chunk < chunksInTile_; ++chunk) {
        sum += world.chunkRevision(tile * chunksInTile_ + chunk);
    }
    return sum;
}

BlockBox Skyline::boxOf(const World& world, std::size_t tile) const
{
    BlockBox box = BlockBox::of(world.chunkPosition(tile * chunksInTile_));
    box.high.y = bounds_.high.y;
    return box.clippedTo(bounds_);
}

bool isInPlainView(const World& world, Vec3 eye, Vec3 point)
{
    const Vec2 way = point.flat() - eye.flat();
    const int steps = (std::max({abs(way.x), abs(way.z), abs(point.y - eye.y)}) * 2).ceil();
    // From the far end, because that is where cover usually is.
    for (int step = steps - 1; step > 0; --step) {
        const Fixed share = Fixed::ratio(step, steps);
        if (stopsClicks(
                world.at(blockAt(atHeight(eye.flat() + way * share, eye.y + (point.y - eye.y) * share))))) {
            return false;
        }
    }
    return true;
}

bool isRoofed(const World& world, BlockPos block)
{
    for (++block.y; block.y <= world.bounds().high.y; ++block.y) {
        if (const Material material = world.at(block); isSolid(material) && !isTree(material)) {
            return true;
        }
    }
    return false;
}

} // namespace echelon
