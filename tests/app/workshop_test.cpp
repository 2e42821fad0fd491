// The debug panel's workshop, through its real controls.
#include "support/studio.hpp"

#include <set>
#include <thread>

namespace echelon::test {
namespace {

struct Workshop : TempFolder, Studio {
    explicit Workshop(const std::string& scenario = "flat")
        : Studio({.scenario = scenario}, sourceFolder(), path(), path() / "custom")
    {
        say("pause on");
    }

    void open(std::string_view tab) { say(fmt::format("press f3; release f3; wait 50; click {}", tab)); }
    void type(std::string_view field, std::string_view words)
    {
        say(fmt::format("click {}; type {}; wait 30; press enter; release enter; wait 50", field, words));
    }
    void choose(std::string_view list, std::string_view name)
    {
        say(fmt::format("click {}; click {}", list, name));
    }

    bool shows(std::string_view words) const
    {
        return std::ranges::any_of(game().panels()->widgets(), [&](const Widget& widget) {
            return std::string_view(widget.label).find(words) != std::string_view::npos;
        });
    }

    /// That share of the way across a control.
    glm::vec2 on(std::string_view label, float share) const
    {
        const std::span<const Widget> widgets = game().panels()->widgets();
        const auto found = std::ranges::find_if(widgets, [&](const Widget& widget) {
            return widget.kind == Widget::Kind::Control && std::string_view(widget.label) == label;
        });
        REQUIRE(found != widgets.end());
        return {std::lerp(found->area.low.x, found->area.high.x, share),
                (found->area.low.y + found->area.high.y) / 2};
    }

    void drag(std::string_view label, std::initializer_list<float> shares)
    {
        std::string lines;
        for (const float share : shares) {
            const glm::vec2 point = on(label, share);
            lines += fmt::format("mouse {} {}; wait 30; {}", point.x, point.y,
                                 lines.empty() ? "press mouse-left; wait 30; " : "");
        }
        say(lines + "release mouse-left; wait 50");
    }

    void awaitDuels()
    {
        while (shows("Cancel")) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            frame();
        }
        frame();
    }

    void save(const std::string& name, std::string_view text)
    {
        std::filesystem::create_directories((path() / "custom" / name).parent_path());
        const auto file = write("custom/" + name, text);
        std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) +
                                                   std::chrono::seconds(++saves));
        say("wait 600");
    }

    double rule(std::string_view typeAndKey) { return query(fmt::format("rule {}", typeAndKey))["value"]; }
    std::string exported(std::string_view name) const { return contentsOf(path() / "exports" / name); }

    int saves = 0;
};

} // namespace

TEST_CASE("Clicking a man shows why he does what he does and pauses when that changes", "[opengl]")
{
    Workshop shop;
    shop.say("spawn spearman 0 -12 0 count=4; group 1 2 3 4; camera 0 0 30");
    shop.open("Inspect");
    CHECK(shop.shows("Click a man"));
    shop.click(shop.waistOf(shop.state().units.find(4)));
    CHECK(shop.shows("Spearman 4"));
    CHECK(shop.shows("He is standing, because his group has no orders."));

    shop.say("order 1 move -12 -30; tick 10; click Pause when the state changes; pause off; wait 20000");
    CHECK(shop.game().clock().isPaused());
    CHECK(shop.shows(fmt::format("homing at tick {}\nmarching ", shop.state().tick)));
    shop.say("click His group");
    CHECK(shop.shows("because it has been ordered to move to (-12, -30)."));
}

TEST_CASE("The panel shows the plan and the choices of a leader and of the opponent", "[opengl]")
{
    Workshop shop("skirmish");
    shop.say("order 1 defend 0 0; tick 100");
    shop.open("Inspect");
    shop.say("click The opponent of team 1");
    CHECK(shop.shows("Take flags, and build up the army."));
    CHECK(shop.shows("Assault the keep, if his main body is strong enough ("));
    shop.say("click The opponent of team 1");
    const UnitGroup& army = shop.state().groups[shop.state().groups.find(1)];
    shop.controls().selecting().select(army.members);
    shop.say("wait 30");
    CHECK(shop.shows("defend (0, 0): "));
    for (int scroll = 0; scroll < 10 && !shop.shows(", if "); ++scroll) {
        shop.say("wheel -2; wait 30");
    }
    CHECK(shop.shows("Deploy, if the enemy or the goal is near"));
}

TEST_CASE("The panel changes a number and undoes it and writes it out", "[opengl]")
{
    Workshop shop;
    shop.open("Rules");
    shop.choose("type", "archer");
    shop.drag("speed", {0.5F, 0.7F, 0.9F});
    const double dragged = shop.rule("archer speed");
    CHECK(dragged > 10);
    shop.type("Type health", "75");
    CHECK(shop.shows("Changed: archer health 75, archer speed"));
    shop.type("Type health", "0");
    CHECK(shop.shows("health must be a whole number from 1 to 1000000, not '0'"));
    CHECK(shop.rule("archer health") == 75);

    shop.say("click Write a rules file");
    CHECK(mentions(shop.exported("units-1.toml"), "[archer]\namends = true\nhealth = 75"));
    shop.say("click Reset speed");
    CHECK(shop.rule("archer speed") == 4);
    shop.say("click Undo");
    CHECK(shop.rule("archer speed") == dragged);
    shop.say("click Undo; click Undo");
    CHECK(shop.shows("Every number is as the files have it."));
}

TEST_CASE("Saved rules and models are taken up and a mistake in one is shown with its line", "[opengl]")
{
    Workshop shop;
    shop.say("spawn archer 0 -8 0; camera -4 0 12; rule cavalry speed 9; rule archer speed 5");
    shop.open("Rules");
    shop.save("rules/units.toml", "[archer]\namends = true\nspeed = 6\n");
    CHECK(shop.rule("archer speed") == 6);
    CHECK(shop.rule("cavalry speed") == 9);
    shop.save("rules/units.toml", "[archer]\namends = true\nspeed = 60\n");
    CHECK(shop.shows("units.toml:3"));
    CHECK(shop.rule("archer speed") == 6);

    const auto pictureAlone = [&] {
        shop.say("wait 6000");
        return shop.picture();
    };
    shop.say("press f3; release f3");
    const auto before = pictureAlone();
    shop.save("models/archer.toml", "\n[[nonsense\n");
    CHECK(mentions(shop.lastNotice(), "archer.toml:2"));
    CHECK((pictureAlone() == before));
    shop.save("models/archer.toml", contentsOf(sourceFolder() / "assets/models/catapult.toml"));
    CHECK((pictureAlone() != before));
}

TEST_CASE("The timeline is dragged back and stepped and played again with ghosts", "[opengl]")
{
    Workshop shop;
    shop.say("spawn spearman 0 -12 0 count=4; group 1 2 3 4; camera 0 -10 40; tick 60; order 1 move -12 -40; "
             "tick 140");
    const std::uint64_t end = shop.session().simulation().hash();
    shop.open("Rules");
    shop.drag("Rewind", {0.9F, 0.25F});
    CHECK(shop.state().tick == 50);
    shop.say("click Back; click Back; click Single step");
    CHECK(shop.state().tick == 49);
    shop.drag("Rewind", {0.5F, 1.01F});
    CHECK(shop.session().simulation().hash() == end);

    shop.drag("Rewind", {0.25F});
    shop.type("Type speed", "2");
    shop.say("click Same orders again; wait 5000; pause on");
    const Scene& scene = shop.controls().scene();
    REQUIRE(scene.ghosts.size() == 4);
    CHECK(scene.ghosts.front().position.z < shop.where(shop.state().units.find(1)).z.toFloat() - 5);
    CHECK(shop.where(shop.state().units.find(1)).z < -4_fx);
    shop.say("wait 6000");
    const auto haunted = shop.picture();
    shop.controls().showGhosts(nullptr);
    CHECK((shop.picture() != haunted));
}

TEST_CASE("The duel bench sweeps a number and exports its trials and shows one again", "[opengl]")
{
    Workshop shop;
    shop.open("Duels");
    shop.type("first count", "12");
    shop.type("second count", "12");
    shop.type("seeds", "2");
    shop.choose("second type", "sapper");
    shop.say("click Run");
    shop.awaitDuels();
    CHECK(shop.shows(
        "12 spearmen against 12 sappers, the first side wins 2 of 2: 100%, and likely 34 to 100%"));

    shop.say("click Sweep");
    shop.type("from", "1");
    shop.type("to", "100");
    shop.type("steps", "2");
    shop.say("click Run");
    shop.awaitDuels();
    shop.say("click Export CSV; wheel -9; wait 50");
    CHECK(shop.shows("With spearman health at 1, the first side wins 0 of 2"));
    shop.drag("Curve", {0.9F});
    CHECK(shop.shows("With spearman health at 100, the first side wins 2 of 2"));
    const std::string csv = shop.exported("duels-1.csv");
    const std::vector<std::string_view> lines = splitLines(trimmed(csv));
    REQUIRE(lines.size() == 5);
    CHECK(lines.front() == "spearman health,seed,won,seconds,first side left,second side left");

    shop.say("click Seed 1; pause on");
    shop.say(fmt::format("tick {}", must(shop.game().timeline().lastTick()) - shop.state().tick));
    const auto left = [&](int team) {
        return std::ranges::count(shop.state().units.profiles, static_cast<Team>(team), &Profile::team);
    };
    CHECK(lines.back().ends_with(fmt::format(",{},{}", left(0), left(1))));
}

TEST_CASE("A series of set fights is cancelled and one that cannot be set up says why", "[opengl]")
{
    Workshop shop;
    shop.open("Duels");
    shop.choose("scene", "line against box");
    shop.type("seeds", "200");
    shop.say("click Run; click Cancel");
    CHECK(shop.shows(" of 200"));
    CHECK_FALSE((shop.shows("Cancel") || shop.shows("200 of 200")));

    shop.say("click Sweep");
    shop.choose("swept type", "sapper");
    shop.choose("swept number", "radius");
    shop.type("from", "2");
    shop.say("click Run");
    shop.awaitDuels();
    CHECK(shop.shows("can dig and build"));
}

TEST_CASE("The profile keeps the worst tick and exports a trace whose zones nest", "[opengl]")
{
    Workshop shop;
    shop.say("spawn spearman 0 0 0 count=30; tick 2000");
    shop.open("Timings");
    const Profiler::Capture kept = shop.game().profiler().capture(Profiler::Subject::WorstTick);
    CHECK(kept.whole.milliseconds() >=
          shop.game().profiler().capture(Profiler::Subject::LastTick).whole.milliseconds());
    CHECK(shop.shows(fmt::format("ms, at tick {}", kept.tick)));
    CHECK(std::ranges::count(kept.spans, "routes", &Profiler::Span::name) == 1);

    shop.say("click Export trace");
    const nlohmann::json trace = nlohmann::json::parse(shop.exported("trace-1.json"));
    constexpr double rounding = 0.01; ///< Microseconds.
    std::vector<double> ends;
    std::set<std::string> names;
    for (const nlohmann::json& event : trace["traceEvents"]) {
        if (names.insert(event["name"].get<std::string>()); event["ph"] == "X") {
            const double start = event["ts"];
            std::erase_if(ends, [&](double end) { return end <= start + rounding; });
            ends.push_back(start + event["dur"].get<double>());
            REQUIRE(ends.back() <= std::ranges::min(ends) + rounding);
        }
    }
    CHECK(std::ranges::includes(names,
                                std::set<std::string>{"frame", "panels", "tick", "guidance", "thread_name"}));
    shop.say("pause on; click Forget; click Worst tick");
    CHECK(shop.shows("There has been none yet."));
}

} // namespace echelon::test
