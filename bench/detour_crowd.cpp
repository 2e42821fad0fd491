#include "detour_crowd.hpp"

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <stdexcept>

namespace echelon::bench {
namespace {

void buildSquare(dtNavMesh& mesh)
{
    constexpr unsigned short side = 512;
    constexpr unsigned short none = 0xffff;
    const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const std::array<unsigned short, 8> polygon{0, 1, 2, 3, none, none, none, none};
    const unsigned short flags = 1;
    const unsigned char area = 0;

    dtNavMeshCreateParams params{};
    params.verts = corners.data();
    params.vertCount = 4;
    params.polys = polygon.data();
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.nvp = 4;
    params.bmin[0] = params.bmin[2] = -0.5F * side;
    params.bmax[0] = params.bmax[2] = 0.5F * side;
    params.bmax[1] = params.cs = params.ch = params.walkableClimb = 1;
    params.walkableHeight = 2;
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size) ||
        dtStatusFailed(mesh.init(data, size, DT_TILE_FREE_DATA))) {
        throw std::runtime_error("Detour refused the mesh");
    }
}

std::array<float, 3> floatsOf(Vec3 point)
{
    return {point.x.toFloat(), point.y.toFloat(), point.z.toFloat()};
}

} // namespace

DetourCrowd::DetourCrowd(const Units& units, const Positions& starts)
    : mesh_(dtAllocNavMesh(), dtFreeNavMesh), crowd_(dtAllocCrowd(), dtFreeCrowd)
{
    buildSquare(*mesh_);
    crowd_->init(static_cast<int>(units.size()), 0.4F, mesh_.get());

    // The "low" quality of Recast's own demonstration.
    dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    crowd_->setObstacleAvoidanceParams(0, &avoidance);

    dtCrowdAgentParams agent{};
    agent.radius = 0.4F;
    agent.height = 1.8F;
    agent.maxAcceleration = 20;
    agent.maxSpeed = 4;
    agent.collisionQueryRange = 2;
    agent.pathOptimizationRange = 12;
    agent.separationWeight = 2;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION;
    const dtPolyRef square = mesh_->getPolyRefBase(std::as_const(*mesh_).getTile(0));
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        crowd_->requestMoveTarget(crowd_->addAgent(floatsOf(starts[unit]).data(), &agent), square,
                                  floatsOf(units.posts[unit]).data());
    }
}

void DetourCrowd::tick()
{
    crowd_->update(1.0F / ticksPerSecond, nullptr);
}

std::vector<Vec2> DetourCrowd::positions() const
{
    std::vector<Vec2> points(crowd_->getAgentCount());
    for (int i = 0; i < std::ssize(points); ++i) {
        points[i] = {Fixed::fromDouble(crowd_->getAgent(i)->npos[0]),
                     Fixed::fromDouble(crowd_->getAgent(i)->npos[2])};
    }
    return points;
}

} // namespace echelon::bench
