#pragma once

#include "echelon/world/ray.hpp"

#include <memory>

namespace echelon {

struct TerrainVertex {
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::int16_t z = 0;
    std::uint8_t material = 0;
    std::uint8_t details =
        0; ///< Bits 0 to 2: the face, +x -x +y -y +z -z. 3 and 4: the shade. 5 and 6: the corner.

    int face() const { return details & 7; }
    int shade() const { return details >> 3 & 3; }
    friend bool operator==(const TerrainVertex&, const TerrainVertex&) = default;
};

/// Four vertices for each quad, anticlockwise from outside.
struct ChunkMesh {
    std::vector<TerrainVertex> solid;
    std::vector<TerrainVertex> water;

    friend bool operator==(const ChunkMesh&, const ChunkMesh&) = default;
};

/// Makes the visible faces of a chunk, with shaded corners, merging neighbours that look alike.
class Mesher {
public:
    Mesher();
    Mesher(Mesher&& other) noexcept;
    Mesher& operator=(Mesher&& other) noexcept;
    ~Mesher();

    /// The result lasts until the next call. Blocks from `ceiling` up are cut away, and the cut is drawn
    /// dark.
    const ChunkMesh& mesh(const World& world, std::size_t chunk, int ceiling = noCeiling);

private:
    class Work;
    std::unique_ptr<Work> work_;
};

} // namespace echelon
