// Navigation is cut into tiles of 16 x 16 columns. A tile knows its places to stand, the gates on its
// borders, and the distance from each gate to each of its places. Long searches hop from gate to gate, and an
// edit rebuilds only the tiles near it.
#pragma once

#include "echelon/world/coordinates.hpp"

#include <array>
#include <limits>

namespace echelon {

inline constexpr int tileBits = 4;
inline constexpr int tileSize = 1 << tileBits;
inline constexpr int tileColumns = tileSize * tileSize;

/// Clearance is counted no further, which bounds how far the effect of an edit can reach.
inline constexpr int maxClearance = 10;

/// Directions 0 to 3 are +x, +z, -x and -z. Direction 4 + n is the diagonal between n and the next.
inline constexpr int sideCount = 4;
inline constexpr int directionCount = 8;
inline constexpr std::array<int, directionCount> stepX{1, 0, -1, 0, 1, -1, -1, 1};
inline constexpr std::array<int, directionCount> stepZ{0, 1, 0, -1, 1, 1, -1, -1};

constexpr int oppositeSide(int side)
{
    return side ^ 2;
}

constexpr int nextSide(int side)
{
    return (side + 1) % sideCount;
}

/// Searches count in tenths of a metre.
using Cost = int;
inline constexpr Cost straightCost = 10;
inline constexpr Cost diagonalCost = 14;
inline constexpr std::uint16_t unreachable = std::numeric_limits<std::uint16_t>::max();

constexpr Cost octileCost(int dx, int dz)
{
    dx = dx < 0 ? -dx : dx;
    dz = dz < 0 ? -dz : dz;
    return straightCost * std::max(dx, dz) + (diagonalCost - straightCost) * std::min(dx, dz);
}

using PlaceIndex = std::uint16_t;

/// Somewhere to stand: firm footing with room above it. A column can have several.
struct Place {
    static constexpr std::int16_t absent = std::numeric_limits<std::int16_t>::min();
    static constexpr std::uint8_t allLinks = 0xff;
    static constexpr int openSky = std::numeric_limits<std::uint8_t>::max(); ///< As headroom.

    std::int16_t y = absent;    ///< Of the feet.
    PlaceIndex below = 0;       ///< The next place down in this column; 0 if there is none.
    std::uint16_t region = 0;   ///< Places that can reach each other without leaving the tile share this.
    std::uint8_t column = 0;    ///< z * tileSize + x, within the tile.
    std::uint8_t headroom = 0;  ///< Blocks.
    std::uint8_t links = 0;     ///< A bit for each direction that can be walked.
    std::uint8_t clearance = 0; ///< Steps to the nearest place that lacks a link.

    bool exists() const { return y != absent; }
    bool leads(int direction) const { return (links >> direction & 1) != 0; }
    bool isWithinStepOf(int height) const { return y >= height - 1 && y <= height + 1; }
    friend bool operator==(const Place&, const Place&) = default;
};

/// Where routes cross into the next tile, which has the twin of this gate.
struct Gate {
    PlaceIndex place = 0;
    std::uint16_t region = 0; ///< This and `column` repeat the place's, so that searches need not fetch it.
    std::uint8_t side = 0;
    std::uint8_t column = 0;
    std::uint8_t clearance = 0;

    friend bool operator==(const Gate&, const Gate&) = default;
};

/// The way through a tile from one gate to another.
struct Crossing {
    std::uint16_t cost = unreachable;
    std::uint8_t clearance = 0; ///< At the narrowest point of the widest way.

    friend bool operator==(const Crossing&, const Crossing&) = default;
};

struct Tile {
    int x = 0; ///< Of the first column.
    int z = 0;

    /// The topmost place of each column, in order, and then all the lower ones.
    std::vector<Place> places;
    int regionCount = 0;
    bool isOpen = false; ///< One level, and nothing in the way inside it.

    /// Sorted by side. Along a border, both tiles list their gates in the same order.
    std::vector<Gate> gates;
    std::array<int, sideCount> firstGateOnSide{};
    std::vector<std::uint16_t> distances; ///< A row of places for each gate.
    std::vector<Crossing> crossings;      ///< A row of gates for each gate.

    BlockPos positionOf(const Place& place) const
    {
        return {x + place.column % tileSize, place.y, z + place.column / tileSize};
    }

    std::span<const std::uint16_t> distancesFrom(std::size_t gate) const
    {
        return std::span(distances).subspan(gate * places.size(), places.size());
    }

    /// The place of this column that is within a step of `y`. There cannot be two.
    const Place* placeNear(int column, int y) const
    {
        const Place* place = &places[column];
        while (!place->isWithinStepOf(y)) {
            if (place->below == 0) {
                return nullptr;
            }
            place = &places[place->below];
        }
        return place;
    }

    /// The linked neighbour's index, or -1 if there is no link or it leaves the tile.
    int neighbour(const Place& place, int direction) const
    {
        const unsigned toX = place.column % tileSize + stepX[direction];
        const unsigned toZ = place.column / tileSize + stepZ[direction];
        if (!place.leads(direction) || (toX | toZ) >= tileSize) {
            return -1;
        }
        const int column = static_cast<int>(toZ * tileSize + toX);
        if (places[column].below == 0) {
            return column;
        }
        const Place* from = &place;
        if (direction >= sideCount) { // A diagonal can climb twice, so it is followed as two steps.
            const int side = direction - sideCount;
            from = placeNear(place.column + stepZ[side] * tileSize + stepX[side], place.y);
        }
        return static_cast<int>(placeNear(column, from->y) - places.data());
    }

    friend bool operator==(const Tile&, const Tile&) = default;
};

} // namespace echelon
