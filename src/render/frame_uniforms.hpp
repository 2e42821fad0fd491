#pragma once

#include "echelon/control/palette.hpp"
#include "echelon/control/player_controls.hpp"

#include <glm/mat4x4.hpp>

namespace echelon {

/// As in common.glsl. GroundTexture relies on these proportions.
inline const glm::vec3 towardSun = glm::vec3(2, 2, 1) / 3.0F;

enum class TextureUnit { Fog, Ground, SunDepths };

/// Laid out as the block `Frame` in common.glsl, which says what each holds.
struct FrameUniforms {
    glm::mat4 worldToClip{};
    glm::mat4 worldToSun{};
    glm::vec4 eye{};
    glm::vec4 viewRight{};
    glm::vec4 viewUp{};
    glm::vec4 viewForward{};
    glm::vec4 viewSize{};
    glm::vec4 zenith{};
    glm::vec4 horizon{};
    glm::vec4 mist{};
    glm::vec4 shallowWater{};
    glm::vec4 deepWater{};
    glm::vec4 groundArea{};
    glm::vec4 fogArea{};
    std::array<glm::vec4, 16> materialTops{};
    std::array<glm::vec4, 16> materialSides{};

    /// All but what belongs to the fog and the shadow map.
    static FrameUniforms of(const PlayerControls& controls, const PlayerTunables& tunables,
                            const Palette& palette, glm::ivec2 pixels);
};

} // namespace echelon
