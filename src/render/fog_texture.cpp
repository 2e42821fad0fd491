#include "fog_texture.hpp"

namespace echelon {

glm::vec4 FogTexture::update(const Scene& scene, Seconds time)
{
    constexpr int explored = 150;
    constexpr double levelsASecond = 600;
    if (!scene.state.terms.hasFog || !scene.eyes) {
        return {};
    }
    const Side& side = scene.state.sideOf(*scene.eyes);
    const glm::ivec2 size{side.seen.across(), side.seen.down()};
    const int most =
        light_.empty()
            ? 255
            : static_cast<int>(std::clamp((time - updatedAt_).count() * levelsASecond, 1.0, 255.0));
    updatedAt_ = time;
    light_.resize(size.x * size.y);
    for (int row = 0; row < size.y; ++row) {
        for (int column = 0; column < size.x; ++column) {
            std::uint8_t& light = light_[row * size.x + column];
            const int wanted =
                side.seen.has(column, row) ? 255 : (side.explored.has(column, row) ? explored : 0);
            light = static_cast<std::uint8_t>(light + std::clamp(wanted - light, -most, most));
        }
    }
    gl::store(texture_, GL_RED, size.x, size.y, light_.data());
    const BlockPos corner = scene.state.world.bounds().low;
    return {corner.x, corner.z, 1.0F / glm::vec2(size * GroundMask::cellSize)};
}

} // namespace echelon
