#include "unit_pass.hpp"

#include <glm/geometric.hpp>

namespace echelon {

namespace {

/// He leans into a blow as he deals it, and back from a shot.
float lungeOf(const Scene& scene, UnitIndex unit)
{
    constexpr float ticks = 8;
    const UnitType& type = scene.state.typeOf(unit);
    const auto readyAt = static_cast<int>(scene.state.units.fighters[unit].readyAt);
    const float since =
        static_cast<float>(static_cast<int>(scene.state.tick) - readyAt + type.weapon.reloadTicks() - 1) +
        scene.blend;
    if (readyAt == 0 || type.isBuilding() || since < 0 || since > ticks) {
        return 0;
    }
    return (type.weapon.shoots() ? -0.12F : 0.42F) * std::min(since / 2, (ticks - since) / (ticks - 2));
}

/// A building rises out of the ground as it is built.
float sinkingOf(const SimState& state, UnitIndex unit)
{
    const Profile& profile = state.units.profiles[unit];
    const UnitType& type = state.typeOf(unit);
    return profile.isFinished
               ? 0
               : type.height.toFloat() * 0.9F *
                     (1 - static_cast<float>(profile.health) / static_cast<float>(type.health));
}

} // namespace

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
                  {Reading::Floats, 2, offsetof(Instance, stride)},
                  {Reading::Floats, 2, offsetof(Instance, lean)}});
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
                                       static_cast<float>(units.handleAt(unit).slot % 7) / 10,
                                   lungeOf(scene, unit), sinkingOf(scene.state, unit)});
        if (profile.team == playerTeam && units.activities[unit] != Activity::Building) {
            std::swap(batch.instances[batch.playersCount++], batch.instances.back());
        }
    }
    gatherFallen(scene, palette, detailDistance);
    for (const Batch& batch : batches_) {
        gl::upload(batch.instanceBuffer, batch.instances, GL_STREAM_DRAW);
    }
}

void UnitPass::gatherFallen(const Scene& scene, const Palette& palette, float detailDistance)
{
    const Volume volume = scene.view.volume();
    for (const Remnant& remnant : scene.remnants) {
        const UnitType& type = scene.state.rules[remnant.type];
        if (remnant.isBurst || !volume.touches(remnant.position, 2) ||
            remnant.position.y > static_cast<float>(scene.ceiling)) {
            continue;
        }
        const float age = scene.ageOf(remnant);
        const float sunk =
            type.isBuilding() ? age * age * 2 : std::max(0.0F, age - Remnant::lifetime + 2) * 0.4F - 0.1F;
        const float lean = type.isBuilding() ? 0.03F * age : -std::min(1.52F, age * age * 9);
        const bool isFar = scene.view.depthOf(remnant.position) > detailDistance;
        batches_[2 * static_cast<std::size_t>(remnant.type) + (isFar ? 1 : 0)].instances.push_back(
            {remnant.position, type.isBuilding() ? 0 : remnant.position.x * 37,
             palette.of(remnant.team).faded(0), 0, 0, lean, sunk});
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
