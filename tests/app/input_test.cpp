// What the game asks of SDL's input, and what it makes of its events.
#include "app/sdl_input.hpp"
#include "support/studio.hpp"

namespace echelon::test {
namespace {

/// As SDL reports a turn of the wheel away from the player, or toward him.
void turnWheel(Game& game, float notchesAway, bool isNatural)
{
    SDL_Event event{};
    event.wheel.type = SDL_MOUSEWHEEL;
    event.wheel.preciseY = isNatural ? -notchesAway : notchesAway;
    event.wheel.direction = isNatural ? SDL_MOUSEWHEEL_FLIPPED : SDL_MOUSEWHEEL_NORMAL;
    translate(event, {}, game.input());
}

} // namespace

TEST_CASE("Text input is on only while a text field has the keyboard", "[opengl]")
{
    Player player;
    const auto window = must(Window::open({1024, 600}, 1, false));
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
    WindowHost host(player.game(), *window,
                    must(Renderer::create(player.game().assets(), player.game().settings().tunables)),
                    must(Icons::load(player.game().assets())), true);
    player.useHost(host);
    player.say("press f3; release f3; wait 1; wait 1; wait 1; click Console");
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
    player.say("click line");
    CHECK(SDL_IsTextInputActive() == SDL_TRUE);
    // Enter gives the keyboard back to the field over several frames, and no letter may be lost in them.
    player.say("type status; press enter; release enter");
    for (int frame = 0; frame < 8; ++frame) {
        host.runRealFrame();
        CHECK(SDL_IsTextInputActive() == SDL_TRUE);
    }
    player.say("click Tunables");
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
}

TEST_CASE("Turning the wheel away zooms in under natural scrolling too unless the zoom is inverted")
{
    const bool isNatural = GENERATE(false, true);
    const bool isInverted = GENERATE(false, true);
    Player player;
    player.say(fmt::format("set camera.invert-zoom {}; camera 0 0 60; wait 10", isInverted ? "on" : "off"));
    const auto lengthOfTenMetres = [&] { return player.groundAt(10, 0).x - player.groundAt(0, 0).x; };
    const float before = lengthOfTenMetres();
    turnWheel(player.game(), 1, isNatural);
    player.say("wait 1000");
    CHECK(lengthOfTenMetres() / before == Approx(isInverted ? 1 / 1.2 : 1.2).epsilon(0.02));
}

TEST_CASE("A list scrolls the way that the system's lists do", "[opengl]")
{
    const bool isNatural = GENERATE(false, true);
    Studio studio;
    const auto showsFirstTunable = [&] {
        studio.say("wait 100");
        return std::ranges::any_of(studio.host.interface().widgets(), [](const Widget& widget) {
            return std::string_view(widget.label) == "formation.spacing";
        });
    };
    studio.say("press f3; release f3; wait 100; mouse 640 350");
    const float down = isNatural ? 3 : -3;
    turnWheel(studio.game(), -down, isNatural);
    CHECK(showsFirstTunable());
    turnWheel(studio.game(), down, isNatural);
    CHECK_FALSE(showsFirstTunable());
}

} // namespace echelon::test
