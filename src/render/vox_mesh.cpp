#include "vox_mesh.hpp"

#include <glm/vec2.hpp>

#include <map>

namespace echelon {
namespace {

/// By the layer, the row and the column of each, with its colour.
using BareFaces = std::map<std::array<int, 3>, std::uint32_t>;

Colour paintOfVoxel(std::uint32_t bits)
{
    const Colour colour = Colour::hex(bits);
    return colour.g == 0 && colour.r == colour.b && colour.r > 0 ? teamPaint.shaded(colour.r * 100 / 255)
                                                                 : colour.faded(0);
}

BareFaces bareFacesOf(const VoxScene& scene, int face)
{
    const int axis = face / 2;
    BareFaces faces;
    for (const auto& [cell, colour] : scene.voxels) {
        if (!std::ranges::binary_search(scene.voxels, cell + faceSteps[face], {}, &VoxScene::Voxel::cell)) {
            const std::array along{cell.x, cell.y, cell.z};
            faces[{along[axis], along[(axis + 2) % 3], along[(axis + 1) % 3]}] = colour;
        }
    }
    return faces;
}

/// Takes out the widest and then the deepest rectangle that begins at the first face. Returns its size.
glm::ivec2 takeRectangle(BareFaces& faces)
{
    const std::array first = faces.begin()->first;
    const std::uint32_t colour = faces.begin()->second;
    const auto takeRun = [&](int row, int column, int count) {
        const auto start = faces.find({first[0], first[1] + row, first[2] + column});
        auto end = start;
        for (int i = 0; i < count; ++i, ++end) {
            if (end == faces.end() || end->second != colour ||
                end->first != std::array{first[0], first[1] + row, first[2] + column + i}) {
                return false;
            }
        }
        faces.erase(start, end);
        return true;
    };
    glm::ivec2 size{0, 1};
    while (takeRun(0, size.x, 1)) {
        ++size.x;
    }
    while (takeRun(size.y, 0, size.x)) {
        ++size.y;
    }
    return size;
}

} // namespace

Result<> addVoxels(ModelMesh& mesh, const VoxScene& scene, const VoxelPlacing& placing)
{
    constexpr std::size_t mostQuads = 16'000;
    constexpr std::array<glm::ivec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    const glm::vec3 middleOfBase = glm::vec3(scene.size.x, 0, scene.size.z) / 2.0F;
    for (int face = 0; face < std::ssize(faceSteps); ++face) {
        const int axis = face / 2;
        const bool isAtHighEnd = face % 2 == 0;
        for (BareFaces faces = bareFacesOf(scene, face); !faces.empty();) {
            if (mesh.size() >= mostQuads * corners.size()) {
                return failure(
                    "a model may have at most {} faces, where a flat patch of one colour counts as one",
                    mostQuads);
            }
            const auto [first, colour] = *faces.begin();
            const glm::ivec2 size = takeRectangle(faces);
            for (const glm::ivec2 corner : corners) {
                glm::ivec3 point{};
                point[axis] = first[0] + (isAtHighEnd ? 1 : 0);
                point[(axis + 1) % 3] = first[2] + size.x * (isAtHighEnd ? corner.x : 1 - corner.x);
                point[(axis + 2) % 3] = first[1] + size.y * corner.y;
                const BlockPos normal = faceSteps[face];
                mesh.push_back({placing.foot + (glm::vec3(point) - middleOfBase) * placing.side,
                                {normal.x, normal.y, normal.z},
                                paintOfVoxel(colour),
                                placing.joint});
            }
        }
    }
    return {};
}

} // namespace echelon
