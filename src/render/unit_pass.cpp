#include "unit_pass.hpp"

#include <glm/geometric.hpp>

namespace echelon {

Result<> UnitPass::loadModels(const std::filesystem::path& folder, const Rules& rules)
{
    batches_.clear();
    for (const UnitType& type : rules.types) {
        const auto mesh = loadModel(folder / (type.model + ".toml"));
        if (!mesh) {
            return mesh.error();
        }
        addBatch(*mesh);
        addBatch(type.isBuilding() ? *mesh : simpleModel(type.radius.toFloat(), type.height.toFloat()));
    }
    return {};
}

void UnitPass::addBatch(const ModelMesh& mesh)
{
    using gl::Reading;
    Batch& batch = batches_.emplace_back();
    batch.indexCount = gl::QuadIndices::countFor(mesh.size());
    gl::upload(batch.vertices, mesh, GL_STATIC_DRAW);
    gl::describe(batch.array, batch.vertices, sizeof(ModelVertex), gl::Rate::EachVertex, 0,
                 {{Reading::Floats, 3, offsetof(ModelVertex, position)},
                  {Reading::Floats, 3, offsetof(ModelVertex, normal)},
                  {Reading::UnitBytes, 4, offsetof(ModelVertex, paint)},
                  {Reading::Floats, 2, offsetof(ModelVertex, swing)}});
    gl::describe(batch.array, batch.instanceBuffer, sizeof(Instance), gl::Rate::EachInstance, 4,
                 {{Reading::Floats, 4, offsetof(Instance, base)},
                  {Reading::UnitBytes, 4, offsetof(Instance, team)},
                  {Reading::Floats, 2, offsetof(Instance, stride)}});
    indices_.attach(batch.array, mesh.size());
}

void UnitPass::gather(const PlayerControls& controls, const Palette& palette, float detailDistance)
{
    constexpr float fullStride = 0.16F; // Metres a tick.
    constexpr float highlightGlow = 0.22F;
    const Scene& scene = controls.scene();
    const Units& units = scene.state.units;
    for (Batch& batch : batches_) {
        batch.instances.clear();
        batch.playersCount = 0;
    }
    for (const UnitIndex unit : scene.objectsOnScreen) {
        if (units.handleAt(unit) == scene.viewer) {
            continue;
        }
        const Profile& profile = units.profiles[unit];
        const Body& body = units.bodies[unit];
        const glm::vec3 base = scene.baseOf(unit);
        const bool isFar = scene.view.depthOf(base) > detailDistance;
        const bool isHighlighted = controls.selecting().highlight().contains(units.handleAt(unit));
        const float speed = glm::length(glm::vec2(body.velocity.x.toFloat(), body.velocity.z.toFloat()));
        // Buildings sit on the grid, whichever way their camp faces. A group keeps step; loose men do not.
        Batch& batch = batches_[2 * static_cast<std::size_t>(profile.type) + (isFar ? 1 : 0)];
        batch.instances.push_back({base,
                                   units.activities[unit] == Activity::Building ? 0 : body.facing.toRadians(),
                                   palette.of(profile.team).faded(isHighlighted ? highlightGlow : 0),
                                   std::min(1.0F, speed / fullStride),
                                   static_cast<float>(profile.group.slot % 8) +
                                       static_cast<float>(units.handleAt(unit).slot % 7) / 10});
        if (profile.team == playerTeam && units.activities[unit] != Activity::Building) {
            std::swap(batch.instances[batch.playersCount++], batch.instances.back());
        }
    }
    for (const Batch& batch : batches_) {
        gl::upload(batch.instanceBuffer, batch.instances, GL_STREAM_DRAW);
    }
}

void UnitPass::draw(const gl::Program& program) const
{
    glUniform1f(glGetUniformLocation(program, "silhouette"), 0);
    for (const Batch& batch : batches_) {
        glBindVertexArray(batch.array);
        glDrawElementsInstanced(GL_TRIANGLES, batch.indexCount, GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(batch.instances.size()));
    }
}

void UnitPass::drawSilhouettes(const gl::Program& program) const
{
    glUniform1f(glGetUniformLocation(program, "silhouette"), 1);
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_FALSE);
    for (const Batch& batch : batches_) {
        glBindVertexArray(batch.array);
        glDrawElementsInstanced(GL_TRIANGLES, batch.indexCount, GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(batch.playersCount));
    }
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LESS);
}

} // namespace echelon
