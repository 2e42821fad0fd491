#include "app/window.hpp"
#include "contest.hpp"
#include "render/gl.hpp"

#include "echelon/game/game.hpp"
#include "echelon/game/session.hpp"
#include "echelon/render/renderer.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace echelon::bench {
namespace {

/// A size of picture and a value of `display.quality`.
struct Screen {
    glm::ivec2 pixels;
    double quality;
};

constexpr Screen modest{{1280, 720}, 1};
constexpr Screen finest{{1920, 1080}, 3};

/// One untextured, instanced quad for each unit, as wide and as high as he is.
class BareQuads {
public:
    explicit BareQuads(const Scene& scene)
    {
        constexpr std::array<std::pair<GLenum, const char*>, 2> stages{{
            {GL_VERTEX_SHADER, "#version 330 core\nlayout(location = 0) in vec3 base; uniform mat4 toClip; "
                               "uniform vec3 right; void main() {"
                               "gl_Position = toClip * vec4(base + right * ((gl_VertexID & 1) - 0.5) * 0.8 + "
                               "vec3(0, (gl_VertexID >> 1) * 1.8, 0), 1); }"},
            {GL_FRAGMENT_SHADER,
             "#version 330 core\nout vec4 colour; void main() { colour = vec4(0, 0, 1, 1); }"},
        }};
        for (const auto& [stage, source] : stages) {
            const GLuint shader = glCreateShader(stage);
            glShaderSource(shader, 1, &source, nullptr);
            glCompileShader(shader);
            glAttachShader(program_, shader);
            glDeleteShader(shader);
        }
        glLinkProgram(program_);
        glUseProgram(program_);
        glUniformMatrix4fv(glGetUniformLocation(program_, "toClip"), 1, GL_FALSE,
                           glm::value_ptr(scene.view.worldToClip()));
        glUniform3fv(glGetUniformLocation(program_, "right"), 1, glm::value_ptr(scene.view.right));
        std::vector<glm::vec3> bases;
        std::ranges::transform(scene.objectsOnScreen, std::back_inserter(bases),
                               [&](UnitIndex unit) { return scene.baseOf(unit); });
        count_ = static_cast<GLsizei>(bases.size());
        gl::upload(buffer_, bases, GL_STATIC_DRAW);
        gl::describe(array_, buffer_, sizeof(glm::vec3), gl::Rate::EachInstance, 0,
                     {{gl::Reading::Floats, 3, 0}});
    }

    void draw() const
    {
        glUseProgram(program_);
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthMask(GL_TRUE);
        glBindVertexArray(array_);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count_);
    }

private:
    gl::Program program_;
    gl::VertexArray array_;
    gl::Buffer buffer_;
    GLsizei count_ = 0;
};

/// A match with a renderer of its own.
struct Stage {
    explicit Stage(const MatchChoice& choice, const Screen& screen = modest)
        : pixels(screen.pixels),
          game(must(Game::create({.assets = {ECHELON_SOURCE_FOLDER "/assets"},
                                  .match = choice,
                                  .viewSize = screen.pixels,
                                  .tunables = {{"display.quality", screen.quality}}}))),
          renderer(must(Renderer::create(game->assets(), game->settings().tunables)))
    {
        renderer->prepareFor(game->client().look());
    }

    double secondsToDraw(const BareQuads* quads = nullptr) const
    {
        return secondsFor([&] {
            game->client().controls().refreshScene();
            renderer->draw(game->client().controls(), game->settings().tunables, pixels, {});
            if (quads != nullptr) {
                quads->draw();
            }
            glFinish();
        });
    }

    glm::ivec2 pixels;
    std::unique_ptr<Game> game;
    std::unique_ptr<Renderer> renderer;
};

/// What 50,000 marching men in 500 companies add to a frame, against what as many bare quads add.
void drawArmy(benchmark::State& state, float distance, float pitch)
{
    const auto window = must(Window::open(modest.pixels, 1, false));
    const Stage empty({.scenario = "flat", .size = 640});
    const Stage army({.scenario = "flat", .size = 640});
    Session& session = army.game->session();
    // They stand in a wedge that opens away from the camera, so that the nearest can be near and all still in
    // view.
    for (int row = 0, company = 0; company < 500; ++row) {
        for (int file = 0; file <= row && company < 500; ++file, ++company) {
            const Vec2 centre{Fixed::fromInt(2 * file - row) * 6.5_fx, Fixed::fromInt(200 - 13 * row)};
            const GroupHandle group =
                must(session.apply(FormGroup{must(session.apply(Spawn{.at = {centre}, .count = 100})).units}))
                    .group;
            must(session.apply(OrderGroup{group, Order::to(OrderKind::Move, {centre + Vec2{0_fx, -40_fx}})}));
        }
    }
    for (int tick = 0; tick < 20; ++tick) {
        session.tick();
    }
    for (const Stage* stage : {&empty, &army}) {
        stage->game->client().controls().camera().lookAt({0, 200 - distance / 3.5F}, distance, 0, pitch);
        stage->secondsToDraw();
    }
    const BareQuads quads(army.game->client().controls().scene());
    empty.secondsToDraw(&quads);

    glm::dvec3 seconds{};
    while (state.KeepRunning()) {
        seconds += glm::dvec3(empty.secondsToDraw(), army.secondsToDraw(), empty.secondsToDraw(&quads));
    }
    const glm::dvec3 milliseconds = seconds * 1000.0 / static_cast<double>(state.iterations());
    state.counters["in_view"] =
        static_cast<double>(army.game->client().controls().scene().objectsOnScreen.size());
    state.counters["empty_ms"] = milliseconds.x;
    state.counters["units_ms"] = milliseconds.y - milliseconds.x;
    state.counters["quads_ms"] = milliseconds.z - milliseconds.x;
    state.counters["times_the_cost"] = (milliseconds.y - milliseconds.x) / (milliseconds.z - milliseconds.x);
}

/// The processor's part of a frame of `legion` in battle: culling, picking under the pointer, and gathering
/// what there is to draw.
void prepareLegion(benchmark::State& state)
{
    const auto window = must(Window::open(finest.pixels, 1, false));
    const Stage stage({.scenario = "legion"}, finest);
    for (int tick = 0; tick < 2000; ++tick) {
        stage.game->session().tick();
    }
    PlayerControls& controls = stage.game->client().controls();
    controls.handle(PointerMoved{glm::vec2(finest.pixels) / 2.0F}, {});
    const auto prepare = [&] {
        controls.update(0.5F, {}, false);
        stage.renderer->gather(controls, stage.game->settings().tunables, {});
    };
    std::map<int, double> seconds;
    while (state.KeepRunning()) {
        for (const int distance : {40, 160, 1600}) {
            controls.camera().lookAt({0, 0}, static_cast<float>(distance), 0, 55);
            prepare(); // Which meshes the ground.
            seconds[distance] += secondsFor(prepare) / static_cast<double>(state.max_iterations);
            state.counters[fmt::format("in_view_from_{}", distance)] =
                static_cast<double>(controls.scene().objectsOnScreen.size());
            state.counters[fmt::format("ms_from_{}", distance)] = seconds[distance] * 1000;
        }
    }
}

void drawSkirmish(benchmark::State& state)
{
    const auto window = must(Window::open(modest.pixels, 1, false));
    const Stage stage({.scenario = "skirmish"});
    stage.secondsToDraw();
    while (state.KeepRunning()) {
        stage.secondsToDraw();
    }
}

/// A whole frame at the highest preset, once the scenario has run for some ticks.
void drawAtBest(benchmark::State& state, const char* scenario, int ticks, float distance, float pitch)
{
    const auto window = must(Window::open(finest.pixels, 1, false));
    const Stage stage({.scenario = scenario}, finest);
    for (int tick = 0; tick < ticks; ++tick) {
        stage.game->session().tick();
    }
    stage.game->client().controls().camera().lookAt({0, 0}, distance, 0, pitch);
    stage.secondsToDraw();
    while (state.KeepRunning()) {
        state.SetIterationTime(stage.secondsToDraw());
    }
    state.counters["in_view"] =
        static_cast<double>(stage.game->client().controls().scene().objectsOnScreen.size());
}

BENCHMARK_CAPTURE(drawArmy, fromAbove, 560, 55)->Iterations(40);
BENCHMARK_CAPTURE(drawArmy, fromTheRear, 70, 20)->Iterations(40);
BENCHMARK(prepareLegion)->Iterations(100);
BENCHMARK(drawSkirmish)->Iterations(100)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(drawAtBest, grandBattle, "grand-battle", 800, 95, 24)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(drawAtBest, grandMarch, "grand-march", 100, 800, 50)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace echelon::bench
