#pragma once

#include "echelon/render/model.hpp"
#include "echelon/world/vox.hpp"

namespace echelon {

struct VoxelPlacing {
    glm::vec3 foot{}; ///< Of the middle of its base.
    float side = 0;   ///< Metres, of one voxel.
    Joint joint;
};

/// Faces of one colour that lie side by side become one quad. Magenta, of any shade, is the team's colour.
Result<> addVoxels(ModelMesh& mesh, const VoxScene& scene, const VoxelPlacing& placing);

} // namespace echelon
