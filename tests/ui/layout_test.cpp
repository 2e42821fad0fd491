#include "support/catch.hpp"
#include "support/delay.hpp"
#include "support/files.hpp"
#include "support/remote.hpp"

#include <fmt/format.h>

namespace echelon::test {
namespace {

void checkLayout(Remote& game, glm::ivec2 size, const std::string& lines)
{
    CAPTURE(lines);
    std::vector<Json> panels;
    const Json widgets = game.say(lines + "; wait 60; widgets")["widgets"];
    for (const Json& widget : widgets) {
        INFO(widget.dump());
        const Json& area = widget["area"];
        CHECK(widget["cut"] == false);
        if (widget["kind"] != "panel") {
            continue;
        }
        CHECK((area[0] >= 0 && area[1] >= 0 && area[2] <= size.x && area[3] <= size.y));
        for (const Json& other : panels) {
            INFO("against " << other.dump());
            CHECK((area[0] >= other["area"][2] || other["area"][0] >= area[2] ||
                   area[1] >= other["area"][3] || other["area"][1] >= area[3]));
        }
        panels.push_back(widget);
    }
    CHECK(widgets.size() > 5);
}

} // namespace

TEST_CASE("No panel overlaps another and nothing is cut off from 1024 by 600 to 4K", "[slow]")
{
    const auto [size, scale] = GENERATE(table<glm::ivec2, double>(
        {{{1024, 600}, 1}, {{1280, 720}, 1.5}, {{1920, 1080}, 2}, {{3840, 2160}, 1}}));
    CAPTURE(size.x, scale);
    Remote game({"--offscreen", "--size", fmt::format("{}x{}", size.x, size.y), "--set",
                 fmt::format("display.scale={}", scale)},
                {"DISPLAY", "WAYLAND_DISPLAY"});
    const auto check = [&, view = size](const std::string& lines) { checkLayout(game, view, lines); };
    check("pause on");
    std::string storing = "spawn catapult 0 -70 50 count=100; press f2; press ctrl";
    for (int digit = 0; digit < 10; ++digit) {
        storing += fmt::format("; press {}", digit);
    }
    check(storing + "; release ctrl; cutaway 9");
    check("cutaway off; rename 1 WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW; click Outriders");
    check("press v");
    check("press v");
    check("press escape");
    for (const char* page : {"Settings", "Save", "Load", "Main menu", "Skirmish", "Battles", "Great armies",
                             "Editor", "Network", "Replays", "Controls"}) {
        check(fmt::format("click {}", page));
    }
    check("click Close; click Tutorial");
    check("click Play Selecting; press f2");
    check("scenario the-pass; press f2; tick 20");
    check("kill " + game.say("groups")["groups"][0]["leader"].dump() + "; tick 20");
    CHECK(mentions(game.say("widgets").dump(), "REPORTS"));
    check("press escape; wait 50; click Briefing");
    check("edit the-crossing");
    check("click Battle");
    check("click Pieces; click Force; mouse 400 300; press mouse-left; release mouse-left");
    check("click Try it");
    check("press escape; wait 50; click Main menu; click Sandbox; press f4");
    for (const char* building : {"keep", "barracks", "tower"}) {
        const Json id = game.say(fmt::format(
            "press escape; wait 50; press escape; wait 50; spawn {} 0 -60 50", building))["ids"][0];
        const Json base =
            game.say(fmt::format("camera -60 50 40; units {}", id.dump()))["units"][0]["screen"]["base"];
        check(
            fmt::format("mouse {} {}; press mouse-left; release mouse-left", base[0].dump(), base[1].dump()));
        game.say("kill " + id.dump());
    }
    check("replay " + (sourceFolder() / "tests/fixtures/format-1/battle.replay").string());
    game.say("click Pause; click Timeline; click Team 1");
    CHECK(game.say("status")["tick"] == 20 + commandDelayOfTests());
}

} // namespace echelon::test
