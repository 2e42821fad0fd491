#pragma once

#include "echelon/control/palette.hpp"

#include <glm/vec3.hpp>

namespace echelon {

struct ModelVertex {
    glm::vec3 position{};
    glm::vec3 normal{};
    Colour paint; ///< Opaque stands for the team's colour.
    float swing = 0;
    float pivot = 0;
};

/// Four vertices for each quad, anticlockwise from outside.
using ModelMesh = std::vector<ModelVertex>;

Result<ModelMesh> loadModel(const std::filesystem::path& path);

/// One box in the team's colour, for a unit who is far away.
ModelMesh simpleModel(float radius, float height);

} // namespace echelon
