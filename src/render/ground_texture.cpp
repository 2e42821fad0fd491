#include "ground_texture.hpp"

#include "frame_uniforms.hpp"

#include "echelon/base/random.hpp"

#include <glm/common.hpp>

namespace echelon {
namespace {

/// From 0 to 1, changing smoothly over `width` blocks.
float patchAt(int x, int z, int width)
{
    const auto corner = [&](int right, int down) {
        return static_cast<float>(
                   scramble(static_cast<std::uint64_t>((x / width + right) * 8191 + z / width + down) *
                            width) %
                   256) /
               255;
    };
    const glm::vec2 share =
        glm::smoothstep(0.0F, 1.0F, glm::vec2(x % width, z % width) / static_cast<float>(width));
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), share.x),
                    glm::mix(corner(0, 1), corner(1, 1), share.x), share.y);
}

} // namespace

GroundTexture::GroundTexture(const World& world)
    : world_(world), size_(world.bounds().size()), texels_(static_cast<std::size_t>(size_.x) * size_.z),
      revisions_(world.chunkCount())
{
    for (std::size_t chunk = 0; chunk < revisions_.size(); ++chunk) {
        revisions_[chunk] = world.chunkRevision(chunk);
    }
    for (int z = 0; z < size_.z; ++z) {
        for (int x = 0; x < size_.x; ++x) {
            texels_[z * size_.x + x].dryness =
                static_cast<std::uint8_t>(165 * patchAt(x, z, 29) + 90 * patchAt(x, z, 7));
        }
    }
    const BlockBox everything{{}, size_ - BlockPos{1, 1, 1}};
    readColumns(everything);
    castShadows(everything);
    gl::store(texture_, GL_RGBA, size_.x, size_.z, texels_.data());
}

void GroundTexture::update()
{
    const BlockBox everything{{}, size_ - BlockPos{1, 1, 1}};
    stale_.clear();
    for (std::size_t chunk = 0; chunk < revisions_.size(); ++chunk) {
        if (std::exchange(revisions_[chunk], world_.chunkRevision(chunk)) == revisions_[chunk]) {
            continue;
        }
        BlockPos corner = cornerOf(world_.chunkPosition(chunk)) - world_.bounds().low;
        corner.y = 0;
        const BlockBox area =
            BlockBox{corner, corner + BlockPos{chunkSize - 1, 0, chunkSize - 1}}.clippedTo(everything);
        if (stale_.empty() || stale_.back().low != area.low) {
            stale_.push_back(area);
            readColumns(area);
        }
    }

    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(TextureUnit::Ground));
    glBindTexture(GL_TEXTURE_2D, texture_);
    for (const BlockBox& changed : stale_) {
        const BlockBox area =
            BlockBox{changed.low - BlockPos{highest_, 0, highest_ / 2 + 1}, changed.high}.clippedTo(
                everything);
        castShadows(area);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, size_.x);
        glTexSubImage2D(GL_TEXTURE_2D, 0, area.low.x, area.low.z, area.size().x, area.size().z, GL_RGBA,
                        GL_UNSIGNED_BYTE, &texels_[area.low.z * size_.x + area.low.x]);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    }
    glActiveTexture(GL_TEXTURE0);
}

bool GroundTexture::mayHide(glm::vec3 point, glm::vec3 eye) const
{
    constexpr int mostSteps = 64;
    const glm::vec3 way = eye - point;
    const glm::vec3 step = way / std::max({std::abs(way.x), std::abs(way.y), std::abs(way.z), 1.0F});
    const BlockPos corner = world_.bounds().low;
    point -= glm::vec3(corner.x, corner.y, corner.z);
    for (int i = 0; i < mostSteps && point.y < static_cast<float>(highest_); ++i, point += step) {
        if (static_cast<float>(texelAt(static_cast<int>(point.x), static_cast<int>(point.z)).top) > point.y) {
            return true;
        }
    }
    return false;
}

GroundTexture::Texel GroundTexture::texelAt(int x, int z) const
{
    return x >= 0 && x < size_.x && z >= 0 && z < size_.z ? texels_[z * size_.x + x] : Texel{};
}

void GroundTexture::readColumns(const BlockBox& area)
{
    std::array<Material, World::maxHeight> storage{};
    const std::span column = std::span(storage).first(size_.y);
    for (int z = area.low.z; z <= area.high.z; ++z) {
        for (int x = area.low.x; x <= area.high.x; ++x) {
            world_.readColumn(world_.bounds().low + BlockPos{x, 0, z}, column);
            const auto top = column.rend() - std::find_if(column.rbegin(), column.rend(), isSolid);
            Texel& texel = texels_[z * size_.x + x];
            texel.top = static_cast<std::uint8_t>(top);
            texel.waterDepth = static_cast<std::uint8_t>(
                std::min<std::ptrdiff_t>(255, 32 * std::ranges::count(column, Material::Water)));
            highest_ = std::max<int>(highest_, texel.top);
        }
    }
}

/// A ray toward the sun climbs one block for each step in x, and moves over by one in z for each two.
void GroundTexture::castShadows(const BlockBox& area)
{
    for (int z = area.high.z; z >= area.low.z; --z) {
        for (int x = area.low.x; x <= area.high.x; ++x) {
            const Texel further = texelAt(x + 2, z + 1);
            const int beside = texelAt(x + 1, z).top + texelAt(x + 1, z + 1).top - 1;
            texels_[z * size_.x + x].shadowTop =
                static_cast<std::uint8_t>(std::max({0, beside, 2 * further.top - 3, further.shadowTop - 4}));
        }
    }
}

} // namespace echelon
