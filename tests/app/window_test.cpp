// The real window on a private X server, under a real pointer and keyboard.
#include "support/catch.hpp"
#include "support/remote.hpp"

#include "echelon/base/text.hpp"

#include <glm/geometric.hpp>

namespace echelon::test {
namespace {

constexpr glm::ivec3 selectionGreen{0x5d, 0xff, 0x8a};

bool hasXTools()
{
    const bool hasAll =
        isInstalled("Xvfb") && isInstalled("xdotool") && isInstalled("setxkbmap") && isInstalled("xprop");
    if (!hasAll) {
        noteSkipped("this needs Xvfb, xdotool, setxkbmap and xprop");
    }
    return hasAll;
}

class Desktop {
public:
    explicit Desktop(double scale = 1, const char* layout = "us", const std::string& audioDriver = "none")
        : scale_(scale)
    {
        REQUIRE(Process({"setxkbmap", layout}, {display_}).finish().status == 0);
        game_.emplace(std::vector<std::string>{"--scenario", "flat", "--size", "640x480", "--set",
                                               "camera.confine-pointer=off", "--set",
                                               fmt::format("display.scale={}", scale)},
                      std::vector<std::string>{display_, "WAYLAND_DISPLAY", "SDL_VIDEODRIVER=x11",
                                               "SDL_AUDIODRIVER=" + audioDriver,
                                               "SDL_DISKAUDIOFILE=" + recording().string()});
        game().say("camera 0 0 40; wait 100");
        window_ = trimmed(xdotool("search --sync --name Echelon"));
        xdotool(fmt::format("windowfocus --sync {}", window_));
    }

    Remote& game() { return game_.value(); }
    const std::string& window() const { return window_; }
    /// Where the audio driver `disk` writes.
    std::filesystem::path recording() const { return folder_.path() / "sound.raw"; }

    std::string xdotool(std::string_view words) const
    {
        const auto parts = splitWords(words);
        std::vector<std::string> command{"xdotool"};
        command.insert(command.end(), parts.begin(), parts.end());
        const auto ending = Process(command, {display_}).finish();
        INFO(words << ": " << ending.errors);
        REQUIRE(ending.status == 0);
        return ending.output;
    }

    /// The xdotool words that move the pointer to a point of the view.
    std::string to(glm::vec2 point) const
    {
        return fmt::format(" mousemove --window {} {} {} ", window_, std::lround(point.x * scale_),
                           std::lround(point.y * scale_));
    }

    void awaitSelection(const std::vector<int>& ids)
    {
        game().await("selection", [&](const Json& answer) { return answer["ids"] == ids; });
    }

private:
    double scale_;
    TempFolder folder_;
    Process server_{
        {"Xvfb", "-displayfd", "1", "-screen", "0", "2000x1500x24", "-nolisten", "tcp", "-noreset"}};
    std::string display_ = "DISPLAY=:" + server_.readLine();
    std::optional<Remote> game_;
    std::string window_;
};

} // namespace

TEST_CASE("A real drag and right click march the boxed units to the goal")
{
    if (!hasXTools()) {
        return;
    }
    Desktop desktop;
    Remote& game = desktop.game();
    game.say("spawn spearman 0 -8 0 count=4; spawn archer 0 8 0");
    desktop.xdotool(desktop.to(game.project(-12, 0, -4)) + "mousedown 1" +
                    desktop.to(game.project(-4, 0, 4)) + "mouseup 1");
    desktop.awaitSelection({1, 2, 3, 4});
    desktop.xdotool(desktop.to(game.project(2, 0, -8)) + "click 3");
    game.await("units 1 2 3 4", [](const Json& answer) {
        return std::ranges::all_of(answer["units"], [](const Json& unit) {
            return unit["group"].is_null() &&
                   std::hypot(unit["pos"][0].get<double>() - 2, unit["pos"][2].get<double>() + 8) < 1.2;
        });
    });
    CHECK(game.say("units 5")["units"][0]["pos"] == Json::array({8, 0, 0}));
    CHECK(game.finish().status == 0);
}

TEST_CASE("A real mouse and keyboard lead a squad on foot and dig")
{
    if (!hasXTools()) {
        return;
    }
    Desktop desktop;
    Remote& game = desktop.game();
    game.say("spawn spearman 0 0.5 0.5 rank=3; spawn spearman 0 0 4 count=4; group 1 2 3 4 5; set "
             "look.sensitivity 0.1");
    const auto awaitView = [&](const char* view) {
        game.await("status", [&](const Json& answer) { return answer["view"] == view; });
    };
    desktop.xdotool(desktop.to({100, 100}) + "key F2 v");
    awaitView("walk");
    CHECK(game.say("wait 200; project 0.5 1.62 -50")["screen"][0].get<double>() == Approx(320).margin(0.1));

    desktop.xdotool("mousemove_relative 0 190 mousemove_relative 0 210");
    game.await("pick 320 240", [](const Json& answer) {
        return answer["block"] == Json::array({0, -1, -2});
    });
    desktop.xdotool("click 1");
    game.await("block 0 -1 -2", [](const Json& answer) { return answer["material"] == "air"; });

    desktop.xdotool("keydown d");
    game.await("units 2", [](const Json& answer) { return answer["units"][0]["pos"][0] > 6; });
    desktop.xdotool("keyup d key Escape");
    awaitView("command");
}

TEST_CASE("Clicks and boxes and scroll edges agree with the picture at each scale and after a resize")
{
    if (!hasXTools()) {
        return;
    }
    const double scale = GENERATE(1.0, 1.5, 2.0);
    CAPTURE(scale);
    Desktop desktop(scale);
    Remote& game = desktop.game();
    game.say("spawn spearman 0 -10 -6; spawn spearman 0 10 -6; set camera.pan-speed 0.1");
    for (const glm::vec2 size : {glm::vec2(640, 480), glm::vec2(700, 440)}) {
        desktop.xdotool(fmt::format("windowsize {} {} {}", desktop.window(), size.x * scale, size.y * scale) +
                        desktop.to({300, 200}));
        game.await("camera 0 0 40; project 0 0 0", [&](const Json& answer) {
            return answer["screen"] == Json::array({size.x / 2, size.y / 2});
        });
        desktop.xdotool(desktop.to(game.project(10, 0.9, -6)) + "click 1");
        desktop.awaitSelection({2});
        desktop.xdotool(desktop.to(game.project(-12, 0, -9)) + "mousedown 1" +
                        desktop.to(game.project(-8, 0, -4)) + "mouseup 1");
        desktop.awaitSelection({1});

        const Screenshot shot = game.screenshot();
        const glm::ivec2 feet = game.project(-10, 0, -6) * static_cast<float>(scale);
        CHECK(shot.size == glm::ivec2(size * static_cast<float>(scale)));
        CHECK(shot.count(feet - 20, feet + 20, selectionGreen) > 5);

        for (const glm::vec2 way : {glm::vec2(-1, 0), glm::vec2(1, 0), glm::vec2(0, -1), glm::vec2(0, 1)}) {
            const glm::vec2 before = game.project(0, 0, 0);
            desktop.xdotool(desktop.to(size / 2.0F + way * (size / 2.0F - 1.0F)));
            game.await("status",
                       [&](const Json&) { return glm::dot(game.project(0, 0, 0) - before, way) < -8; });
        }
    }
}

TEST_CASE("The interface takes the scale that the desktop publishes and not that of the glass")
{
    if (!hasXTools()) {
        return;
    }
    const auto [glassDots, resources, scale] =
        GENERATE(table<const char*, const char*, double>({{"220", "Xft.hinting: 1", 1},
                                                          {"220", "Xft.dpi:\t96", 1},
                                                          {"96", "Xft.dpi:\t120", 1.25},
                                                          {"96", "Xft.hinting: 1\nXft.dpi: 192.0 ", 2},
                                                          {"96", "Xft.dpi: large", 1}}));
    CAPTURE(glassDots, resources);
    Process server({"Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-dpi", glassDots, "-nolisten",
                    "tcp", "-noreset"});
    const std::string display = "DISPLAY=:" + server.readLine();
    REQUIRE(Process({"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", resources},
                    {display})
                .finish()
                .status == 0);

    Remote game({"--scenario", "flat", "--size", "640x480"},
                {display, "WAYLAND_DISPLAY", "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=none"});
    CHECK(game.say("camera 0 0 40; wait 50; project 0 0 0")["screen"] == Json::array({320, 240}));
    CHECK(game.screenshot().size == glm::ivec2(glm::dvec2(640, 480) * scale));
}

TEST_CASE("Real keys type in a text field and are hotkeys again when it is left")
{
    if (!hasXTools()) {
        return;
    }
    Desktop desktop;
    Remote& game = desktop.game();
    game.say("press f3; release f3");
    for (const std::string label : {"Console", "line"}) {
        game.await("widgets", [&](const Json& answer) {
            return std::ranges::any_of(answer["widgets"],
                                       [&](const Json& widget) { return widget["label"] == label; });
        });
        game.say(fmt::format("click {}; wait 50", label));
    }
    desktop.xdotool("type --delay 30 spawn");
    desktop.xdotool("key space a r c h e r space 0 space 0 space 0 Return");
    game.await("status", [](const Json& answer) { return answer["units"] == 1; });
    desktop.xdotool(desktop.to({20, 200}) + "click 1 key F2");
    desktop.awaitSelection({1});
    desktop.xdotool("key g");
    game.await("groups", [](const Json& answer) { return answer["groups"].size() == 1; });
}

TEST_CASE("Sound reaches the device on the right side and settings are kept at once")
{
    if (!hasXTools()) {
        return;
    }
    Desktop desktop(1, "us", "disk");
    Remote& game = desktop.game();
    game.say("spawn cavalry 0 18 0 count=16; group 1 2 3 4 5 6 7 8 9 10 11 12; order 1 patrol 18 -20");
    game.await("wait 200; status", [&](const Json&) {
        const std::string bytes = contentsOf(desktop.recording());
        std::array<double, 2> energy{};
        for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
            std::int16_t sample = 0;
            std::memcpy(&sample, &bytes[i], 2);
            energy[i / 2 % 2] += std::abs(sample);
        }
        return energy[1] > 1e6 && energy[1] > 1.3 * energy[0];
    });

    desktop.xdotool(fmt::format("windowsize {} 1024 600 key Escape", desktop.window()));
    game.await("widgets", [](const Json& answer) {
        return answer["widgets"][0]["area"] == Json::array({0, 0, 330, 600});
    });
    game.say("click Settings; click Quality Medium; click sound.volume; click display.vsync");
    CHECK(game.say("get display.quality")["value"] == 2);
    for (const char* line : {"display.quality = 2", "sound.volume = 0.", "display.vsync = "}) {
        CHECK(mentions(contentsOf(game.settingsFile()), line));
    }
}

TEST_CASE("The menu saves a match and a map under the offered name and opens each again")
{
    if (!hasXTools()) {
        return;
    }
    Desktop desktop;
    Remote& game = desktop.game();
    const TempFolder folder;
    // The second is too long for a name, which is counted in bytes.
    const std::string title = GENERATE("Île de la longue marche", "ééééééééééééééééééééééééééééééé");
    const auto scenario = folder.write("own.toml", fmt::format("title = '{}'\nsandbox = true", title));

    desktop.xdotool(fmt::format("windowsize {} 1024 600", desktop.window()));
    game.say(fmt::format("scenario {}; spawn archer 0 0 0 count=5", scenario.string()));
    game.say("press escape; release escape; wait 20");
    game.await("widgets", [](const Json& answer) {
        return answer["widgets"][0]["area"] == Json::array({0, 0, 330, 600});
    });
    // The clock is real, so the time of the pause is not known beforehand.
    const int seconds = game.say("status")["tick"].get<int>() / 20;
    const std::string name =
        fmt::format("{} at {}:{:02}", title.starts_with("Île") ? title : "Match", seconds / 60, seconds % 60);
    const Json units = game.say("units")["units"];
    REQUIRE(units.size() == 5);
    game.say("click Save; click Save as a map; click Save the match; click Main menu; click Skirmish");
    game.say(fmt::format("click {}; click Start", name));
    CHECK(game.say("status")["units"] > 100);

    game.say(fmt::format("press escape; release escape; wait 20; click Load; click {}", name));
    CHECK(game.say("click Load the match; units")["units"] == units);
}

TEST_CASE("On AZERTY the digit row sets control groups and other keys keep their places")
{
    if (!hasXTools()) {
        return;
    }
    Desktop desktop(1, "fr");
    Remote& game = desktop.game();
    game.say("spawn spearman 0 -8 0; spawn spearman 0 8 0");
    desktop.xdotool(desktop.to(game.project(-8, 0.9, 0)) + "click 1 key ctrl+ampersand" +
                    desktop.to(game.project(8, 0.9, 0)) + "click 1");
    desktop.awaitSelection({2});
    desktop.xdotool("key ampersand");
    desktop.awaitSelection({1});

    // The key that prints A is where a US keyboard has Q, which turns the view to the left.
    const float before = game.project(0, 0, -10).x;
    desktop.xdotool("keydown a");
    game.await("status", [&](const Json&) { return game.project(0, 0, -10).x > before + 10; });
}

} // namespace echelon::test
