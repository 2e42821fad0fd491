#pragma once

#include <glm/vec2.hpp>

namespace echelon {

/// A window has three sizes. SDL reports the window and the pointer in its own units, which are pixels on X11
/// but not on Wayland, Windows or macOS; OpenGL draws pixels; and the game works in points, which look the
/// same size on any display.
struct WindowMetrics {
    glm::ivec2 units{};
    glm::ivec2 pixels{};
    float pixelsPerPoint = 1;

    glm::vec2 points() const { return glm::vec2(pixels) / pixelsPerPoint; }
    glm::vec2 toPoints(glm::ivec2 inUnits) const { return glm::vec2(inUnits) * points() / glm::vec2(units); }
    glm::ivec2 toUnits(glm::vec2 inPoints) const { return inPoints * glm::vec2(units) / points(); }
};

} // namespace echelon
