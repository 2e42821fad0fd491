#include "echelon/render/renderer.hpp"

#include "canvas.hpp"
#include "fog_texture.hpp"
#include "frame_uniforms.hpp"
#include "overlay_pass.hpp"
#include "pass_timer.hpp"
#include "puff_pass.hpp"
#include "shaders.hpp"
#include "shadow_map.hpp"
#include "terrain_pass.hpp"
#include "unit_pass.hpp"

namespace echelon {
namespace {

bool isSoftwareRenderer()
{
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "Software", "SwiftShader"},
        [&](std::string_view sign) { return name.find(sign) != std::string_view::npos; });
}

enum class Layer { Solid, Translucent, OverAll };

void setEnabled(GLenum capability, bool isOn)
{
    isOn ? glEnable(capability) : glDisable(capability);
}

} // namespace

struct Renderer::Parts {
    Assets assets;
    Palette palette;
    Shaders shaders{assets.shipped.parent_path() / "shaders"};
    bool isSoftware = isSoftwareRenderer();
    Quality quality;
    Detail detail;

    gl::Buffer uniforms;
    Canvas canvas;
    ShadowMap shadowMap;
    gl::VertexArray noVertices;
    gl::Texture panelPicture;
    std::optional<TerrainPass> terrain;
    std::optional<GroundTexture> ground;
    std::optional<FogTexture> fog;
    UnitPass units;
    PuffPass puffs;
    Overlay overlay;
    OverlayPass overlayPass;
    PassTimer timer;

    const gl::Program& begin(Shader shader, Layer layer) const;
    void send(const FrameUniforms& frame) const;
    void gather(const PlayerControls& controls, const PlayerTunables& tunables, Seconds time);
    void drawShadowMap(FrameUniforms frame) const;
    void drawWorld(bool showsSilhouettes) const;
};

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create(const Assets& assets, const PlayerTunables& tunables)
{
    const auto palette = Palette::load(assets.find("palette.toml"));
    if (!palette) {
        return palette.error();
    }
    std::unique_ptr<Parts> parts(new Parts{assets, *palette});
    parts->shaders.refresh(Quality::chosenBy(tunables, parts->isSoftware).level, {});
    if (!parts->shaders.problem().empty()) {
        return Error{parts->shaders.problem()};
    }
    return std::unique_ptr<Renderer>(new Renderer(std::move(parts)));
}

std::vector<Error> Renderer::prepareFor(const PlayerView& known)
{
    parts_->terrain.emplace(known.world);
    parts_->ground.emplace(known.world);
    parts_->fog.emplace();
    return loadModels(known.rules);
}

std::vector<Error> Renderer::loadModels(const Rules& rules)
{
    return parts_->units.loadModels(parts_->assets, rules);
}

void Renderer::gather(const PlayerControls& controls, const PlayerTunables& tunables, Seconds time)
{
    parts_->quality = Quality::chosenBy(tunables, parts_->isSoftware);
    parts_->shaders.refresh(parts_->quality.level, time);
    parts_->gather(controls, tunables, time);
}

void Renderer::draw(const PlayerControls& controls, const PlayerTunables& tunables, glm::ivec2 pixels,
                    Seconds time)
{
    Parts& parts = *parts_;
    gather(controls, tunables, time);

    FrameUniforms frame = FrameUniforms::of(controls, tunables, parts.palette, pixels);
    frame.worldToSun = parts.shadowMap.worldToSun();
    frame.deepWater.w = parts.shadowMap.metresAcrossATexel();
    frame.fogArea = parts.fog.value().update(controls.scene(), time);
    parts.timer.beginFrame();
    if (parts.quality.shadowMapSide > 0) {
        parts.drawShadowMap(frame);
    }
    parts.shadowMap.bind();
    parts.timer.end(RenderPass::Shadows);

    parts.send(frame);
    parts.canvas.begin(pixels, parts.quality.samples);
    glDepthMask(GL_TRUE);
    glClearColor(frame.horizon.r, frame.horizon.g, frame.horizon.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    parts.drawWorld(controls.viewMode() == ViewMode::Overhead && tunables.showsSilhouettes);
}

void Renderer::Parts::gather(const PlayerControls& controls, const PlayerTunables& tunables, Seconds time)
{
    const Scene& scene = controls.scene();
    detail.choose(scene, quality);
    shadowMap.aim(controls, quality.shadowMapSide);
    terrain.value().update(scene.view, quality.shadowMapSide > 0 ? &shadowMap.volume() : nullptr,
                           scene.ceiling);
    ground.value().update();
    units.gather(controls, palette, detail, *ground);
    puffs.gather(scene, palette, detail);

    const bool isInCommand = controls.viewMode() == ViewMode::Overhead;
    overlay.begin(scene.view);
    addDebugViews(overlay, controls, tunables);
    addTrafficViews(overlay, controls.scene(), tunables);
    if (quality.shadowMapSide == 0) {
        addBlots(overlay, scene, detail);
    }
    addWorks(overlay, controls);
    if (isInCommand) {
        addPlans(overlay, controls);
        addOrders(overlay, controls, time);
    }
    addBattle(overlay, controls, detail, palette, time);
    addWorkshop(overlay, scene, palette);
    addChainOfCommand(overlay, controls, palette);
    isInCommand ? addSelection(overlay, controls, detail) : addFirstPerson(overlay, controls, palette);
}

void Renderer::Parts::drawShadowMap(FrameUniforms frame) const
{
    frame.worldToClip = frame.worldToSun;
    send(frame);
    shadowMap.begin();
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 2);
    begin(Shader::TerrainDepth, Layer::Solid);
    terrain->drawCasters();
    units.draw(begin(Shader::UnitDepth, Layer::Solid));
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void Renderer::Parts::drawWorld(bool showsSilhouettes) const
{
    begin(Shader::Terrain, Layer::Solid);
    terrain->drawSolid();
    timer.end(RenderPass::Terrain);

    begin(Shader::Sky, Layer::Solid);
    glDepthFunc(GL_LEQUAL);
    glBindVertexArray(noVertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDepthFunc(GL_LESS);
    timer.end(RenderPass::Sky);

    // Marks go down before the units, so that they show through terrain but never through a soldier.
    const gl::Program& marks = begin(Shader::Mark, Layer::Translucent);
    overlayPass.drawShadows(overlay, marks);
    overlayPass.drawMarks(overlay, marks);
    timer.end(RenderPass::Marks);

    const gl::Program& figures = begin(Shader::Unit, Layer::Solid);
    if (showsSilhouettes) {
        units.drawSilhouettes(figures);
    }
    units.draw(figures);
    timer.end(RenderPass::Figures);
    begin(Shader::Icon, Layer::Solid);
    units.drawIcons();
    timer.end(RenderPass::Icons);

    begin(Shader::Water, Layer::Translucent);
    terrain->drawWater();
    timer.end(RenderPass::Water);
    begin(Shader::Puff, Layer::Translucent);
    puffs.draw(quality);
    overlayPass.drawGhosts(overlay, begin(Shader::Ghost, Layer::Translucent));
    begin(Shader::Flat, Layer::OverAll);
    overlayPass.drawTriangles(overlay);
    timer.end(RenderPass::Effects);
}

const gl::Program& Renderer::Parts::begin(Shader shader, Layer layer) const
{
    glUseProgram(shaders[shader]);
    setEnabled(GL_CULL_FACE, layer == Layer::Solid);
    setEnabled(GL_BLEND, layer != Layer::Solid);
    setEnabled(GL_DEPTH_TEST, layer != Layer::OverAll);
    glDepthMask(layer == Layer::Solid ? GL_TRUE : GL_FALSE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return shaders[shader];
}

void Renderer::Parts::send(const FrameUniforms& frame) const
{
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(frame), &frame, GL_STREAM_DRAW);
}

const Palette& Renderer::palette() const
{
    return parts_->palette;
}

const std::string& Renderer::shaderProblem() const
{
    return parts_->shaders.problem();
}

const std::optional<PassTimes>& Renderer::passTimes()
{
    return parts_->timer.latest();
}

unsigned Renderer::storePicture(std::span<const Colour> pixels, int side)
{
    gl::store(parts_->panelPicture, GL_RGBA, side, side, pixels.data());
    return parts_->panelPicture;
}

void Renderer::copyToWindow() const
{
    parts_->canvas.copyTo(0);
}

Picture Renderer::readPicture() const
{
    return parts_->canvas.read();
}

} // namespace echelon
