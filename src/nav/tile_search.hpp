// Searches that stay inside one tile.
#pragma once

#include "echelon/nav/tile.hpp"

namespace echelon {

/// The walking distance from `origin` to each place, or `unreachable`.
void measureDistances(const Tile& tile, int origin, std::span<std::uint16_t> distances);

/// For each place, the clearance at the narrowest point of the widest way to it from `origin`.
std::vector<std::uint8_t> measureWidestWays(const Tile& tile, int origin);

/// Walks away from the walls for as long as that gains room.
int roomiestPlaceNear(const Tile& tile, int origin);

/// Appends the places from `from` down to the origin of `distances`, both included.
void descend(const Tile& tile, int from, std::span<const std::uint16_t> distances,
             std::vector<BlockPos>& out);

/// The same with only both ends and the places where the way turns. `to` is the origin.
void descendByTurns(const Tile& tile, int from, int to, std::span<const std::uint16_t> distances,
                    std::vector<BlockPos>& out);

/// What a metre costs a group that wants more clearance than there is, over and above its length.
constexpr Cost crampCost(int clearance, int wanted)
{
    constexpr int crampWeight = 2; ///< Metres for each step of clearance lacking, right beside a wall.
    return clearance >= wanted ? 0 : crampWeight * straightCost * (wanted - clearance) / (clearance + 1);
}

/// Appends the way from `from` to `to`, both included, that best trades length against `crampCost`.
void findRoomyWay(const Tile& tile, int from, int to, int wantedClearance, std::vector<BlockPos>& out);

} // namespace echelon
