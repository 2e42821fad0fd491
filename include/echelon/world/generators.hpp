#pragma once

#include "echelon/base/progress.hpp"
#include "echelon/base/tunable.hpp"
#include "echelon/world/world.hpp"

namespace echelon {

/// A square plain centred on the origin, on which units stand at y = 0.
World makeFlatWorld(int size = 256);

struct IslandShape {
    Fixed land;
    Fixed raggedness;
    int hills = 0;
    int cliffs = 0;
    Fixed woods;
    Fixed rocks;

    static std::span<const Tunable<IslandShape>> tunables();
    void traverse(Archive& archive) { traverseTunables(archive, *this); }
};

struct IslandPlan {
    static constexpr int minSize = 128;

    std::uint64_t seed = 1;
    int size = 384; ///< Blocks across, sea included: `minSize` to `World::maxWidth`.

    /// Camps are level, treeless and dry, and a valley joins each to the next.
    std::vector<Vec2> camps;
    IslandShape shape = defaultsOf<IslandShape>();

    void traverse(Archive& archive)
    {
        archive.field("seed", seed);
        archive.field("size", size, minSize, World::maxWidth);
        archive.field("camps", camps);
        archive.field("shape", shape);
    }
};

/// An island centred on the origin, with the sea's surface at y = 0.
World makeIsland(const IslandPlan& plan, const Progress& progress = {});

} // namespace echelon
