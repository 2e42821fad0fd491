#include "canvas.hpp"

namespace echelon {
namespace {

void attach(const gl::Renderbuffer& buffer, GLenum attachment, GLenum format, glm::ivec2 pixels, int samples)
{
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? std::min(samples, most) : 0, format,
                                     pixels.x, pixels.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

} // namespace

void Canvas::begin(glm::ivec2 pixels, int samples)
{
    if (pixels != pixels_ || samples != samples_) {
        pixels_ = pixels;
        samples_ = samples;
        glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
        attach(resolvedColour_, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples > 1 ? pixels : glm::ivec2(1), 1);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        attach(colour_, GL_COLOR_ATTACHMENT0, GL_RGBA8, pixels, samples);
        attach(depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, pixels, samples);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, pixels.x, pixels.y);
}

void Canvas::blit(GLuint from, GLuint to) const
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, pixels_.x, pixels_.y, 0, 0, pixels_.x, pixels_.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

// OpenGL 3.3 reads no pixels from multisampled storage, and copies it only to the very same format.
GLuint Canvas::resolve() const
{
    if (samples_ <= 1) {
        return framebuffer_;
    }
    blit(framebuffer_, resolved_);
    return resolved_;
}

void Canvas::copyTo(GLuint framebuffer) const
{
    blit(resolve(), framebuffer);
}

Picture Canvas::read() const
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolve());
    Picture picture{pixels_, std::vector<std::uint8_t>(std::size_t{3} * pixels_.x * pixels_.y)};
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, pixels_.x, pixels_.y, GL_RGB, GL_UNSIGNED_BYTE, picture.rowsFromBottom.data());
    return picture;
}

} // namespace echelon
