#pragma once

#include "echelon/base/assets.hpp"
#include "echelon/control/palette.hpp"

#include <glm/vec3.hpp>

#include <vector>

namespace echelon {

/// How a part of a model moves. Angles are radians about x; a positive one tips its top forward.
struct Joint {
    glm::vec3 pivot{};
    float walk = 0;
    float guard = 0;
    float windup = 0;
    float blow = 0;
    float thrust = 0; ///< Metres.
    float spin = 0;   ///< A second, while he moves.
    float flutter = 0;
};

struct ModelVertex {
    glm::vec3 position{};
    glm::vec3 normal{};
    Colour paint; ///< An opaque one tints the team's colour.
    Joint joint;
};

/// Four vertices for each quad, anticlockwise from outside.
using ModelMesh = std::vector<ModelVertex>;

/// What he is from very far away. In the order of icon.vert.
enum class Emblem : std::uint8_t { Square, Triangle, Diamond, Bar };

struct Model {
    ModelMesh full;
    ModelMesh simple; ///< The file's `far` boxes, or else one box round the rest.
    Emblem emblem = Emblem::Square;
};

/// The models that are no type's.
inline constexpr std::array propNames{"props/arrow", "props/stone", "props/flag", "props/block"};

/// From `models/NAME.toml`.
Result<Model> loadModel(const Assets& assets, const std::string& name);
/// For a type whose own cannot be had.
Model plainModel(float radius, float height);

} // namespace echelon
