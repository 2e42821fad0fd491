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

    void copyTo(GLuint framebuffer) const;
    Picture read() const;

private:
    gl::Framebuffer framebuffer_;
    gl::Renderbuffer colour_;
    gl::Renderbuffer depth_;
    glm::ivec2 pixels_{};
    int samples_ = 0;
};

} // namespace echelon
