#include "shadow_map.hpp"

#include "frame_uniforms.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace echelon {

void ShadowMap::aim(const PlayerControls& controls, int side)
{
    constexpr float halfDepth = 700;
    allocate(std::max(side, 1));

    // Its size changes in steps and it moves by whole texels, or the edges of shadows would crawl with the
    // camera.
    const View& view = controls.scene().view;
    const bool isInCommand = controls.viewMode() == ViewMode::Overhead;
    const float wanted = isInCommand ? std::clamp(controls.camera().distance() * 1.25F, 30.0F, 420.0F) : 70;
    const float radius = std::exp2(std::ceil(std::log2(wanted) * 2) / 2);
    const glm::vec3 ahead{view.right.z, 0, -view.right.x};
    const glm::vec3 middle =
        isInCommand ? controls.camera().focus() + ahead * (radius / 5) : view.eye + ahead * (radius / 2);
    texel_ = 2 * radius / static_cast<float>(side_);

    const glm::mat4 look = glm::lookAt(glm::vec3(0), -towardSun, glm::vec3(0, 1, 0));
    const glm::vec3 centre = glm::round(glm::vec3(look * glm::vec4(middle, 1)) / texel_) * texel_;
    worldToSun_ = glm::ortho(centre.x - radius, centre.x + radius, centre.y - radius, centre.y + radius,
                             -centre.z - halfDepth, -centre.z + halfDepth) *
                  look;
    for (int axis = 0; axis < 2; ++axis) {
        const glm::vec3 direction = glm::transpose(look)[axis];
        volume_.planes[2 * axis] = {direction, radius - centre[axis]};
        volume_.planes[2 * axis + 1] = {-direction, radius + centre[axis]};
    }
}

void ShadowMap::allocate(int side)
{
    if (std::exchange(side_, side) == side) {
        return;
    }
    glBindTexture(GL_TEXTURE_2D, depths_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                 nullptr);
    gl::readSmoothly();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void ShadowMap::begin() const
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, side_, side_);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void ShadowMap::bind() const
{
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(TextureUnit::SunDepths));
    glBindTexture(GL_TEXTURE_2D, depths_);
    glActiveTexture(GL_TEXTURE0);
}

} // namespace echelon
