#include "echelon/control/view.hpp"

#include "echelon/sim/ids.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace echelon {
namespace {

constexpr float leastDepth = 1e-3F;
constexpr float farPlane = 12000;

} // namespace

Vec3 toFixed(glm::vec3 point)
{
    const glm::vec3 bounded = glm::clamp(point, -1.0F * maxCoordinate, 1.0F * maxCoordinate);
    return {Fixed::fromDouble(bounded.x), Fixed::fromDouble(bounded.y), Fixed::fromDouble(bounded.z)};
}

ScreenRect ScreenRect::between(glm::vec2 a, glm::vec2 b)
{
    return {glm::min(a, b), glm::max(a, b)};
}

bool ScreenRect::overlaps(const ScreenRect& other) const
{
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
}

bool ScreenRect::contains(glm::vec2 point) const
{
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
}

bool Volume::touches(glm::vec3 base, float height) const
{
    float lowest = 0;
    float highest = height;
    for (const glm::vec4& plane : planes) {
        const float inside = glm::dot(glm::vec3(plane), base) + plane.w;
        if (plane.y > 0) {
            lowest = std::max(lowest, -inside / plane.y);
        } else if (plane.y < 0) {
            highest = std::min(highest, -inside / plane.y);
        } else if (inside < 0) {
            return false;
        }
    }
    return lowest <= highest;
}

bool Volume::mayTouch(glm::vec3 low, glm::vec3 high) const
{
    return std::ranges::all_of(planes, [&](const glm::vec4& plane) {
        const glm::vec3 normal(plane);
        return glm::dot(normal, glm::mix(low, high, glm::step(0.0F, normal))) + plane.w >= 0;
    });
}

View View::looking(glm::vec3 eye, float yaw, float pitch, float fieldOfView, glm::vec2 size)
{
    View view{.eye = eye, .size = size, .focalLength = size.y / 2 / std::tan(fieldOfView / 2)};
    view.forward = {std::sin(yaw) * std::cos(pitch), -std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
    view.right = {std::cos(yaw), 0, std::sin(yaw)};
    view.up = glm::cross(view.right, view.forward);
    return view;
}

float View::depthOf(glm::vec3 point) const
{
    return glm::dot(point - eye, forward);
}

std::optional<glm::vec2> View::project(glm::vec3 point) const
{
    const float depth = depthOf(point);
    if (depth < leastDepth) {
        return std::nullopt;
    }
    return size / 2.0F +
           glm::vec2(glm::dot(point - eye, right), -glm::dot(point - eye, up)) * (focalLength / depth);
}

std::optional<std::array<glm::vec2, 2>> View::projectSegment(glm::vec3 from, glm::vec3 to) const
{
    constexpr float cutAt = 20 * leastDepth;
    const auto inFront = [&](glm::vec3 end, glm::vec3 other) {
        const bool crosses = depthOf(end) < cutAt && depthOf(other) > cutAt;
        return project(
            crosses ? glm::mix(end, other, (cutAt - depthOf(end)) / (depthOf(other) - depthOf(end))) : end);
    };
    const auto first = inFront(from, to);
    const auto second = inFront(to, from);
    return first && second ? std::optional(std::array{*first, *second}) : std::nullopt;
}

Ray View::rayThrough(glm::vec2 screen) const
{
    const glm::vec2 offset = (screen - size / 2.0F) / focalLength;
    return {eye, glm::normalize(glm::dvec3(forward + right * offset.x - up * offset.y))};
}

Volume View::volumeOf(const ScreenRect& rect) const
{
    // A hair's breadth, so that a box without height or width still has an inside.
    constexpr float hair = 0.02F;
    const glm::vec2 low = (rect.low - hair - size / 2.0F) / focalLength;
    const glm::vec2 high = (rect.high + hair - size / 2.0F) / focalLength;
    const auto planeFacing = [&](glm::vec3 inward) {
        const glm::vec3 normal = glm::normalize(inward);
        return glm::vec4(normal, -glm::dot(normal, eye));
    };
    return {{planeFacing(right - forward * low.x), planeFacing(forward * high.x - right),
             planeFacing(-up - forward * low.y), planeFacing(forward * high.y + up)}};
}

glm::mat4 View::worldToClip() const
{
    const glm::vec2 half = size / 2.0F * (nearPlane / focalLength);
    return glm::frustum(-half.x, half.x, -half.y, half.y, nearPlane, farPlane) *
           glm::lookAt(glm::vec3(0), forward, up) * glm::translate(glm::mat4(1), -eye);
}

} // namespace echelon
