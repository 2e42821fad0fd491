#include "echelon/sim/viewsheds.hpp"

#include "echelon/base/random.hpp"

namespace echelon {
namespace {

/// Metres: far enough to enter every cell that it reaches, from anywhere in its own.
int rangeOf(const Eye& eye)
{
    return (eye.radius + 1) * GroundMask::cellSize;
}

} // namespace

Eye Eye::of(const UnitType& type, Vec3 feet, bool isRoofed)
{
    constexpr Fixed mostFromHeight = 16_fx; ///< Metres.
    const Fixed range = type.sight + std::clamp(feet.y, 0_fx, mostFromHeight);
    return {atHeight(feet.flat(), feet.y + type.height * heightShare),
            std::min(longestRadius, range.floor() / GroundMask::cellSize), isRoofed};
}

void Viewshed::add(int x, int z)
{
    if (reaches(x, z)) {
        rows[z - row + radius] |= std::uint64_t{1} << (x - column + radius);
    }
}

void Viewshed::addTo(GroundMask& mask) const
{
    for (int i = 0; i < std::ssize(rows); ++i) {
        mask.addRun(column - radius, row - radius + i, rows[i]);
    }
}

std::size_t Viewsheds::HashOfEye::operator()(const Eye& eye) const
{
    const auto bits = [](Fixed value) { return std::uint64_t{static_cast<std::uint32_t>(value.raw)}; };
    return scramble((bits(eye.position.x) << 32 | bits(eye.position.z)) +
                    bits(eye.position.y) * Eye::longestRadius + eye.radius);
}

void Viewsheds::keepUp(const World& world)
{
    constexpr std::uint32_t roundsKept = 256;
    if (reliefs_.empty()) {
        cells_ = GroundMask(world.bounds());
        reliefs_.resize(static_cast<std::size_t>(cells_.across()) * cells_.down());
    }
    for (const BlockBox& changed : skyline_.keepUp(world)) {
        const auto [left, top] =
            cells_.cellOf(footOf(changed.grownBy(1).clippedTo(world.bounds()).low).flat());
        const auto [right, bottom] =
            cells_.cellOf(footOf(changed.grownBy(1).clippedTo(world.bounds()).high).flat());
        forBlocksIn({{left, 0, top}, {right, 0, bottom}},
                    [&](BlockPos cell) { reliefs_[cell.z * cells_.across() + cell.x] = Relief::Unknown; });
        std::erase_if(kept_, [&](const auto& entry) {
            const BlockPos eye = blockAt(entry.first.position);
            return changed.grownBy(rangeOf(entry.first) + 2).coversColumn(eye.x, eye.z);
        });
    }
    if (++round_ % roundsKept == 0) {
        std::erase_if(kept_, [&](const auto& entry) { return round_ - entry.second.lastRound > roundsKept; });
    }
}

const Viewshed& Viewsheds::of(const World& world, const Eye& eye)
{
    const auto [entry, isNew] = kept_.try_emplace(eye);
    if (isNew) {
        entry->second.viewshed = survey(world, eye);
    }
    entry->second.lastRound = round_;
    return entry->second.viewshed;
}

Viewshed Viewsheds::survey(const World& world, const Eye& eye)
{
    constexpr Fixed headHeight = 1.6_fx; ///< Metres.
    const auto [column, row] = cells_.cellOf(eye.position.flat());
    Viewshed viewshed{column, row, eye.radius, std::vector<std::uint64_t>(2 * eye.radius + 1)};
    skyline_.measureAround(world, blockAt(eye.position), rangeOf(eye) + 2);
    const BlockPos corner = world.bounds().low;
    viewshed.add(column, row);
    if (!eye.isRoofed) {
        skyline_.sweep(eye.position, rangeOf(eye), GroundMask::cellSize - 1, [&](int x, int z) {
            viewshed.add((x - corner.x) / GroundMask::cellSize, (z - corner.z) / GroundMask::cellSize);
        });
        return viewshed;
    }
    // He sees out only by the mouth. The cells right round him are lit, so that his own tunnel is not drawn
    // dark.
    forBlocksIn(BlockBox{{column, 0, row}, {column, 0, row}}
                    .grownBy(eye.radius)
                    .clippedTo({{}, {cells_.across() - 1, 0, cells_.down() - 1}}),
                [&](BlockPos cell) {
                    const Vec2 middle = middleOfCell(world, cell.x, cell.z);
                    const bool isNextToHim =
                        std::abs(cell.x - viewshed.column) <= 1 && std::abs(cell.z - viewshed.row) <= 1;
                    if (isNextToHim || (viewshed.reaches(cell.x, cell.z) &&
                                        isInPlainView(world, atHeight(middle, skylineAt(middle) + headHeight),
                                                      eye.position))) {
                        viewshed.add(cell.x, cell.z);
                    }
                });
    return viewshed;
}

bool Viewsheds::isBroken(const World& world, int column, int row)
{
    Relief& relief = reliefs_[row * cells_.across() + column];
    if (relief == Relief::Unknown) {
        const BlockPos low =
            world.bounds().low + BlockPos{column * GroundMask::cellSize, 0, row * GroundMask::cellSize};
        skyline_.measureAround(world, low, GroundMask::cellSize);
        const BlockBox cell =
            BlockBox{low, low + BlockPos{GroundMask::cellSize - 1, 0, GroundMask::cellSize - 1}}.clippedTo(
                world.bounds());
        relief = Relief::Even;
        forBlocksIn(cell, [&](BlockPos block) {
            const int height = skyline_.at(block.x, block.z).solid;
            const int before = skyline_.at(std::max(block.x - 1, low.x), block.z).solid;
            const int above = skyline_.at(block.x, std::max(block.z - 1, low.z)).solid;
            relief = std::abs(height - before) > 1 || std::abs(height - above) > 1 ? Relief::Broken : relief;
        });
    }
    return relief == Relief::Broken;
}

Vec2 Viewsheds::middleOfCell(const World& world, int column, int row)
{
    const BlockBox& bounds = world.bounds();
    return footOf({std::min(bounds.high.x,
                            bounds.low.x + column * GroundMask::cellSize + GroundMask::cellSize / 2),
                   0,
                   std::min(bounds.high.z,
                            bounds.low.z + row * GroundMask::cellSize + GroundMask::cellSize / 2)})
        .flat();
}

} // namespace echelon
