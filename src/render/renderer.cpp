#include "echelon/render/renderer.hpp"

#include "canvas.hpp"
#include "fog_texture.hpp"
#include "overlay_pass.hpp"
#include "terrain_pass.hpp"
#include "unit_pass.hpp"

namespace echelon {
namespace {

/// Laid out as the block `Frame` in common.glsl.
struct FrameUniforms {
    glm::mat4 worldToClip{};
    glm::vec4 eye{};
    glm::vec4 sky{};
    glm::vec4 shallowWater{};
    glm::vec4 deepWater{};
    glm::vec4 viewSize{};
    glm::vec4 fogArea{};
    std::array<glm::vec4, 16> materialTops{};
    std::array<glm::vec4, 16> materialSides{};
};

glm::vec4 withExtra(Colour colour, float extra)
{
    return {glm::vec3(colour.r, colour.g, colour.b) / 255.0F, extra};
}

FrameUniforms uniformsOf(const PlayerControls& controls, const PlayerTunables& tunables,
                         const Palette& palette)
{
    constexpr std::uint32_t ticksBeforeWrap = 1 << 16; // Keeps the shaders' time small enough to be precise.
    const Scene& scene = controls.scene();
    const float seconds =
        (static_cast<float>(scene.state.tick % ticksBeforeWrap) + scene.blend) / ticksPerSecond;
    // The haze draws back as the camera does, so the part that the player is looking at is always clear.
    const float haze = tunables.haze / (500 + 4 * controls.camera().distance());
    FrameUniforms uniforms{scene.view.worldToClip(),        {scene.view.eye, seconds},
                           withExtra(palette.sky, haze),    withExtra(palette.shallowWater, tunables.shading),
                           withExtra(palette.deepWater, 0), {scene.view.size, 0, 0}};
    static_assert(materialNames.size() <= FrameUniforms().materialTops.size());
    for (std::size_t i = 0; i < materialNames.size(); ++i) {
        uniforms.materialTops[i] = withExtra(palette.tops[i], 0);
        uniforms.materialSides[i] = withExtra(palette.sides[i], 0);
    }
    return uniforms;
}

bool isSoftwareRenderer()
{
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "Software", "SwiftShader"},
        [&](std::string_view sign) { return name.find(sign) != std::string_view::npos; });
}

void setEnabled(GLenum capability, bool isOn)
{
    isOn ? glEnable(capability) : glDisable(capability);
}

void beginLayer(const gl::Program& program, bool isOpaque, bool testsDepth = true)
{
    glUseProgram(program);
    setEnabled(GL_CULL_FACE, isOpaque);
    setEnabled(GL_BLEND, !isOpaque);
    setEnabled(GL_DEPTH_TEST, testsDepth);
    glDepthMask(isOpaque ? GL_TRUE : GL_FALSE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

} // namespace

struct Renderer::Parts {
    std::filesystem::path data;
    Palette palette;
    int defaultSamples = isSoftwareRenderer() ? 1 : 4;

    gl::Program terrainProgram;
    gl::Program waterProgram;
    gl::Program unitProgram;
    gl::Program markProgram;
    gl::Program ghostProgram;
    gl::Program flatProgram;
    gl::Buffer uniforms;

    Canvas canvas;
    std::optional<TerrainPass> terrain;
    std::optional<FogTexture> fog;
    gl::Texture panelPicture;
    UnitPass units;
    Overlay overlay;
    OverlayPass overlayPass;
};

Renderer::Renderer() : parts_(std::make_unique<Parts>()) {}
Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create(const std::filesystem::path& data)
{
    std::unique_ptr<Renderer> renderer(new Renderer());
    Parts& parts = *renderer->parts_;
    const auto palette = Palette::load(data / "assets" / "palette.toml");
    if (!palette) {
        return palette.error();
    }
    parts.data = data;
    parts.palette = *palette;
    for (const auto& [program, name] : {std::pair{&parts.terrainProgram, "terrain"},
                                        {&parts.waterProgram, "water"},
                                        {&parts.unitProgram, "unit"},
                                        {&parts.markProgram, "mark"},
                                        {&parts.ghostProgram, "ghost"},
                                        {&parts.flatProgram, "flat"}}) {
        if (const auto built = gl::buildProgram(*program, data / "shaders", name); !built) {
            return built.error();
        }
    }
    return renderer;
}

Result<> Renderer::prepareFor(const SimState& state)
{
    parts_->terrain.emplace(state.world);
    parts_->fog.emplace();
    return parts_->units.loadModels(parts_->data / "assets" / "models", state.rules);
}

void Renderer::draw(const PlayerControls& controls, const PlayerTunables& tunables, glm::ivec2 pixels,
                    Seconds time)
{
    Parts& parts = *parts_;
    TerrainPass& terrain = parts.terrain.value();
    terrain.update(controls.scene().view, controls.scene().ceiling);
    const bool isInCommand = controls.viewMode() == ViewMode::Overhead;
    parts.overlay.begin(controls.scene().view);
    addDebugViews(parts.overlay, controls, tunables);
    addWorks(parts.overlay, controls);
    if (isInCommand) {
        addOrders(parts.overlay, controls, time);
    }
    addBattle(parts.overlay, controls, parts.palette, time);
    addChainOfCommand(parts.overlay, controls, parts.palette);
    addSelection(parts.overlay, controls, tunables.detailDistance);
    if (!isInCommand) {
        addFirstPerson(parts.overlay, controls, parts.palette);
    }
    parts.units.gather(controls, parts.palette, tunables.detailDistance);

    FrameUniforms uniforms = uniformsOf(controls, tunables, parts.palette);
    uniforms.fogArea = parts.fog.value().update(controls.scene(), time);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, parts.uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(uniforms), &uniforms, GL_STREAM_DRAW);
    parts.canvas.begin(pixels, tunables.samples == 0 ? parts.defaultSamples : tunables.samples);

    beginLayer(parts.terrainProgram, true);
    glClearColor(uniforms.sky.r, uniforms.sky.g, uniforms.sky.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    terrain.drawSolid();

    // Marks go down before the units, so that they show through terrain but never through a soldier.
    beginLayer(parts.markProgram, false);
    parts.overlayPass.drawShadows(parts.overlay, parts.markProgram);
    parts.overlayPass.drawMarks(parts.overlay, parts.markProgram);
    beginLayer(parts.unitProgram, true);
    if (isInCommand && tunables.showsSilhouettes) {
        parts.units.drawSilhouettes(parts.unitProgram);
    }
    parts.units.draw(parts.unitProgram);
    beginLayer(parts.waterProgram, false);
    terrain.drawWater();
    beginLayer(parts.ghostProgram, false);
    parts.overlayPass.drawGhosts(parts.overlay, parts.ghostProgram);
    beginLayer(parts.flatProgram, false, false);
    parts.overlayPass.drawTriangles(parts.overlay);
}

const Palette& Renderer::palette() const
{
    return parts_->palette;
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
