#pragma once

#include "echelon/base/progress.hpp"
#include "echelon/world/world.hpp"

#include <functional>

namespace echelon {

/// Fills an empty column up to just under `surface`, and with the sea above that.
void buildColumn(World& world, BlockPos surface, bool isCliff);

/// Fills an empty world up to a height for each column, row by row: sea, beaches, turf and bare cliffs.
void raiseLand(World& world, std::span<const int> heights, const Progress& progress);

inline constexpr Fixed seaDepth = 9_fx;    ///< Metres.
inline constexpr Fixed campRadius = 27_fx; ///< Metres of level ground.

/// Whatever an island's shape asks for, the sea is deep at the edge of its world.
Fixed highestGroundAt(Vec2 point, int size);

/// A square of sea centred on the origin, with the land in it. It takes the first two fifths of the progress
/// bar.
World raiseIsland(int size, const std::function<int(Vec2)>& heightAt, const Progress& progress);

} // namespace echelon
