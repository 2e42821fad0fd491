// The stages that build a layer, in order. Each may read what the earlier ones left in neighbouring tiles.
#pragma once

#include "echelon/nav/nav_layer.hpp"
#include "echelon/world/world.hpp"

namespace echelon {

void findPlaces(Tile& tile, const World& world, std::span<const BlockBox> obstacles, int bodyHeight);

/// For a wide body: the places of the next thinner layer that have ground all round them.
void findWidePlaces(Tile& tile, const Tile& thinner);

void linkSides(Tile& tile, const NavLayer& layer);

/// Returns the links of every place, diagonals added, and changes nothing: other threads are reading.
std::vector<std::uint8_t> withDiagonals(const Tile& tile, const NavLayer& layer);

/// The tiles outside `changed` must be right already.
void measureClearance(NavLayer& layer, std::span<const int> changed);

void findRegions(Tile& tile);
void placeGates(Tile& tile, const NavLayer& layer);
void measureCrossings(Tile& tile);

} // namespace echelon
