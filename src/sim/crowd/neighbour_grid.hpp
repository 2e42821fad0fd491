#pragma once

#include "agent.hpp"

#include "echelon/base/prefetch.hpp"

namespace echelon {

/// Those of a block of units who are in the crowd, and the box round them.
struct Members {
    std::vector<UnitIndex> units;
    std::vector<std::uint32_t> cells;  ///< For the grid's own use.
    std::vector<std::uint32_t> places; ///< In its order, once it has sorted them.
    std::size_t awake = 0;             ///< So many come first.
    Vec2 low;
    Vec2 high;
    Fixed largestRadius; ///< Once they have been described.
};

inline constexpr std::size_t wordsInACacheLine = bytesInACacheLine / sizeof(std::int32_t);
inline constexpr UnitIndex menFetchedAhead = 256;

/// For a pass over the members, at every `wordsInACacheLine`: starts to fetch what all such passes read, for
/// as many who come later.
inline void fetchLine(const Units& units, UnitIndex unit, const Members& nextBlock, std::size_t member)
{
    prefetchAt(member, nextBlock.units, nextBlock.places);
    const UnitIndex later = unit + menFetchedAhead;
    if (later + wordsInACacheLine <= units.size()) {
        prefetchAt(later, units.positions.x, units.positions.y, units.positions.z, units.states);
        prefetchAll(std::span(&units.profiles[later], wordsInACacheLine));
    }
}

/// Sorts units into rows, and along each row from west to east, so that all who are near a point lie in three
/// short runs. Rows that are far apart may share their storage, which keeps the work in step with the number
/// of units however they are scattered.
class NeighbourGrid {
public:
    static constexpr int rowBits = Fixed::fractionBits + 1; ///< A row is 2 m deep,
    static constexpr int cellBits = Fixed::fractionBits;    ///< and a cell of it 1 m wide.

    /// Gives the members their places. There must be one at least.
    void sort(const Positions& positions, std::span<Members> blocks, const Workers& workers);

    /// How many rows a search covers on each side of its own, to reach so many raw units.
    static int rowsEachWay(int reach) { return (reach >> rowBits) + 1; }
    /// In the order, between one who searches so far and any whom he looks at.
    std::size_t mostPlacesApart(Fixed reach) const;

    int firstColumn() const { return firstColumn_; }
    int columns() const { return columns_; }
    /// For each column of a row and one more, the place in the order at which its units start. Rows are
    /// counted from z = 0, without end.
    const std::uint32_t* startsOf(int row) const
    {
        return &starts_[((row - firstRow_) & rowMask_) * columns_];
    }

private:
    void fitTo(std::span<const Members> blocks);
    void sortBand(std::span<Members> blocks, std::uint32_t first, std::uint32_t last);

    int firstColumn_ = 0;
    int columns_ = 1;
    int firstRow_ = 0;
    int rowsUsed_ = 0;
    int rowMask_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> cellsOfBlock_; ///< The first and the last.
};

} // namespace echelon
