// Soldiers in a block, blocks in an army and groups side by side are all laid out the same way: in rows.
// Offsets are as seen by the formation, with x to the right and -z ahead.
#pragma once

#include "echelon/sim/unit_group.hpp"

namespace echelon {

struct RowItem {
    Vec2 position; ///< Where it is now, which decides its place, so that paths cross as little as they can.
    Vec2 size;     ///< The room it takes across and along.
    int band = 0;  ///< Lower bands stand in front, and two bands never share a row.
};

struct RowPlan {
    int firstRow = 1;
    int growth = 0; ///< How many more each row holds than the one before.

    /// If set, a row holds as many as fit in this many metres, in place of a number.
    std::optional<Fixed> width;
};

/// The middle of each item, with the middle of the first row's front edge at the origin.
std::vector<Vec2> layOutRows(std::span<const RowItem> items, const RowPlan& plan);

} // namespace echelon
