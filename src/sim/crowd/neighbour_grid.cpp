#include "neighbour_grid.hpp"

#include <bit>
#include <numeric>

namespace echelon {

void NeighbourGrid::fitTo(std::span<const Members> blocks)
{
    constexpr unsigned fewestRows = 8; ///< No search may come round to a row that it has been through.
    constexpr unsigned mostCellsForAUnit = 3;
    Vec2 low = std::ranges::find_if(blocks, [](const Members& block) { return !block.units.empty(); })->low;
    Vec2 high = low;
    std::size_t count = 0;
    for (const Members& block : blocks) {
        if (!block.units.empty()) {
            low = {std::min(low.x, block.low.x), std::min(low.z, block.low.z)};
            high = {std::max(high.x, block.high.x), std::max(high.z, block.high.z)};
            count += block.units.size();
        }
    }
    firstColumn_ = low.x.raw >> cellBits;
    columns_ = (high.x.raw >> cellBits) - firstColumn_ + 1;
    firstRow_ = low.z.raw >> rowBits;
    const auto spanned = static_cast<unsigned>((high.z.raw >> rowBits) - firstRow_ + 1);
    const unsigned affordable = std::bit_floor(static_cast<unsigned>(count * mostCellsForAUnit / columns_));
    const unsigned rows = std::max(fewestRows, std::min(affordable, std::bit_ceil(spanned)));
    rowMask_ = static_cast<int>(rows) - 1;
    rowsUsed_ = static_cast<int>(std::min(rows, spanned));
    starts_.resize(rows * columns_ + 1);
    std::fill(starts_.begin() + rowsUsed_ * columns_, starts_.end(), count);
}

void NeighbourGrid::sort(const Positions& positions, std::span<Members> blocks, const Workers& workers)
{
    fitTo(blocks);
    cellsOfBlock_.resize(blocks.size());
    workers.forEach(
        blocks.size(), 1,
        [&, row = firstRow_, mask = rowMask_, column = firstColumn_, columns = columns_](std::size_t i) {
            Members& block = blocks[i];
            block.cells.resize(block.units.size());
            block.places.resize(block.units.size());
            std::uint32_t first = std::numeric_limits<std::uint32_t>::max();
            std::uint32_t last = 0;
            for (std::size_t member = 0; member < block.units.size(); ++member) {
                const Vec2 point = positions.flat(block.units[member]);
                const std::uint32_t cell =
                    (((point.z.raw >> rowBits) - row) & mask) * columns + (point.x.raw >> cellBits) - column;
                block.cells[member] = cell;
                first = std::min(first, cell);
                last = std::max(last, cell);
            }
            cellsOfBlock_[i] = {first, last};
        });
    // Each thread sorts a band of rows by itself.
    const std::size_t bands = std::min(workers.threads(), blocks.size());
    const auto edgeOf = [&](std::size_t band) {
        return static_cast<std::uint32_t>(rowsUsed_ * band / bands * columns_);
    };
    workers.forEach(bands, 1, [&](std::size_t band) { sortBand(blocks, edgeOf(band), edgeOf(band + 1)); });
}

std::size_t NeighbourGrid::mostPlacesApart(Fixed reach) const
{
    std::size_t mostInARow = 0;
    for (int row = firstRow_; row < firstRow_ + rowsUsed_; ++row) {
        mostInARow = std::max<std::size_t>(mostInARow, startsOf(row)[columns_] - startsOf(row)[0]);
    }
    return mostInARow * (rowsEachWay(reach.raw + 1) + 1); // A search's reach is a float, and may round up.
}

/// A counting sort of the cells from `first` to before `last`. Each cell's count becomes its end, and filling
/// from the back turns that into its start.
void NeighbourGrid::sortBand(std::span<Members> blocks, std::uint32_t first, std::uint32_t last)
{
    std::uint32_t* starts = starts_.data();
    const auto touches = [&](std::size_t i) {
        return cellsOfBlock_[i].first < last && cellsOfBlock_[i].second >= first;
    };
    std::fill(starts + first, starts + last, 0);
    std::size_t before = 0;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (!touches(i)) {
            before += cellsOfBlock_[i].second < first ? blocks[i].cells.size() : 0;
            continue;
        }
        prefetchAll(std::span(blocks[std::min(i + 1, blocks.size() - 1)].cells));
        for (const std::uint32_t cell : blocks[i].cells) {
            before += cell < first ? 1 : 0;
            if (cell - first < last - first) {
                ++starts[cell];
            }
        }
    }
    std::inclusive_scan(starts + first, starts + last, starts + first, std::plus<>(),
                        static_cast<std::uint32_t>(before));
    for (std::size_t i = blocks.size(); i-- > 0;) {
        Members& block = blocks[i];
        prefetchAll(std::span(blocks[i - std::min<std::size_t>(i, 1)].cells));
        for (std::size_t member = touches(i) ? block.cells.size() : 0; member-- > 0;) {
            if (const std::uint32_t cell = block.cells[member]; cell - first < last - first) {
                block.places[member] = --starts[cell];
            }
        }
    }
}

} // namespace echelon
