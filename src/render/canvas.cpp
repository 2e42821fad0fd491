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
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (pixels != pixels_ || samples != samples_) {
        pixels_ = pixels;
        samples_ = samples;
        attach(colour_, GL_COLOR_ATTACHMENT0, GL_RGBA8, pixels, samples);
        attach(depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, pixels, samples);
    }
    glViewport(0, 0, pixels.x, pixels.y);
}

void Canvas::copyTo(GLuint framebuffer) const
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, pixels_.x, pixels_.y, 0, 0, pixels_.x, pixels_.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

Picture Canvas::read() const
{
    // Pixels can be read only from storage with one sample for each.
    Canvas plain;
    plain.begin(pixels_, 1);
    copyTo(plain.framebuffer_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, plain.framebuffer_);

    Picture picture{pixels_, std::vector<std::uint8_t>(std::size_t{3} * pixels_.x * pixels_.y)};
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, pixels_.x, pixels_.y, GL_RGB, GL_UNSIGNED_BYTE, picture.rowsFromBottom.data());
    return picture;
}

} // namespace echelon
