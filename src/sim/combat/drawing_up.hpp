// Who stands in which file of a battle line.
#pragma once

#include "frontage.hpp"

namespace echelon {

/// Fewer fight each for himself.
inline constexpr std::size_t fewestForALine = 4;

/// Deals the men into files just as they stand, so that nobody has far to go. Those who are apart from the
/// `foremost`, or have no room between walls `room` metres to his left and right, join when they have come
/// up.
void drawUpLine(SimState& state, UnitGroup& group, std::span<const UnitIndex> men, UnitIndex foremost,
                Angle facing, std::optional<std::pair<Fixed, Fixed>> room);

/// Strikes off those who are gone, so that the men behind them step up, and takes in those who have come.
/// Returns whether anyone is left.
bool closeRanks(SimState& state, UnitGroup& group, std::span<const UnitIndex> men);

/// Sends men from the back of deep files to thin ones, and widens or narrows the line to suit.
void fillGaps(SimState& state, UnitGroup& group, const Frontage& frontage);

/// The men go back to their march or their posts.
void dismissLine(SimState& state, UnitGroup& group);

} // namespace echelon
