#include "detour_routes.hpp"

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <glm/geometric.hpp>

#include <stdexcept>

namespace echelon::bench {
namespace {

// Two cells to a block keep every doorway open. The rest is as in Recast's own demonstration, but with no
// limit to an edge's length, which gives the fewest polygons.
constexpr int cellsInABlock = 2;
constexpr float cellSize = 1.0F / cellsInABlock;
constexpr int walkableHeight = 4; ///< Cells.
constexpr float greatestError = 1.3F;
constexpr int mergedRegionArea = 400;
constexpr int longestCorridor = 4096;
constexpr int mostNodes = 65535;

void require(bool isDone)
{
    if (!isDone) {
        throw std::runtime_error("Recast or Detour refused the map");
    }
}

template <class T>
auto owned(T* made, void (*release)(T*))
{
    return std::unique_ptr<T, void (*)(T*)>(made, release);
}

void addOpenCells(rcContext& context, const World& world, rcHeightfield& field)
{
    const BlockPos size = world.bounds().high + BlockPos{1, 0, 1};
    const glm::vec3 low{0};
    const glm::vec3 high{size.x, walkableHeight, size.z};
    require(rcCreateHeightfield(&context, field, size.x * cellsInABlock, size.z * cellsInABlock, &low.x,
                                &high.x, cellSize, cellSize));
    for (int z = 0; z < field.height; ++z) {
        for (int x = 0; x < field.width; ++x) {
            if (const BlockPos cell{x / cellsInABlock, 0, z / cellsInABlock};
                world.at(cell) == Material::Air && isSolid(world.at(cell - BlockPos{0, 1, 0}))) {
                require(rcAddSpan(&context, field, x, z, 0, 1, RC_WALKABLE_AREA, 1));
            }
        }
    }
}

void buildMesh(const World& world, dtNavMesh& mesh)
{
    rcContext context(false);
    const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
    const auto compact = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    addOpenCells(context, world, *field);
    require(rcBuildCompactHeightfield(&context, walkableHeight, 1, *field, *compact) &&
            rcBuildDistanceField(&context, *compact) &&
            rcBuildRegions(&context, *compact, 0, 0, mergedRegionArea) &&
            rcBuildContours(&context, *compact, greatestError, 0, *contours) &&
            rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons));
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams params{};
    params.verts = polygons->verts;
    params.vertCount = polygons->nverts;
    params.polys = polygons->polys;
    params.polyFlags = polygons->flags;
    params.polyAreas = polygons->areas;
    params.polyCount = polygons->npolys;
    params.nvp = polygons->nvp;
    rcVcopy(params.bmin, polygons->bmin);
    rcVcopy(params.bmax, polygons->bmax);
    params.cs = params.ch = cellSize;
    params.walkableClimb = 1;
    params.walkableHeight = 2;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size) &&
            dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)));
}

} // namespace

DetourRoutes::DetourRoutes(const World& world)
    : mesh_(dtAllocNavMesh(), dtFreeNavMesh), query_(dtAllocNavMeshQuery(), dtFreeNavMeshQuery),
      corridor_(longestCorridor), corners_(longestCorridor)
{
    buildMesh(world, *mesh_);
    require(dtStatusSucceed(query_->init(mesh_.get(), mostNodes)));
}

std::optional<double> DetourRoutes::lengthOf(BlockPos from, BlockPos to)
{
    const dtQueryFilter filter;
    const auto locate = [&](BlockPos block, glm::vec3& point) {
        const glm::vec3 middle = glm::vec3(block.x, 0, block.z) + 0.5F;
        const glm::vec3 reach{1};
        dtPolyRef polygon = 0;
        query_->findNearestPoly(&middle.x, &reach.x, &filter, &polygon, &point.x);
        return polygon;
    };
    glm::vec3 start{};
    glm::vec3 end{};
    const dtPolyRef first = locate(from, start);
    const dtPolyRef last = locate(to, end);
    int polygons = 0;
    query_->findPath(first, last, &start.x, &end.x, &filter, corridor_.data(), &polygons, longestCorridor);
    if (polygons == 0 || corridor_[polygons - 1] != last) {
        return std::nullopt;
    }
    int corners = 0;
    query_->findStraightPath(&start.x, &end.x, corridor_.data(), polygons, &corners_.front().x, nullptr,
                             nullptr, &corners, longestCorridor);
    double length = 0;
    for (int i = 1; i < corners; ++i) {
        length += glm::distance(corners_[i - 1], corners_[i]);
    }
    return length;
}

} // namespace echelon::bench
