#pragma once

#include "echelon/world/world.hpp"

#include <memory>

class dtNavMesh;
class dtNavMeshQuery;

namespace echelon::bench {

/// Detour's query on a mesh that Recast has made of a level map's open cells.
class DetourRoutes {
public:
    explicit DetourRoutes(const World& world);

    /// Finds the polygons at both ends, the corridor, and the taut way through it. Nothing if it ends short.
    std::optional<double> lengthOf(BlockPos from, BlockPos to);

private:
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh_;
    std::unique_ptr<dtNavMeshQuery, void (*)(dtNavMeshQuery*)> query_;
    std::vector<unsigned> corridor_;
    std::vector<glm::vec3> corners_;
};

} // namespace echelon::bench
