// Terrain from a PNG picture whose brightness is height.
#pragma once

#include "echelon/base/progress.hpp"
#include "echelon/base/result.hpp"
#include "echelon/world/world.hpp"

#include <filesystem>

namespace echelon {

struct HeightmapScale {
    static constexpr int mostHeight = 100;

    int height = 40;  ///< Blocks from black to white; for Terrain-RGB, from the lowest point to the highest.
    int seaDepth = 0; ///< Blocks from the lowest ground up to the sea's surface, which is y = 0.
    bool isTerrainRgb = false;
};

/// Judged by the file's first bytes or else its name, so that a damaged picture is still reported as one.
bool isPngFile(const std::filesystem::path& path);

/// Column c of row r becomes x = c, z = r.
Result<World> loadHeightmap(const std::filesystem::path& path, const HeightmapScale& scale,
                            const Progress& progress = {});

} // namespace echelon
