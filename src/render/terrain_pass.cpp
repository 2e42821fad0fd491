#include "terrain_pass.hpp"

#include <glm/common.hpp>

namespace echelon {
namespace {

glm::vec3 toGlm(BlockPos block)
{
    return {block.x, block.y, block.z};
}

/// A world without a coast stands over the sea on cliffs as high as its ground is deep.
int openSeaLevelOf(const World& world)
{
    return world.surroundings() == World::Surroundings::Sea ? 0 : world.bounds().low.y + 1;
}

/// Four quads that frame the world and reach the horizon.
std::vector<TerrainVertex> openSeaRound(const BlockBox& bounds, int level)
{
    constexpr int horizon = 7000;
    std::vector<TerrainVertex> vertices;
    const auto addQuad = [&](int left, int near, int right, int far) {
        for (const auto& [x, z] : {std::pair{left, near}, {left, far}, {right, far}, {right, near}}) {
            vertices.push_back({static_cast<std::int16_t>(x), static_cast<std::int16_t>(level),
                                static_cast<std::int16_t>(z)});
        }
    };
    // They overlap the world's own sea by a block, so that no crack opens between the two.
    addQuad(-horizon, -horizon, horizon, bounds.low.z + 1);
    addQuad(-horizon, bounds.high.z, horizon, horizon);
    addQuad(-horizon, bounds.low.z, bounds.low.x + 1, bounds.high.z + 1);
    addQuad(bounds.high.x, bounds.low.z, horizon, bounds.high.z + 1);
    return vertices;
}

} // namespace

TerrainPass::TerrainPass(const World& world) : world_(world), chunks_(world.chunkCount())
{
    visible_.reserve(chunks_.size());
    casters_.reserve(chunks_.size());
    store(openSea_, openSeaRound(world.bounds(), openSeaLevelOf(world)));
}

void TerrainPass::update(const View& view, const Volume* sunlit, int ceiling)
{
    showsOpenSea_ = ceiling >= openSeaLevelOf(world_);
    const Volume volume = view.volume();
    visible_.clear();
    casters_.clear();
    const auto isSunlit = [&](glm::vec3 low, glm::vec3 high) {
        return sunlit != nullptr && sunlit->mayTouch(low, high);
    };
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
        ChunkEntry& entry = chunks_[i];
        // One more than it has, because the layer above shades it.
        const int layersShown = std::clamp(
            std::min(ceiling, 2 * World::maxWidth) - cornerOf(world_.chunkPosition(i)).y, 0, chunkSize + 1);
        if (entry.revision != world_.chunkRevision(i) || entry.layersShown != layersShown) {
            const glm::vec3 corner = toGlm(cornerOf(world_.chunkPosition(i)));
            if (!volume.mayTouch(corner, corner + 1.0F * chunkSize) &&
                !isSunlit(corner, corner + 1.0F * chunkSize)) {
                continue;
            }
            remesh(i, ceiling);
            entry.layersShown = layersShown;
        }
        if (entry.solid && isSunlit(entry.low, entry.high)) {
            casters_.push_back(&entry);
        }
        if ((entry.solid || entry.water) && volume.mayTouch(entry.low, entry.high)) {
            visible_.emplace_back(view.depthOf((entry.low + entry.high) / 2.0F), &entry);
        }
    }
    std::ranges::sort(visible_);
}

void TerrainPass::remesh(std::size_t chunk, int ceiling)
{
    ChunkEntry& entry = chunks_[chunk];
    const ChunkMesh& mesh = mesher_.mesh(world_, chunk, ceiling);
    entry.revision = world_.chunkRevision(chunk);
    entry.low = glm::vec3(std::numeric_limits<float>::max());
    entry.high = -entry.low;
    for (const auto* vertices : {&mesh.solid, &mesh.water}) {
        for (const TerrainVertex& vertex : *vertices) {
            entry.low = glm::min(entry.low, glm::vec3(vertex.x, vertex.y - 1, vertex.z));
            entry.high = glm::max(entry.high, glm::vec3(vertex.x, vertex.y, vertex.z));
        }
    }
    store(entry.solid, mesh.solid);
    store(entry.water, mesh.water);
}

void TerrainPass::store(std::optional<GpuMesh>& mesh, const std::vector<TerrainVertex>& vertices)
{
    if (vertices.empty()) {
        mesh.reset();
        return;
    }
    mesh = GpuMesh{.indexCount = gl::QuadIndices::countFor(vertices.size())};
    gl::upload(mesh->vertices, vertices, GL_STATIC_DRAW);
    gl::describe(mesh->array, mesh->vertices, sizeof(TerrainVertex), gl::Rate::EachVertex, 0,
                 {{gl::Reading::Shorts, 3, offsetof(TerrainVertex, x)},
                  {gl::Reading::WholeBytes, 2, offsetof(TerrainVertex, material)}});
    indices_.attach(mesh->array, vertices.size());
}

void TerrainPass::draw(const std::optional<GpuMesh>& mesh)
{
    if (mesh) {
        glBindVertexArray(mesh->array);
        glDrawElements(GL_TRIANGLES, mesh->indexCount, GL_UNSIGNED_INT, nullptr);
    }
}

void TerrainPass::drawCasters() const
{
    for (const ChunkEntry* chunk : casters_) {
        draw(chunk->solid);
    }
}

void TerrainPass::drawSolid() const
{
    for (const auto& chunk : visible_) {
        draw(chunk.second->solid);
    }
}

void TerrainPass::drawWater() const
{
    if (showsOpenSea_) {
        draw(openSea_);
    }
    for (const auto& chunk : visible_) {
        draw(chunk.second->water);
    }
}

} // namespace echelon
