#include "fog_texture.hpp"

namespace echelon {

namespace {

/// Blurs the steps between cells into a round edge.
void soften(const std::vector<std::uint8_t>& light, glm::ivec2 size, std::vector<std::uint8_t>& softened)
{
    softened.resize(light.size());
    for (int row = 0; row < size.y; ++row) {
        for (int column = 0; column < size.x; ++column) {
            const auto across = [&](int inRow) {
                const std::uint8_t* cells = &light[std::clamp(inRow, 0, size.y - 1) * size.x];
                return cells[std::max(column - 1, 0)] + 2 * cells[column] +
                       cells[std::min(column + 1, size.x - 1)];
            };
            softened[row * size.x + column] =
                static_cast<std::uint8_t>((across(row - 1) + 2 * across(row) + across(row + 1)) / 16);
        }
    }
}

} // namespace

glm::vec4 FogTexture::update(const Scene& scene, Seconds time)
{
    constexpr int explored = 165;
    constexpr double levelsASecond = 600;
    if (!scene.known.hasFog()) {
        return {};
    }
    const Side& side = scene.known.side();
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
    soften(light_, size, softened_);
    gl::store(texture_, GL_RED, size.x, size.y, softened_.data());
    const BlockPos corner = scene.known.world.bounds().low;
    return {corner.x, corner.z, 1.0F / glm::vec2(size * GroundMask::cellSize)};
}

} // namespace echelon
