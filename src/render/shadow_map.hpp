#pragma once

#include "gl.hpp"

#include "echelon/control/player_controls.hpp"

namespace echelon {

/// The depths that the sun sees, over the part of the world that the player is looking at.
class ShadowMap {
public:
    /// A `side` of 0 does without one.
    void aim(const PlayerControls& controls, int side);
    /// Makes it what is drawn to.
    void begin() const;
    void bind() const;

    const glm::mat4& worldToSun() const { return worldToSun_; }
    /// All that can cast a shadow on it.
    const Volume& volume() const { return volume_; }
    float metresAcrossATexel() const { return texel_; }

private:
    void allocate(int side);

    gl::Framebuffer framebuffer_;
    gl::Texture depths_;
    int side_ = 0;
    float texel_ = 0;
    glm::mat4 worldToSun_{};
    Volume volume_;
};

} // namespace echelon
