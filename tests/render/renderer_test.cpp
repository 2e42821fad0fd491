#include "support/allocations.hpp"
#include "support/studio.hpp"

#include "echelon/render/quality.hpp"

#include <glad/gl.h>

#include <fstream>

namespace echelon::test {
namespace {

/// By kind. Names are small numbers, so they can all be tried.
std::array<int, 7> liveObjects()
{
    const std::array isLive{glIsBuffer,       glIsVertexArray, glIsTexture, glIsFramebuffer,
                            glIsRenderbuffer, glIsProgram,     glIsShader};
    std::array<int, 7> counts{};
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        for (GLuint name = 1; name < 20000; ++name) {
            counts[kind] += isLive[kind](name);
        }
    }
    return counts;
}

int drawCalls = 0;

/// Stands between the game and one of OpenGL's functions.
template <auto& Function, class... Args>
void countCalls(void (* /*signature*/)(Args...))
{
    static void (*real)(Args...) = nullptr;
    real = std::exchange(Function, [](Args... args) {
        ++drawCalls;
        real(args...);
    });
}

int drawCallsOf(Studio& studio)
{
    drawCalls = 0;
    studio.drawFrame();
    return drawCalls;
}

} // namespace

TEST_CASE("Changing scenario and quality gives no OpenGL error and leaves no object behind", "[opengl]")
{
    std::optional<std::array<int, 7>> atFirst;
    Studio studio;
    for (int round = 0; round < 2; ++round) {
        for (const auto& [scenario, quality] : {std::pair{"skirmish", 3}, {"tutorial", 2}, {"flat", 1}}) {
            must(studio.game().start({.scenario = scenario}));
            studio.say(fmt::format(
                "set display.quality {}; spawn archer 0 0 0 count=9; fill 0 0 9 2 2 9 stone", quality));
            studio.picture();
            CHECK(glGetError() == GL_NO_ERROR);
        }
        CHECK(liveObjects() == atFirst.value_or(liveObjects()));
        atFirst = liveObjects();
    }
    CHECK(atFirst.value()[0] > 20);
}

TEST_CASE("Draw calls do not grow with the army and chunks out of view take none", "[opengl]")
{
    Studio studio;
    countCalls<glad_glDrawArrays>(glDrawArrays);
    countCalls<glad_glDrawElements>(glDrawElements);
    countCalls<glad_glDrawArraysInstanced>(glDrawArraysInstanced);
    countCalls<glad_glDrawElementsInstanced>(glDrawElementsInstanced);
    studio.say("camera 0 0 400; spawn spearman 0 0 0 count=4; wait 50");
    const int withAFew = drawCallsOf(studio);
    studio.say("spawn spearman 0 0 0 count=9000; spawn cavalry 1 0 90 count=900");
    CHECK(drawCallsOf(studio) == withAFew);
    studio.say("camera 0 0 20");
    CHECK(drawCallsOf(studio) < withAFew - 40);
}

TEST_CASE("A smoothed picture reaches the window only from storage of one sample", "[opengl]")
{
    // OpenGL 3.3 forbids the other way unless the formats are the same. Mesa lets it pass, so it is watched
    // for.
    static std::vector<GLint> samplesCopied;
    static PFNGLBLITFRAMEBUFFERPROC realBlit = nullptr;
    Studio studio;
    studio.say("set display.antialiasing 4");
    studio.drawFrame();
    realBlit =
        std::exchange(glad_glBlitFramebuffer, [](GLint x0, GLint y0, GLint x1, GLint y1, auto... rest) {
            GLint from = 0;
            GLint to = 0;
            glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &from);
            glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &to);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, from);
            glGetIntegerv(GL_SAMPLES, &samplesCopied.emplace_back());
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
            CHECK((samplesCopied.back() == 0) == (to == 0));
            realBlit(x0, y0, x1, y1, rest...);
        });
    studio.host.renderer().copyToWindow();
    CHECK(samplesCopied == std::vector{4, 0});
}

TEST_CASE("A battle that is started from the menu opens on its briefing, however slow the frames", "[opengl]")
{
    Studio studio;
    studio.say("press escape; wait 50; click Main menu; click Battles; click Play The Crossing");
    studio.drawFrame(Seconds(0.2));
    studio.drawFrame(Seconds(0.2));
    CHECK(studio.state().tick == 0);
    studio.say("click To the field; wait 200");
    CHECK(studio.state().tick > 0);
}

TEST_CASE("A steady frame allocates nothing", "[opengl]")
{
    const auto [scenario, lines] = GENERATE(table<const char*, const char*>({
        {"skirmish", "mouse 500 300; press f2; wait 20; press ctrl; press 1; wait 20; release ctrl"},
        {"skirmish",
         "press f2; wait 20; order 1 move 0 0; order 1 patrol 9 9 queue; tick 20; press a; mouse 400 560"},
        {"skirmish", "mouse 350 200; press mouse-left; mouse 800 400"},
        {"skirmish", "rename 1 第一 Ωμέγα \uFDD0; press f2"},
        {"skirmish", "press f3"},
        {"skirmish", "press f1"},
        {"skirmish", "press escape; wait 50; click Settings"},
        {"tutorial", "mouse 500 300"},
        {"flat", "spawn barracks 0 0 0; recruit 1 archer; wait 50; mouse 512 290; press mouse-left; release "
                 "mouse-left"},
        {"flat", "spawn sapper 0 0 0 count=2; group 1 2; work 1 wall 0 0 9 20 0 9; press f2; wait 50; click "
                 "Wall; mouse 400 200; press mouse-left; mouse 600 200"},
        {"flat", "press f4; mouse 400 300"},
        {"flat", "press f4; wait 50; click Units; mouse 400 300"},
        {"the-pass", "wait 50; click To the field; mouse 500 300"},
        {"flat", "spawn archer 0 0 0 count=30; group 1 2 3; spawn spearman 1 0 -14 count=30; order 1 attack "
                 "40; tick 200; possess 9"},
    }));
    CAPTURE(scenario, lines);
    Studio studio(scenario);
    studio.say(lines);
    // Between ticks: what a tick costs is the simulation's affair, and grows with what happens in it.
    studio.say("wait 100; set game.speed 0.125");
    const auto allocationsInAFrame = [&] {
        const std::size_t before = allocationsSoFar();
        studio.drawFrame(Seconds(0.01));
        return allocationsSoFar() - before;
    };
    CHECK(allocationsInAFrame() > 0);
    allocationsInAFrame();
    allocationsInAFrame();
    CHECK(allocationsInAFrame() + allocationsInAFrame() + allocationsInAFrame() == 0);
}

TEST_CASE("Frames with ticks allocate nothing while armies stand or march in good order", "[opengl]")
{
    Studio studio;
    studio.say("spawn spearman 0 0 0 count=9; spawn archer 1 40 0 count=50; group 1 2 3 4 5 6 7 8 9; order 1 "
               "move 0 -100; camera 0 -20 90; tick 60");
    for (int frame = 0; frame < 10; ++frame) {
        studio.drawFrame();
    }
    const std::size_t before = allocationsSoFar();
    for (int frame = 0; frame < 44; ++frame) {
        studio.drawFrame();
    }
    CHECK(allocationsSoFar() == before);
}

TEST_CASE("An edited shader is used at once and a broken one is reported while the old one stays", "[opengl]")
{
    const TempFolder data;
    for (const char* folder : {"assets", "shaders"}) {
        std::filesystem::copy(sourceFolder() / folder, data.path() / folder,
                              std::filesystem::copy_options::recursive);
    }
    auto edit = [&, minutes = 0](std::string_view text) mutable {
        const auto path = data.write("shaders/terrain.frag", text);
        last_write_time(path, last_write_time(path) + std::chrono::minutes(++minutes));
    };

    Studio studio("flat", data.path());
    studio.say("pause on");
    const std::size_t middle = 3 * (300 * 1024 + 512);
    const auto middlePixel = [&] {
        const auto bytes = studio.picture();
        return std::array{bytes[middle], bytes[middle + 1], bytes[middle + 2]};
    };
    const auto grass = middlePixel();

    edit("out vec4 colour;\nvoid main() { colour = mistake; }");
    CHECK(middlePixel() == grass);
    studio.drawFrame();
    CHECK(std::ranges::any_of(studio.host.interface().widgets(), [](const Widget& widget) {
        return mentions(widget.label, "terrain.frag: the shader does not compile") &&
               mentions(widget.label, "mistake");
    }));

    edit("out vec4 colour;\nvoid main() { colour = vec4(1, 0, 1, 1); }");
    CHECK(middlePixel() == std::array<std::uint8_t, 3>{255, 0, 255});
    CHECK(studio.host.renderer().shaderProblem().empty());
}

TEST_CASE("A wall shades the ground on its far side from the sun at every quality as soon as it is built",
          "[opengl]")
{
    Studio studio;
    studio.say(fmt::format("set display.quality {}; camera 0 0 30 pitch=85", GENERATE(1, 2, 3)));
    const auto greenAt = [&](const std::vector<std::uint8_t>& picture, float x) {
        const glm::ivec2 point = studio.groundAt(x, 0);
        return picture[3 * ((599 - point.y) * 1024 + point.x) + 1];
    };
    const auto open = studio.picture();
    studio.say("fill 0 0 -6 0 5 8 stone");
    const auto walled = studio.picture();
    CHECK(greenAt(walled, -3) < greenAt(open, -3) - 30);
    CHECK(greenAt(walled, -9) == greenAt(open, -9));
    CHECK(greenAt(walled, 4) == greenAt(open, 4));
}

TEST_CASE("Beyond the edge of a world without a coast there is sea and not a blank", "[opengl]")
{
    Studio studio;
    studio.say("camera 0 -126 60 pitch=60");
    const auto picture = studio.picture();
    const std::size_t nearTheTop = std::size_t{3} * (520 * 1024 + 512);
    CHECK(picture[nearTheTop + 2] > picture[nearTheTop] + 60);
}

TEST_CASE("Every tunable of the picture changes it", "[opengl]")
{
    Studio studio("skirmish");
    studio.say("fill -62 5 42 -56 5 48 stone; spawn archer 0 -59 45 y=3; camera -60 50 70 pitch=25; pause "
               "on; wait 100");
    const auto usual = studio.picture();
    for (const char* setting :
         {"display.quality 2", "display.antialiasing 4", "display.detail 0.25", "display.shadows 0",
          "display.haze 4", "display.corner-shade 0", "display.silhouettes off", "camera.field-of-view 60"}) {
        CAPTURE(setting);
        const std::string_view name =
            std::string_view(setting).substr(0, std::string_view(setting).find(' '));
        studio.say("set display.quality 1");
        const auto before = studio.picture();
        studio.say(fmt::format("set {}", setting));
        CHECK((studio.picture() != before));
        must(studio.game().setTunable(name, must(findAnyTunable(name))->initial));
    }
    CHECK((studio.picture() == usual));
}

TEST_CASE("However many are in view no more have models or shapes than the preset allows")
{
    Player player;
    player.say("spawn spearman 0 0 0 count=20000; camera 0 60 60 pitch=15; wait 10");
    const Scene& scene = player.controls().scene();
    const Quality low = Quality::chosenBy(player.game().settings().tunables, true);
    const auto nearerThan = [&](float depth) {
        return std::ranges::count_if(scene.objectsOnScreen, [&](UnitIndex unit) {
            return scene.view.depthOf(scene.baseOf(unit)) < depth;
        });
    };
    Detail detail;
    detail.choose(scene, low);
    CHECK(low.level == 0);
    CHECK(Quality::chosenBy(player.game().settings().tunables, false).level == 2);
    CHECK(nearerThan(detail.models) <= low.mostModels);
    CHECK(nearerThan(detail.models) > low.mostModels / 2);
    CHECK(nearerThan(detail.shapes) <= low.mostShapes);
}

} // namespace echelon::test
