#pragma once

#include "gl.hpp"

#include "echelon/render/overlay.hpp"

namespace echelon {

class OverlayPass {
public:
    OverlayPass();

    void drawShadows(const Overlay& overlay, const gl::Program& program) const;
    void drawMarks(const Overlay& overlay, const gl::Program& program) const;
    void drawGhosts(const Overlay& overlay, const gl::Program& program) const;
    void drawTriangles(const Overlay& overlay) const;

private:
    void drawUploaded(std::size_t count, const gl::Program& program, float opacity) const;

    gl::VertexArray markArray_;
    gl::Buffer marks_;
    gl::VertexArray ghostArray_;
    gl::Buffer ghosts_;
    gl::VertexArray triangleArray_;
    gl::Buffer triangles_;
};

} // namespace echelon
