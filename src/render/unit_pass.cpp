#include "unit_pass.hpp"

#include "echelon/render/overlay.hpp"

#include <glm/geometric.hpp>

namespace echelon {
namespace {

/// A player on foot does not see himself, nor those of his side who stand so near that they would fill the
/// view.
bool isInHisFace(const Scene& scene, UnitHandle unit)
{
    constexpr Fixed nearest = 1.9_fx; ///< Metres.
    const Units& units = scene.known.units;
    return scene.viewer &&
           (unit == scene.viewer ||
            (!scene.known.isEnemy(unit) && !units.isBuilding(unit) &&
             isWithin(units.position(unit).flat() - toFixed(scene.view.eye).flat(), nearest)));
}

} // namespace

UnitPass::UnitPass()
{
    gl::describe(iconArray_, iconBuffer_, sizeof(Icon), gl::Rate::EachVertex, 0,
                 {{gl::Reading::Floats, 4, offsetof(Icon, middle)},
                  {gl::Reading::UnitBytes, 4, offsetof(Icon, colour)},
                  {gl::Reading::WholeBytes, 1, offsetof(Icon, emblem)}});
}

std::vector<Error> UnitPass::loadModels(const Assets& assets, const Rules& rules)
{
    std::vector<Error> problems;
    const auto load = [&](const std::string& name, float radius, float height) {
        const auto model = loadModel(assets, name, height);
        if (!model) {
            problems.push_back(model.error());
        }
        return model ? *model : plainModel(radius, height);
    };
    batches_.clear();
    emblems_.clear();
    for (const UnitType& type : rules.types) {
        const Model model = load(type.model, type.radius.toFloat(), type.height.toFloat());
        addBatch(model.full);
        addBatch(type.isBuilding() ? model.full : model.simple);
        emblems_.push_back(model.emblem);
    }
    for (const char* prop : propNames) {
        addBatch(load(prop, 0.2F, 0.3F).full);
    }
    return problems;
}

void UnitPass::addBatch(const ModelMesh& mesh)
{
    using gl::Reading;
    constexpr std::size_t joint = offsetof(ModelVertex, joint);
    Batch& batch = batches_.emplace_back();
    batch.indexCount = gl::QuadIndices::countFor(mesh.size());
    gl::upload(batch.vertices, mesh, GL_STATIC_DRAW);
    gl::describe(batch.array, batch.vertices, sizeof(ModelVertex), gl::Rate::EachVertex, 0,
                 {{Reading::Floats, 3, offsetof(ModelVertex, position)},
                  {Reading::Floats, 3, offsetof(ModelVertex, normal)},
                  {Reading::UnitBytes, 4, offsetof(ModelVertex, paint)},
                  {Reading::Floats, 3, joint + offsetof(Joint, pivot)},
                  {Reading::Floats, 4, joint + offsetof(Joint, walk)},
                  {Reading::Floats, 3, joint + offsetof(Joint, thrust)}});
    gl::describe(batch.array, batch.figureBuffer, sizeof(Figure), gl::Rate::EachInstance, 6,
                 {{Reading::Floats, 4, offsetof(Figure, base)},
                  {Reading::UnitBytes, 4, offsetof(Figure, team)},
                  {Reading::Floats, 4, offsetof(Figure, stride)},
                  {Reading::Floats, 2, offsetof(Figure, lean)}});
    indices_.attach(batch.array, mesh.size());
}

void UnitPass::gather(const PlayerControls& controls, const Palette& palette, const Detail& detail,
                      const GroundTexture& ground)
{
    constexpr float highlightGlow = 0.22F;
    const Scene& scene = controls.scene();
    const Units& units = scene.known.units;
    for (Batch& batch : batches_) {
        batch.figures.clear();
        batch.hiddenCount = 0;
    }
    poser_.begin(scene);

    for (const UnitIndex unit : detail.near) {
        const UnitHandle handle = units.handleAt(unit);
        const Profile& profile = units.profiles[unit];
        const glm::vec3 base = scene.baseOf(unit);
        const float depth = glm::dot(base - scene.view.eye, scene.view.forward);
        const bool isBuilding = units.states[unit].isBuilding();
        const bool isHighlighted = controls.selecting().highlight().contains(handle);
        const Colour team = palette.of(profile.team);

        if (!isInHisFace(scene, handle)) {
            Batch& batch = batchOf(profile.type, depth >= detail.models);
            batch.figures.push_back(
                poser_.figureOf(scene, unit, team.faded(isHighlighted ? highlightGlow : 0)));
            if (profile.team == scene.known.team && !isBuilding &&
                ground.mayHide(base + glm::vec3(0, 1, 0), scene.view.eye)) {
                std::swap(batch.figures[batch.hiddenCount++], batch.figures.back());
            }
        }
    }
    gatherIcons(controls, palette, detail.far);
    gatherFallen(scene, palette, detail);
    gatherProps(scene, palette, detail);
    for (const Batch& batch : batches_) {
        gl::upload(batch.figureBuffer, batch.figures, GL_STREAM_DRAW);
    }
    gl::upload(iconBuffer_, icons_, GL_STREAM_DRAW);
}

void UnitPass::gatherIcons(const PlayerControls& controls, const Palette& palette,
                           std::span<const UnitIndex> men)
{
    constexpr float radiiAcross = 2.7F;
    const Scene& scene = controls.scene();
    const Units& units = scene.known.units;
    const UnitSet& selection = controls.selecting().selection();
    const UnitSet& highlight = controls.selecting().highlight();
    icons_.resize(men.size());
    // Comrades come one after another, and look alike.
    std::optional<std::tuple<TypeId, Team, int>> kind;
    Icon icon;
    Icon* next = icons_.data();
    for (const UnitIndex unit : men) {
        const Profile& profile = units.profiles[unit];
        const UnitHandle handle = units.handleAt(unit);
        const int percentLit = selection.contains(handle) ? 60 : (highlight.contains(handle) ? 30 : 0);
        if (const std::tuple own{profile.type, profile.team, percentLit}; own != kind) {
            kind = own;
            icon = {{},
                    radiiAcross * scene.known.rules[profile.type].radius.toFloat(),
                    palette.of(profile.team).mixedWith(Overlay::highlightColour, percentLit),
                    emblems_[static_cast<std::size_t>(profile.type)]};
        }
        *next = icon;
        next++->middle = scene.baseOf(unit) + glm::vec3(0, 1, 0);
    }
}

void UnitPass::gatherFallen(const Scene& scene, const Palette& palette, const Detail& detail)
{
    const Volume volume = scene.view.volume();
    for (const Remnant& remnant : scene.remnants) {
        const float depth = scene.view.depthOf(remnant.position);
        if (remnant.kind == Remnant::Kind::Fallen &&
            (depth < detail.shapes || scene.known.rules[remnant.type].isBuilding()) &&
            volume.touches(remnant.position, 2) && remnant.position.y <= static_cast<float>(scene.ceiling)) {
            batchOf(remnant.type, depth >= detail.models)
                .figures.push_back(figureOf(scene, remnant, palette.of(remnant.team)));
        }
    }
}

void UnitPass::gatherProps(const Scene& scene, const Palette& palette, const Detail& detail)
{
    const Volume volume = scene.view.volume();
    for (const Missile& missile : scene.known.missiles) {
        const Figure figure = figureOf(scene, missile, palette.of(missile.team));
        const bool isStone = scene.known.rules[missile.shooterType].weapon.blast > 0_fx;
        if (volume.touches(figure.base, 0) && (isStone || scene.view.depthOf(figure.base) < detail.shapes) &&
            scene.known.sees(toFixed(figure.base).flat())) {
            batchOf(isStone ? Prop::Stone : Prop::Arrow).figures.push_back(figure);
        }
    }
    for (const FallingBlock& block : scene.known.collapse.falling) {
        batchOf(Prop::Block)
            .figures.push_back(
                {.base = toGlm(block.base) + glm::vec3(0, block.speed.toFloat() * (1 - scene.blend), 0),
                 .team = palette.sides[static_cast<std::size_t>(block.material)].faded(0)});
    }
    for (const Flag& flag : scene.known.flags) {
        batchOf(Prop::Flag).figures.push_back(figureOf(scene, flag, palette));
    }
}

void UnitPass::drawFirst(std::size_t (*countOf)(const Batch&)) const
{
    for (const Batch& batch : batches_) {
        glBindVertexArray(batch.array);
        glDrawElementsInstanced(GL_TRIANGLES, batch.indexCount, GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(countOf(batch)));
    }
}

void UnitPass::draw(const gl::Program& program) const
{
    glUniform1f(glGetUniformLocation(program, "silhouette"), 0);
    drawFirst([](const Batch& batch) { return batch.figures.size(); });
}

void UnitPass::drawSilhouettes(const gl::Program& program) const
{
    glUniform1f(glGetUniformLocation(program, "silhouette"), 1);
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_FALSE);
    drawFirst([](const Batch& batch) { return batch.hiddenCount; });
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LESS);
}

void UnitPass::drawIcons() const
{
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindVertexArray(iconArray_);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(icons_.size()));
}

} // namespace echelon
