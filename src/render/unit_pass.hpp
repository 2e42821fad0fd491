#pragma once

#include "gl.hpp"

#include "echelon/control/player_controls.hpp"
#include "echelon/render/model.hpp"

namespace echelon {

/// Draws all units of a type with two calls, one for the near and one for the far.
class UnitPass {
public:
    Result<> loadModels(const std::filesystem::path& folder, const Rules& rules);
    /// Once a frame, before drawing.
    void gather(const PlayerControls& controls, const Palette& palette, float detailDistance);
    void draw(const gl::Program& program) const;
    /// The player's units where the terrain hides them. It must be all that has been drawn.
    void drawSilhouettes(const gl::Program& program) const;

private:
    struct Instance {
        glm::vec3 base{};
        float heading = 0;
        Colour team; ///< The alpha lightens him.
        float stride = 0;
        float phase = 0;
        float lean = 0; ///< Radians forward.
        float sunk = 0;
    };

    struct Batch {
        gl::VertexArray array;
        gl::Buffer vertices;
        gl::Buffer instanceBuffer;
        GLsizei indexCount = 0;
        std::vector<Instance> instances; ///< The player's units first.
        std::size_t playersCount = 0;
    };

    void gatherFallen(const Scene& scene, const Palette& palette, float detailDistance);
    void addBatch(const ModelMesh& mesh);

    gl::QuadIndices indices_;
    std::vector<Batch> batches_; ///< Two for each type.
};

} // namespace echelon
