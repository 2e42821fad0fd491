// Rays serve the pointer and the crosshair, never the simulation, so they may use floating point.
#pragma once

#include "echelon/world/world.hpp"

#include <glm/vec3.hpp>

namespace echelon {

struct Ray {
    glm::dvec3 origin{};
    glm::dvec3 direction{}; ///< Of length 1.

    glm::dvec3 at(double distance) const { return origin + direction * distance; }
};

struct BlockHit {
    BlockPos block;
    BlockPos adjacent; ///< Across the face that was hit; the block itself if the ray began inside it.
    double distance = 0;
};

/// The stretch of a ray that lies in a box.
struct RaySpan {
    double enter = 0;
    double leave = 0;
    int axis = -1; ///< Of the face through which it enters; -1 if it begins inside.
};

std::optional<RaySpan> clipRay(const Ray& ray, glm::dvec3 low, glm::dvec3 high);

inline constexpr int noCeiling = std::numeric_limits<int>::max();

/// Walks the grid block by block to the first one that `stops` the ray. Those from `ceiling` up count as air.
std::optional<BlockHit> castRay(const World& world, const Ray& ray, bool (*stops)(Material) = isSolid,
                                int ceiling = noCeiling);

} // namespace echelon
