#pragma once

#include "gl.hpp"

#include "echelon/control/view.hpp"
#include "echelon/render/mesher.hpp"

namespace echelon {

/// Keeps a mesh for each chunk of one world, and draws those in view.
class TerrainPass {
public:
    explicit TerrainPass(const World& world);

    /// Remeshes the chunks in view that have changed, all in this frame, so that no seam is ever seen.
    /// `sunlit` is what the shadow map sees, or null.
    void update(const View& view, const Volume* sunlit, int ceiling);
    void drawCasters() const;

    void drawSolid() const;
    void drawWater() const;

private:
    struct GpuMesh {
        gl::VertexArray array;
        gl::Buffer vertices;
        GLsizei indexCount = 0;
    };

    struct ChunkEntry {
        std::uint32_t revision = 0;
        int layersShown = 0;
        glm::vec3 low{}; ///< The box round its meshes.
        glm::vec3 high{};
        std::optional<GpuMesh> solid;
        std::optional<GpuMesh> water;
    };

    void remesh(std::size_t chunk, int ceiling);
    void store(std::optional<GpuMesh>& mesh, const std::vector<TerrainVertex>& vertices);
    static void draw(const std::optional<GpuMesh>& mesh);

    const World& world_;
    Mesher mesher_;
    gl::QuadIndices indices_;
    std::vector<ChunkEntry> chunks_;
    std::vector<std::pair<float, const ChunkEntry*>> visible_; ///< Nearest first.
    std::vector<const ChunkEntry*> casters_;
    std::optional<GpuMesh> openSea_;
    bool showsOpenSea_ = true;
};

} // namespace echelon
