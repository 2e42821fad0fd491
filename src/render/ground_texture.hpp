#pragma once

#include "gl.hpp"

#include "echelon/world/world.hpp"

#include <glm/vec3.hpp>

namespace echelon {

/// What the shaders know of each column of the world. One lookup in it gives the shadows of hills and trees
/// over the whole map, which a software renderer can afford where it could not a shadow map.
class GroundTexture {
public:
    explicit GroundTexture(const World& world);

    /// Follows the edits since the last call, and binds it.
    void update();
    /// False only if no column stands between the two, near the first.
    bool mayHide(glm::vec3 point, glm::vec3 eye) const;

private:
    struct Texel {
        std::uint8_t shadowTop = 0;  ///< Half blocks above the world's floor.
        std::uint8_t waterDepth = 0; ///< In 32nds of a block.
        std::uint8_t dryness = 0;    ///< Broad patches of lusher and paler ground.
        std::uint8_t top = 0;        ///< Blocks above the floor, without water.
    };

    /// Counted from the world's corner. One outside it is bare.
    Texel texelAt(int x, int z) const;
    void readColumns(const BlockBox& area);
    void castShadows(const BlockBox& area);

    const World& world_;
    BlockPos size_;
    gl::Texture texture_;
    std::vector<Texel> texels_;
    std::vector<std::uint32_t> revisions_; ///< By chunk.
    std::vector<BlockBox> stale_;
    int highest_ = 0;
};

} // namespace echelon
