// Terrain from a PNG picture whose brightness or colour is height.
#pragma once

#include "echelon/base/progress.hpp"
#include "echelon/base/result.hpp"
#include "echelon/world/world.hpp"

#include <filesystem>

namespace echelon {

struct HeightmapScale {
    static constexpr int mostHeight = 100;

    int height = 40;  ///< Blocks from black to white, or from the lowest point to the highest.
    int seaDepth = 0; ///< Blocks from the lowest ground up to the sea's surface, which is y = 0.
    bool isTerrainRgb = false;
    bool isTerrarium = false;
    bool stretches = false; ///< Greys go from the lowest point to the highest, as colours always do.
};

/// Hears of what is no mistake, but may not be what the player meant.
using Remark = std::function<void(const std::string&)>;

/// Judged by the file's first bytes or else its name, so that a damaged picture is still reported as one.
bool isPngFile(const std::filesystem::path& path);

/// Column c of row r becomes x = c, z = r.
Result<World> loadHeightmap(const std::filesystem::path& path, const HeightmapScale& scale,
                            const Progress& progress = {}, const Remark& remark = {});

} // namespace echelon
