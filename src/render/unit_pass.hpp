#pragma once

#include "figure.hpp"
#include "gl.hpp"
#include "ground_texture.hpp"

#include "echelon/control/player_controls.hpp"
#include "echelon/render/model.hpp"
#include "echelon/render/quality.hpp"

namespace echelon {

/// Draws all units of a type with one call for the near and one for the far, and all icons with one more.
class UnitPass {
public:
    UnitPass();

    /// One that cannot be loaded is drawn as a box, so that a save is never lost for want of a model. Returns
    /// why.
    std::vector<Error> loadModels(const Assets& assets, const Rules& rules);
    /// Once a frame, before drawing.
    void gather(const PlayerControls& controls, const Palette& palette, const Detail& detail,
                const GroundTexture& ground);
    void draw(const gl::Program& program) const;
    /// The player's units where the terrain hides them. It must be all that has been drawn.
    void drawSilhouettes(const gl::Program& program) const;
    void drawIcons() const;

private:
    enum class Prop { Arrow, Stone, Flag, Block };

    struct Batch {
        gl::VertexArray array;
        gl::Buffer vertices;
        gl::Buffer figureBuffer;
        GLsizei indexCount = 0;
        std::vector<Figure> figures; ///< First those that may need a silhouette.
        std::size_t hiddenCount = 0;
    };

    struct Icon {
        glm::vec3 middle{};
        float size = 0;
        Colour colour;
        Emblem emblem{};
    };

    void addBatch(const ModelMesh& mesh);
    Batch& batchOf(TypeId type, bool isSimple)
    {
        return batches_[2 * static_cast<std::size_t>(type) + (isSimple ? 1 : 0)];
    }
    Batch& batchOf(Prop prop) { return batches_[2 * emblems_.size() + static_cast<std::size_t>(prop)]; }
    void gatherIcons(const PlayerControls& controls, const Palette& palette, std::span<const UnitIndex> men);
    void gatherFallen(const Scene& scene, const Palette& palette, const Detail& detail);
    void gatherProps(const Scene& scene, const Palette& palette, const Detail& detail);
    void drawFirst(std::size_t (*countOf)(const Batch&)) const;

    gl::QuadIndices indices_;
    std::vector<Batch> batches_;  ///< Two for each type, and then the props.
    std::vector<Emblem> emblems_; ///< By type.
    Poser poser_;
    gl::VertexArray iconArray_;
    gl::Buffer iconBuffer_;
    std::vector<Icon> icons_;
};

} // namespace echelon
