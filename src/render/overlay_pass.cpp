#include "overlay_pass.hpp"

namespace echelon {

OverlayPass::OverlayPass()
{
    using gl::Reading;
    gl::describe(markArray_, marks_, sizeof(Mark), gl::Rate::EachInstance, 0,
                 {{Reading::Floats, 4, offsetof(Mark, centre)},
                  {Reading::UnitBytes, 4, offsetof(Mark, colour)},
                  {Reading::WholeBytes, 1, offsetof(Mark, shape)}});
    gl::describe(
        ghostArray_, ghosts_, sizeof(Ghost), gl::Rate::EachInstance, 0,
        {{Reading::Floats, 4, offsetof(Ghost, corner)}, {Reading::UnitBytes, 4, offsetof(Ghost, colour)}});
    gl::describe(triangleArray_, triangles_, sizeof(FlatVertex), gl::Rate::EachVertex, 0,
                 {{Reading::Floats, 2, offsetof(FlatVertex, position)},
                  {Reading::UnitBytes, 4, offsetof(FlatVertex, colour)},
                  {Reading::WholeBytes, 3, offsetof(FlatVertex, glyph)}});
}

void OverlayPass::drawShadows(const Overlay& overlay, const gl::Program& program) const
{
    gl::upload(marks_, overlay.shadows, GL_STREAM_DRAW);
    drawUploaded(overlay.shadows.size(), program, 1);
}

void OverlayPass::drawMarks(const Overlay& overlay, const gl::Program& program) const
{
    constexpr float whenHidden = 0.45F;
    gl::upload(marks_, overlay.marks, GL_STREAM_DRAW);
    drawUploaded(overlay.marks.size(), program, 1);
    glDepthFunc(GL_GEQUAL);
    drawUploaded(overlay.marks.size(), program, whenHidden);
    glDepthFunc(GL_LESS);
}

void OverlayPass::drawUploaded(std::size_t count, const gl::Program& program, float opacity) const
{
    glUniform1f(glGetUniformLocation(program, "opacity"), opacity);
    glBindVertexArray(markArray_);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
}

void OverlayPass::drawGhosts(const Overlay& overlay, const gl::Program& program) const
{
    constexpr int verticesOfThreeFaces = 18;
    gl::upload(ghosts_, overlay.ghosts, GL_STREAM_DRAW);
    glBindVertexArray(ghostArray_);
    for (const auto& [test, opacity] : {std::pair<GLenum, float>{GL_GEQUAL, 0.3F}, {GL_LESS, 1.0F}}) {
        glDepthFunc(test);
        glUniform1f(glGetUniformLocation(program, "opacity"), opacity);
        glDrawArraysInstanced(GL_TRIANGLES, 0, verticesOfThreeFaces,
                              static_cast<GLsizei>(overlay.ghosts.size()));
    }
}

void OverlayPass::drawTriangles(const Overlay& overlay) const
{
    gl::upload(triangles_, overlay.triangles, GL_STREAM_DRAW);
    glBindVertexArray(triangleArray_);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(overlay.triangles.size()));
}

} // namespace echelon
