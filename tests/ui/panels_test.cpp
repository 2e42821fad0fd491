// The real picture and panels, offscreen, at 1280 x 720.
#include "support/catch.hpp"
#include "support/remote.hpp"

namespace echelon::test {
namespace {

constexpr glm::ivec3 green{0x5d, 0xff, 0x8a};
constexpr glm::ivec3 white{0xf0, 0xf4, 0xec};

struct Screen : Remote {
    Screen() : Remote({"--offscreen", "--scenario", "flat"}, {"DISPLAY", "WAYLAND_DISPLAY"})
    {
        say("camera 0 0 25");
    }

    void tap(std::string_view name) { say(fmt::format("press {0}; release {0}; wait 100", name)); }

    void click(glm::vec2 point, std::string_view button = "mouse-left")
    {
        say(fmt::format("mouse {} {}; wait 20", point.x, point.y));
        tap(button);
    }

    /// The point that is this share of the way across a control.
    glm::vec2 on(std::string_view label, float share = 0.5F)
    {
        const Json widgets = say("widgets")["widgets"];
        const auto found = std::ranges::find_if(widgets, [&](const Json& widget) {
            return widget["kind"] == "control" && widget["label"] == label;
        });
        REQUIRE(found != widgets.end());
        const std::array<float, 4> area = (*found)["area"];
        return {std::lerp(area[0], area[2], share), (area[1] + area[3]) / 2};
    }

    Json group(std::size_t index) { return say("groups")["groups"].at(index); }
    Json selection() { return say("selection")["ids"]; }
};

} // namespace

TEST_CASE("On the minimap a click looks and a right click orders and a click after an order's key aims it")
{
    constexpr glm::vec2 northEast{140, 580};
    Screen screen;
    screen.say("spawn spearman 0 0 0 count=4; group 1 2 3 4");
    screen.tap("f2");
    const auto firstOrder = [&] { return screen.group(0)["orders"].at(0); };
    const auto viewOfOrigin = [&] { return screen.say("project 0 0 0")["screen"]; };
    const Json atFirst = viewOfOrigin();

    screen.click(northEast, "mouse-right");
    CHECK(firstOrder()["kind"] == "move");
    CHECK(firstOrder()["goal"][0] > 50);
    CHECK(firstOrder()["goal"][1] < -50);

    for (const auto& [key, kind] : {std::pair{"a", "attack-move"}, {"p", "patrol"}}) {
        screen.tap(key);
        screen.click(northEast);
        CHECK(firstOrder()["kind"] == kind);
        CHECK(viewOfOrigin() == atFirst);
    }

    screen.click(northEast);
    CHECK(viewOfOrigin() != atFirst);
}

TEST_CASE("In first person the hidden pointer touches no panel")
{
    Screen screen;
    screen.tap("o");
    screen.say("spawn spearman 0 0.5 0.5; group 1; fill 0 1 -2 0 1 -2 stone");
    screen.tap("f3");
    const glm::vec2 pause = screen.on("Pause");
    screen.say(fmt::format("mouse {} {}; wait 50; possess 1", pause.x, pause.y));
    screen.tap("mouse-left");
    CHECK(screen.say("block 0 1 -2")["material"] == "air");
    CHECK(screen.say("status")["paused"] == false);

    // Freed, the same click is on the debug panel's first button.
    screen.tap("tab");
    screen.click(pause);
    CHECK(screen.say("status")["paused"] == true);
}

TEST_CASE("An edit is in the very next picture and a hidden unit shows as a silhouette")
{
    constexpr glm::ivec3 silhouette{0x78, 0xa1, 0xed};
    Screen screen;
    screen.say("spawn spearman 0 0 0");
    CHECK(screen.screenshot().count({600, 300}, {680, 380}, silhouette) == 0);
    screen.say("fill -4 4 -4 4 4 8 stone");
    CHECK(screen.screenshot().count({600, 300}, {680, 380}, silhouette) > 300);
}

TEST_CASE("The panels of a screenshot show the view that the console has just set")
{
    Screen screen;
    screen.say("camera 80 80 60");
    const Screenshot first = screen.screenshot();
    screen.say("wait 0");
    CHECK((screen.screenshot().pixels == first.pixels));
}

TEST_CASE("The rectangle and the highlight and the rings are drawn where they belong")
{
    Screen screen;
    screen.say("spawn spearman 0 -5 0; spawn spearman 0 5 0; mouse 300 200; press mouse-left; mouse 600 450; "
               "wait 20");
    const glm::ivec2 inside = screen.project(-5, 0, 0);
    const glm::ivec2 outside = screen.project(5, 0, 0);
    const auto ringPixels = [](const Screenshot& shot, glm::ivec2 feet, glm::ivec3 colour) {
        return shot.count(feet + glm::ivec2(-26, 6), feet + 26, colour);
    };

    const Screenshot dragging = screen.screenshot();
    CHECK(dragging.count({300, 200}, {599, 200}, green) == 300);
    CHECK(dragging.count({300, 450}, {599, 450}, green) == 300);
    CHECK(dragging.count({300, 200}, {300, 449}, green) == 250);
    CHECK(dragging.count({600, 200}, {600, 449}, green) == 250);
    CHECK(dragging.count({305, 205}, {595, 445}, green) == 0);
    CHECK(ringPixels(dragging, inside, white - glm::ivec3(25, 5, 25)) > 30);

    screen.say("release mouse-left; wait 20");
    const Screenshot selected = screen.screenshot();
    CHECK(selected.count({300, 200}, {599, 200}, green) == 0);
    CHECK(ringPixels(selected, inside, green) > 30);
    CHECK(ringPixels(selected, outside, green) == 0);
}

TEST_CASE("A scripted sandbox keeps its HUD to the top 60 and bottom 180 points")
{
    Screen screen;
    screen.say("spawn spearman 0 100 100 count=9; group 1 2 3 4");
    const Screenshot bare = screen.screenshot();
    screen.say("press f2; press ctrl; press 1; wait 50; kill 1; wait 50");
    const Screenshot busy = screen.screenshot();
    const auto band = [](const Screenshot& shot) {
        return std::span(shot.pixels).subspan(std::size_t{60} * 1280, std::size_t{480} * 1280);
    };
    CHECK(std::ranges::equal(band(bare), band(busy)));
    CHECK((bare.pixels != busy.pixels));
}

TEST_CASE("The selection panel's buttons act and a click on it never reaches the world")
{
    Screen screen;
    screen.say("spawn spearman 0 0 0 count=3; spawn archer 0 4 0 count=2");
    screen.tap("f2");
    screen.say(fmt::format(
        "mouse {} {}; press mouse-left; release mouse-left; press mouse-right; release mouse-right; wait 100",
        screen.on("Group").x, screen.on("Group").y));
    CHECK(screen.group(0)["members"].size() == 5);
    CHECK(screen.group(0)["orders"].empty());
    screen.say("click Line");
    CHECK(screen.group(0)["formation"] == "line");
    screen.say("click Spearmen");
    CHECK(screen.selection() == Json::array({1, 2, 3}));
}

TEST_CASE("The order of battle selects and goes to and attaches and renames groups")
{
    Screen screen;
    screen.say("spawn spearman 0 0 0 count=2; spawn archer 0 60 60 count=2; group 1 2; group 3 4");
    screen.tap("o");
    const auto row = [&](int group) {
        return screen.on(screen.group(group)["name"].get<std::string>(), 0.2F);
    };
    const glm::vec2 archers = row(1);
    screen.click(archers);
    CHECK(screen.selection() == Json::array({3, 4}));
    screen.click(archers);
    CHECK(screen.project(60, 0, 60).x == Approx(640).margin(1));

    screen.say(fmt::format("wait 600; press mouse-left; wait 30; mouse 70 {0}; wait 30; mouse 60 {0}; wait "
                           "30; release mouse-left; wait 50",
                           row(0).y));
    CHECK(screen.group(1)["parent"] == 1);

    screen.click(row(0), "mouse-right");
    screen.click(screen.on("Rename"));
    screen.say("press s; type \"Les 100%s ##braves\"; release s; press enter; release enter; wait 100");
    CHECK(screen.group(0)["name"] == "Les 100%s ##braves");
}

TEST_CASE("The rows of the order of battle do not overlap")
{
    Screen screen;
    screen.say("spawn spearman 0 0 0 count=4; group 1 2 3 4; subgroup 1 3 4");
    screen.tap("o");
    const auto areaOf = [&](int group) {
        const Json name = screen.group(group)["name"];
        const Json widgets = screen.say("widgets")["widgets"];
        const auto row = std::ranges::find_if(widgets, [&](const Json& widget) {
            return widget["kind"] == "control" && widget["label"] == name;
        });
        REQUIRE(row != widgets.end());
        return (*row)["area"].get<std::vector<double>>();
    };
    CHECK(areaOf(0)[3] <= areaOf(1)[1]);
}

TEST_CASE("The arrow before a leader folds his subgroups away and selects nobody")
{
    Screen screen;
    screen.say("spawn spearman 0 0 0 count=4; group 1 2 3 4; subgroup 1 3 4");
    screen.tap("o");
    const auto countRows = [&] {
        const Json name = screen.group(1)["name"];
        const Json widgets = screen.say("widgets")["widgets"];
        return std::ranges::count_if(widgets, [&](const Json& widget) {
            return widget["kind"] == "control" && widget["label"] == name;
        });
    };
    const glm::vec2 arrow = screen.on(screen.group(0)["name"].get<std::string>(), 0.02F);
    CHECK(countRows() == 1);
    screen.click(arrow);
    CHECK(countRows() == 0);
    CHECK(screen.selection().empty());
    screen.say("wait 600");
    screen.click(arrow);
    CHECK(countRows() == 1);
}

TEST_CASE("Typing in the debug panel's console gives no orders and runs the line")
{
    Screen screen;
    screen.say("spawn spearman 0 0 0 count=4");
    screen.tap("f2");
    screen.tap("f3");
    screen.say("click Console");
    screen.say(fmt::format(
        "mouse {} {}; press mouse-left; release mouse-left; press g; release g; press h; release h",
        screen.on("line").x, screen.on("line").y));
    screen.say("type spawn archer 0 9 9; press enter; release enter; press g; release g; type kill 1; press "
               "enter; release enter; wait 500");
    CHECK(screen.say("groups")["groups"].empty());
    CHECK(screen.say("units")["units"].back()["type"] == "archer");
    CHECK(screen.selection() == Json::array({2, 3, 4}));
}

TEST_CASE("The debug panel finds and changes and resets a tunable")
{
    Screen screen;
    screen.tap("f3");
    screen.say("click search; type stragglers; wait 50");
    screen.click(screen.on("march.slowest-pace", 0.9F));
    CHECK(screen.say("get march.slowest-pace")["value"].get<double>() > 0.7);
    screen.say("click Reset march.slowest-pace");
    CHECK(screen.say("get march.slowest-pace")["value"] == 0.45);
}

TEST_CASE("A key is rebound in the controls panel")
{
    Screen screen;
    screen.say("spawn spearman 0 0 0 count=4");
    screen.tap("f2");
    screen.tap("f1");
    screen.say("click stop");
    screen.say("press ctrl; press k; release k; release ctrl; wait 50");
    screen.tap("escape");
    screen.say("group 1 2 3 4; order 1 move 50 0");
    screen.tap("s");
    CHECK(screen.group(0)["orders"].size() == 1);
    screen.say("press ctrl; press k; wait 50");
    CHECK(screen.group(0)["orders"].empty());
    CHECK_FALSE(std::filesystem::exists(screen.settingsFile()));
}

TEST_CASE("Escape cancels one thing at a time and then opens the menu which pauses")
{
    Screen screen;
    screen.say("spawn spearman 0 0 0");
    screen.tap("f2");
    screen.tap("p");
    screen.tap("escape");
    CHECK(screen.say("status")["paused"] == false);
    screen.tap("escape");
    CHECK(screen.say("status")["paused"] == true);
    screen.tap("escape");
    CHECK(screen.say("status")["paused"] == false);
}

TEST_CASE("A key that comes in the very frame of a new match acts on that match's panels")
{
    Screen screen;
    screen.say("scenario flat; press escape; release escape; wait 50; click Resume");
    CHECK(screen.say("status")["paused"] == false);
}

TEST_CASE("Each debug view changes the picture")
{
    Screen screen;
    screen.say("fill -3 0 -6 3 2 -6 stone; spawn spearman 0 0 3 count=9; group 1 2 3 4 5 6 7 8 9; order 1 "
               "move 0 -12; tick 10");
    const Screenshot plain = screen.screenshot();
    for (const char* view : {"places", "clearance", "regions", "routes", "slots", "neighbours"}) {
        CAPTURE(view);
        screen.say(fmt::format("set debug.{} on", view));
        CHECK((screen.screenshot().pixels != plain.pixels));
        screen.say(fmt::format("set debug.{} off", view));
    }
    CHECK((screen.screenshot().pixels == plain.pixels));
}

TEST_CASE("Pointing at a banner lists what helps and hurts that group")
{
    Screen screen;
    screen.say("spawn spearman 0 0 0 count=6 rank=2; group 1 2 3 4 5 6; order 1 hold; spawn spearman 1 0 -9 "
               "count=6 facing=180");
    screen.say("group 7 8 9 10 11 12; order 2 attack 1; tick 160; pause on; mouse 5 300; wait 20");
    const auto shows = [&](std::string_view words) {
        return screen.say("widgets").dump().find(words) != std::string::npos;
    };
    CHECK_FALSE(shows("facing all round"));

    const std::array<float, 2> head = screen.say("units 1")["units"][0]["screen"]["top"];
    screen.say(fmt::format("mouse {} {}; wait 40", head[0] + 25, head[1] - 42));
    CHECK(shows("1st Spearmen, 6 men"));
    CHECK(shows("steady: morale"));
    CHECK(shows("+ A seasoned leader steadies them"));
    CHECK(shows("+ Braced in a box, facing all round"));
    CHECK(shows("- Taking losses"));
}

} // namespace echelon::test
