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

inline constexpr Colour teamPaint{255, 255, 255, 255};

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

inline constexpr std::array modelEndings{".toml", ".vox"};

/// The player's `models/NAME.toml` or `.vox`, or else the game's.
std::optional<std::filesystem::path> findModel(const Assets& assets, const std::string& name);
/// A MagicaVoxel file that is a model by itself is made this many metres high.
Result<Model> loadModel(const Assets& assets, const std::string& name, float height = 1);
/// For a type whose own cannot be had.
Model plainModel(float radius, float height);

} // namespace echelon
