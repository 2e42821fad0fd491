#pragma once

#include "echelon/world/ray.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

namespace echelon {

inline glm::vec3 toGlm(Vec3 point)
{
    return {point.x.toFloat(), point.y.toFloat(), point.z.toFloat()};
}

/// Clamped to the coordinates that commands accept.
Vec3 toFixed(glm::vec3 point);

/// Points from the top left of the view. It may reach beyond the view.
struct ScreenRect {
    glm::vec2 low{};
    glm::vec2 high{};

    static ScreenRect between(glm::vec2 a, glm::vec2 b);
    bool contains(glm::vec2 point) const;
    bool overlaps(const ScreenRect& other) const;
};

/// The space inside four planes: what the view shows, or a box on it takes.
struct Volume {
    /// xyz is the unit normal, pointing inward, and w makes the sum the distance inside.
    std::array<glm::vec4, 4> planes{};

    /// Whether any of the upright segment from `base` is inside.
    bool touches(glm::vec3 base, float height) const;

    /// False only if the box is wholly outside.
    bool mayTouch(glm::vec3 low, glm::vec3 high) const;
};

/// A camera at one moment: everything needed to go between the world and the screen.
struct View {
    glm::vec3 eye{};
    glm::vec3 forward{};
    glm::vec3 right{};
    glm::vec3 up{};
    glm::vec2 size{};
    float focalLength = 1; ///< Points that one metre covers at a depth of one metre.
    float nearPlane = 0.25F;

    /// Angles in radians. Yaw 0 faces -z, and positive pitch looks down.
    static View looking(glm::vec3 eye, float yaw, float pitch, float fieldOfView, glm::vec2 size);

    float depthOf(glm::vec3 point) const;

    /// Nothing for a point behind the camera.
    std::optional<glm::vec2> project(glm::vec3 point) const;

    /// The ends of the part of a segment that is in front of the camera, if any is.
    std::optional<std::array<glm::vec2, 2>> projectSegment(glm::vec3 from, glm::vec3 to) const;

    Ray rayThrough(glm::vec2 screen) const;
    Volume volumeOf(const ScreenRect& rect) const;
    Volume volume() const { return volumeOf({{}, size}); }

    glm::mat4 worldToClip() const;

    friend bool operator==(const View&, const View&) = default;
};

} // namespace echelon
