#include "frame_uniforms.hpp"

namespace echelon {
namespace {

glm::vec4 withExtra(Colour colour, float extra)
{
    return {glm::vec3(colour.r, colour.g, colour.b) / 255.0F, extra};
}

} // namespace

FrameUniforms FrameUniforms::of(const PlayerControls& controls, const PlayerTunables& tunables,
                                const Palette& palette, glm::ivec2 pixels)
{
    const Scene& scene = controls.scene();
    const View& view = scene.view;
    const BlockBox& bounds = scene.known.world.bounds();
    // The haze draws back as the camera does, so the part that the player is looking at is always clear.
    const float distance = controls.viewMode() == ViewMode::Overhead ? controls.camera().distance() : 0;
    FrameUniforms uniforms{
        .worldToClip = view.worldToClip(),
        .eye = {view.eye, scene.seconds()},
        .viewRight = {view.right, view.focalLength},
        .viewUp = {view.up, static_cast<float>(pixels.y) / view.size.y},
        .viewForward = {view.forward, 0},
        .viewSize = {view.size, 0, 0},
        .zenith = withExtra(palette.zenith, tunables.haze / (420 + 4 * distance)),
        .horizon = withExtra(palette.horizon, tunables.shading),
        // What a cutaway hides must not go on casting its shadow.
        .mist = withExtra(palette.mist, scene.ceiling == noCeiling ? tunables.shadows : 0),
        .shallowWater = withExtra(palette.shallowWater, static_cast<float>(bounds.low.y)),
        .deepWater = withExtra(palette.deepWater, 0),
        .groundArea = {bounds.low.x, bounds.low.z, 1.0F / glm::vec2(bounds.size().x, bounds.size().z)}};
    static_assert(materialNames.size() <= FrameUniforms().materialTops.size());
    for (std::size_t i = 0; i < materialNames.size(); ++i) {
        uniforms.materialTops[i] = withExtra(palette.tops[i], static_cast<float>(palette.patterns[i]));
        uniforms.materialSides[i] = withExtra(palette.sides[i], 0);
    }
    return uniforms;
}

} // namespace echelon
