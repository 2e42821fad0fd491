#pragma once

#include "gl.hpp"

#include "echelon/control/palette.hpp"
#include "echelon/render/quality.hpp"

namespace echelon {

/// Dust and debris.
class PuffPass {
public:
    PuffPass();

    void gather(const Scene& scene, const Palette& palette, const Detail& detail);
    void draw(const Quality& quality) const;

private:
    struct Puff {
        glm::vec3 origin{};
        float life = 0; ///< From 0 to 1.
        Colour colour;
        float spread = 0;
        float particleSize = 0;
        float isChips = 0;
    };

    void addRemnant(const Scene& scene, const Remnant& remnant, const Palette& palette);
    void addUnit(const Scene& scene, UnitIndex unit);
    void add(const Puff& puff);

    gl::VertexArray array_;
    gl::Buffer buffer_;
    std::vector<Puff> puffs_;
};

} // namespace echelon
