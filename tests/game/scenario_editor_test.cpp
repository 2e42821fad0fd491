#include "support/files.hpp"
#include "support/player.hpp"
#include "support/process.hpp"

#include "echelon/base/snapshot.hpp"
#include "echelon/game/catalogue.hpp"
#include "echelon/game/scenario_editor.hpp"

namespace echelon::test {
namespace {

using MakersTool = ScenarioEditor::Tool;

class Maker : public Player {
public:
    explicit Maker(const TempFolder& home, std::string_view from = "flat")
        : Player({.scenario = "flat", .size = MatchChoice::leastSize}, home.path(), home.path() / "custom")
    {
        say(fmt::format("edit {}; camera 0 0 120", from));
    }

    ScenarioEditor& editor() const { return *game().scenarioEditor(); }
    const Scenario& draft() const { return editor().draft(); }
    void put(MakersTool tool, glm::dvec2 from, std::optional<glm::dvec2> to = {})
    {
        editor().take(tool);
        queueDrag(groundAt(from.x, from.y), groundAt(to.value_or(from).x, to.value_or(from).y));
        frame();
    }
    void change(const std::function<void(Scenario&)>& edit) const
    {
        editor().change(edit);
        editor().endGesture();
    }
    void brush(Brush::Tool tool, double x, double z)
    {
        controls().editor().brush().tool = tool;
        click(groundAt(x, z));
    }
    /// All that would be saved.
    std::string contents() const
    {
        return fmt::format("{}{}", textOf(draft(), editor().rules()), hashState(reading(editor().ground())));
    }

    /// Ten steps, of every kind.
    void makeBattle()
    {
        brush(Brush::Tool::Raise, -30.5, -20.5);
        put(MakersTool::Force, {0.5, 20.5}, {{10.5, 20.5}});
        put(MakersTool::Force, {14.5, 24.5});
        change([](Scenario& battle) {
            battle.forces[0].parent = battle.forces[1].group;
            battle.title = "Le \"gué\"";
            battle.briefing = "One.\n\nTwo \\ {}.";
        });
        put(MakersTool::Camp, {0.5, 30.5});
        put(MakersTool::Flag, {20.5, 0.5});
        put(MakersTool::Area, {0.5, -20.5}, {{8.5, -20.5}});
        editor().team = Team{1};
        put(MakersTool::Wall, {30.5, -30.5}, {{44.5, -30.5}});
        editor().building = must(editor().rules().findType("barracks"));
        put(MakersTool::Building, {36.5, -44.5});
        put(MakersTool::Select, {20.5, 0.5}, {{24.5, 4.5}});
    }
};

} // namespace

TEST_CASE("Everything that is done in the scenario editor can be undone and redone, also after a trial")
{
    const TempFolder home;
    Maker maker(home);
    const std::string blank = maker.contents();
    maker.makeBattle();
    const std::string made = maker.contents();
    CHECK(maker.draft().flagPlaces == std::vector{at(24.5, 4.5)});
    CHECK(maker.draft().areas.front().radius == 8_fx);
    CHECK(maker.state().units.size() == 49);

    must(maker.game().tryScenario());
    CHECK(maker.game().scenarioEditor() == nullptr);
    CHECK(maker.state().terms.isWar);
    maker.say("fill 0 0 0 3 3 3 stone; kill 1 2; tick 100");
    must(maker.game().tryScenario());
    maker.game().returnToEditor();
    CHECK(maker.contents() == made);

    for (int step = 0; step < 10; ++step) {
        CHECK(maker.contents() != blank);
        maker.tap("ctrl+z");
    }
    CHECK(maker.contents() == blank);
    CHECK(maker.state().units.size() == 0);
    for (int step = 0; step < 10; ++step) {
        maker.tap("ctrl+y");
    }
    CHECK(maker.contents() == made);
}

TEST_CASE("The editor saves a folder that is listed, passes the check, can be won, and opens again the same")
{
    const TempFolder home;
    Maker maker(home);
    maker.makeBattle();
    const std::filesystem::path folder = must(maker.game().addScript());
    const std::string made = maker.contents();
    CHECK_FALSE(maker.game().hasUnsavedWork());
    CHECK(runGame({"--check", folder.string()}).status == 0);
    CHECK(runGame({"--check", (home.path() / "custom").string()}).status == 0);
    const std::string name = scenarioNamesIn(home.path() / "custom").at(0);
    CHECK(cardOf(maker.game().assets(), name).title == "Le \"gué\"");

    maker.say("scenario " + name);
    CHECK(maker.game().info().briefing == "One.\n\nTwo \\ {}.");
    CHECK(maker.state().world.groundAt(-31, -21) == 1);
    CHECK(isMasonry(maker.state().world.at({36, 1, -31})));
    CHECK(maker.query("groups")["groups"][1]["parent"] == 1);
    maker.say("order 1 move 0 -20; tick 600");
    CHECK(maker.state().winner == defaultTeam);
    CHECK(must(maker.game().library().victories()).contains(name));

    maker.say("edit " + name);
    CHECK(maker.contents() == made);
    CHECK(must(maker.game().saveScenario()) == folder);
    maker.say("edit flat");
    maker.change([](Scenario& battle) { battle.title = "Le \"gué\""; });
    CHECK(mentions(errorOf(maker.game().saveScenario()), "give this one another title"));
}

TEST_CASE("A battle that was saved with a mistake opens in the editor again")
{
    const TempFolder home;
    Maker maker(home);
    maker.change([](Scenario& battle) {
        battle.works.push_back({{}, Work::Wall, defaultTeam, at(-100, 0), at(100, 0)});
    });
    maker.tap("f5");
    CHECK(maker.game().library().list(FileKind::Save).empty());
    CHECK(mentions(maker.ask("scenario new-battle").error, "too long"));
    maker.say("edit new-battle");
    CHECK(maker.draft().works.size() == 1);
}

TEST_CASE("The editor asks before it saves over what has been changed by hand")
{
    const TempFolder home;
    Maker maker(home);
    const std::filesystem::path file = must(maker.game().saveScenario()) / scenarioFileName;
    home.write(file.string(), contentsOf(file) + "[[flag]]\nat = [1, 1]\n");
    CHECK(mentions(errorOf(maker.game().saveScenario()), "changed by hand"));
    CHECK(mentions(contentsOf(file), "[[flag]]"));
    must(maker.game().saveScenario());
    CHECK_FALSE(mentions(contentsOf(file), "[[flag]]"));
}

TEST_CASE("Unsaved work is on the disk within seconds, and is recovered whole by another game")
{
    const TempFolder home;
    Maker maker(home);
    maker.makeBattle();
    maker.say("wait 2100");
    maker.game().finishWriting();

    Maker next(home);
    REQUIRE(next.game().library().unsavedWork().size() == 1);
    must(next.game().recover(next.game().library().unsavedWork().front()));
    CHECK(next.contents() == maker.contents());
    CHECK(next.game().hasUnsavedWork());
    must(next.game().saveScenario());
    CHECK(next.game().library().unsavedWork().empty());
}

TEST_CASE("A force keeps those under it when it is renamed, and frees them when it is deleted")
{
    const TempFolder home;
    Maker maker(home);
    maker.makeBattle();
    maker.editor().choose(Piece{Piece::Kind::Force, 0});
    const auto child = [&] { return maker.draft().forces.back(); };
    CHECK_FALSE(mayCommand(maker.draft(), maker.draft().forces.back(), maker.draft().forces.front()));
    CHECK_FALSE(maker.editor().rename(child().group));
    must(maker.editor().rename("Guard"));
    CHECK(child().parent == "Guard");
    maker.tap("delete");
    CHECK(child().parent.empty());
}

TEST_CASE("A force's name follows its type until its maker has named it")
{
    const TempFolder home;
    Maker maker(home);
    maker.makeBattle();
    ScenarioEditor& editor = maker.editor();
    editor.choose(Piece{Piece::Kind::Force, 0});
    const Scenario::Force first = maker.draft().forces.front();
    const TypeId cavalry = must(editor.rules().findType("cavalry"));
    REQUIRE(first.type != cavalry);

    editor.endGesture();
    editor.retype(cavalry);
    CHECK(maker.draft().forces.front().type == cavalry);
    CHECK(maker.draft().forces.front().group.starts_with(editor.rules()[cavalry].plural));
    CHECK(maker.draft().forces.back().parent == maker.draft().forces.front().group);
    maker.tap("ctrl+z");
    CHECK(maker.draft().forces.front().type == first.type);
    CHECK(maker.draft().forces.front().group == first.group);

    must(editor.rename(first.group + "st"));
    editor.retype(cavalry);
    CHECK(maker.draft().forces.front().group == first.group + "st");
}

TEST_CASE("A scenario that ships is saved from the editor with its men, walls and flags in their places",
          "[slow]")
{
    const std::string name = GENERATE("skirmish", "siege", "from-below");
    CAPTURE(name);
    const TempFolder home;
    Maker maker(home, name);
    maker.say("scenario " + must(maker.game().saveScenario()).string());
    const Player original({.scenario = name});
    REQUIRE(maker.state().units.size() == original.state().units.size());
    CHECK(maker.state().groups.all().size() == original.state().groups.all().size());
    CHECK(maker.state().story.objectives == original.state().story.objectives);
    CHECK(hashState(reading(maker.state().world)) == hashState(reading(original.state().world)));
    CHECK(std::ranges::equal(maker.state().flags, original.state().flags, {}, &Flag::position,
                             &Flag::position));
    for (const char* type : {"keep", "spearman", "archer"}) {
        CHECK(distance(maker.state().units.centreOf(unitsOf(maker, type, 1)),
                       original.state().units.centreOf(unitsOf(original, type, 1))) < 1);
    }
}

TEST_CASE("A hill can be walked up, however long its brush is held")
{
    const TempFolder home;
    Maker maker(home);
    maker.moveTo(maker.groundAt(0.5, 0.5));
    maker.say("press mouse-left; wait 4000; release mouse-left; wait 20");
    const auto path = maker.query("path 30.5 0.5 0.5 0.5");
    CHECK(path["reached"] == true);
    CHECK(path["points"].back()[1] >= 5);
    CHECK(path["length"] < 31);
}

TEST_CASE("A battle without camps begins with a view of the player's own men")
{
    const TempFolder home;
    Maker maker(home);
    maker.put(MakersTool::Force, {50.5, -40.5});
    must(maker.game().tryScenario());
    CHECK(distance(toFixed(maker.controls().camera().focus()).flat(), at(50.5, -40.5)) < 2);
}

TEST_CASE("Without a camp a rampart has its steps toward its own men")
{
    const TempFolder home;
    Maker maker(home);
    maker.editor().team = Team{1};
    maker.put(MakersTool::Force, {0.5, -50.5});
    maker.put(MakersTool::Wall, {-10.5, -30.5}, {{10.5, -30.5}});
    must(maker.game().tryScenario());
    const auto blocksAt = [&](int z) {
        int count = 0;
        forBlocksIn({{-12, 0, z}, {12, 4, z}},
                    [&](BlockPos block) { count += isSolid(maker.state().world.at(block)) ? 1 : 0; });
        return count;
    };
    CHECK(blocksAt(-34) > 0);
    CHECK(blocksAt(-28) == 0);
}

TEST_CASE("Brushes level the ground, paint it, and stamp a model on it")
{
    const TempFolder home;
    Maker maker(home);
    maker.say("fill 2 0 -2 3 0 2 stone; fill -3 -1 -2 -2 -1 2 air");
    maker.brush(Brush::Tool::Level, 0.5, 0.5);
    const World& world = maker.editor().ground();
    CHECK((world.groundAt(3, 0) == 0 && world.groundAt(-3, 0) == 0));
    maker.controls().editor().brush().material = Material::Sand;
    maker.brush(Brush::Tool::Paint, 20.5, 0.5);
    CHECK((world.at({22, -1, 1}) == Material::Sand && world.groundAt(22, 1) == 0));
    maker.controls().editor().brush().stamp =
        std::make_shared<VoxScene>(must(loadVox(sourceFolder() / "assets/stamps/oak.vox")));
    maker.brush(Brush::Tool::Stamp, -20.5, 0.5);
    CHECK(world.at({-21, 0, 0}) == Material::Wood);
    maker.tap("ctrl+z");
    CHECK(world.topAt(-21, 0) == 0);
}

} // namespace echelon::test
