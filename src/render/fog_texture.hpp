#pragma once

#include "gl.hpp"

#include "echelon/control/input_event.hpp"
#include "echelon/control/scene.hpp"

namespace echelon {

/// How much light each part of the ground gets: all where it is seen, less where it has been, and little
/// elsewhere.
class FogTexture {
public:
    /// Also binds it. Returns the corner of the ground that it covers and the reciprocal of its size; all 0
    /// without fog.
    glm::vec4 update(const Scene& scene, Seconds time);

private:
    gl::Texture texture_;
    std::vector<std::uint8_t> light_;
    std::vector<std::uint8_t> softened_;
    Seconds updatedAt_{};
};

} // namespace echelon
