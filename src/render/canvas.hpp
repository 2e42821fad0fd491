#pragma once

#include "gl.hpp"

#include "echelon/render/renderer.hpp"

namespace echelon {

/// The picture being drawn. It is the same with a window and without, so a screenshot shows what a player
/// sees.
class Canvas {
public:
    /// Makes it what is drawn to, with storage of this size.
    void begin(glm::ivec2 pixels, int samples);

    /// Of any colour format.
    void copyTo(GLuint framebuffer) const;
    Picture read() const;

private:
    /// Returns a framebuffer that holds the picture with one sample for each pixel.
    GLuint resolve() const;
    void blit(GLuint from, GLuint to) const;

    gl::Framebuffer framebuffer_;
    gl::Renderbuffer colour_;
    gl::Renderbuffer depth_;
    gl::Framebuffer resolved_;
    gl::Renderbuffer resolvedColour_;
    glm::ivec2 pixels_{};
    int samples_ = 0;
};

} // namespace echelon
