#include "echelon/world/ray.hpp"

#include <limits>

namespace echelon {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

BlockPos toBlock(glm::ivec3 cell)
{
    return {cell.x, cell.y, cell.z};
}

} // namespace

std::optional<RaySpan> clipRay(const Ray& ray, glm::dvec3 low, glm::dvec3 high)
{
    RaySpan span{0, never};
    for (int axis = 0; axis < 3; ++axis) {
        if (ray.direction[axis] == 0) {
            if (ray.origin[axis] < low[axis] || ray.origin[axis] >= high[axis]) {
                return std::nullopt;
            }
            continue;
        }
        const double toLow = (low[axis] - ray.origin[axis]) / ray.direction[axis];
        const double toHigh = (high[axis] - ray.origin[axis]) / ray.direction[axis];
        if (std::min(toLow, toHigh) >= span.enter) {
            span.enter = std::min(toLow, toHigh);
            span.axis = axis;
        }
        span.leave = std::min(span.leave, std::max(toLow, toHigh));
    }
    return span.enter < span.leave && span.leave < never ? std::optional(span) : std::nullopt;
}

std::optional<BlockHit> castRay(const World& world, const Ray& ray, bool (*stops)(Material), int ceiling)
{
    BlockBox bounds = world.bounds();
    bounds.high.y = std::clamp(ceiling - 1, bounds.low.y, bounds.high.y);
    const glm::dvec3 low(bounds.low.x, bounds.low.y, bounds.low.z);
    const glm::dvec3 high(bounds.high.x, bounds.high.y, bounds.high.z);
    const auto span = clipRay(ray, low, high + 1.0);
    if (!span) {
        return std::nullopt;
    }

    glm::ivec3 cell{};
    glm::ivec3 step{};
    for (int axis = 0; axis < 3; ++axis) {
        cell[axis] =
            static_cast<int>(std::clamp(std::floor(ray.at(span->enter)[axis]), low[axis], high[axis]));
        step[axis] = ray.direction[axis] < 0 ? -1 : 1;
    }
    // Measured from the origin each time, so that error does not build up along a long ray.
    const auto distanceToNextFace = [&](int axis) {
        const double face = cell[axis] + std::max(step[axis], 0);
        return ray.direction[axis] == 0 ? never : (face - ray.origin[axis]) / ray.direction[axis];
    };

    double distance = span->enter;
    int crossed = span->axis;
    while (bounds.contains(toBlock(cell))) {
        if (stops(world.at(toBlock(cell)))) {
            glm::ivec3 adjacent = cell;
            if (crossed >= 0) {
                adjacent[crossed] -= step[crossed];
            }
            return BlockHit{toBlock(cell), toBlock(adjacent), distance};
        }
        const std::array<double, 3> next{distanceToNextFace(0), distanceToNextFace(1), distanceToNextFace(2)};
        crossed = static_cast<int>(std::ranges::min_element(next) - next.begin());
        distance = next[crossed];
        cell[crossed] += step[crossed];
    }
    return std::nullopt;
}

} // namespace echelon
