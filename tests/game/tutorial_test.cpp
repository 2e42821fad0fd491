// Each chapter is played to its end by doing what it says, with the mouse and the keys.
#include "support/files.hpp"
#include "support/player.hpp"

#include "echelon/base/snapshot.hpp"

namespace echelon::test {
namespace {

struct LearnersFiles {
    TempFolder files; ///< It outlives the game that writes to it.
};

class Learner : public LearnersFiles, public Player {
public:
    explicit Learner(Chapter chapter) : Player({.scenario = scenarioOf(chapter)}, files.path())
    {
        say("wait 2000");
    }

    /// With no title, for the end of the chapter.
    void awaitLesson(std::string_view title, int seconds = 0)
    {
        const Tutorial& tutorial = client().tutorial().value();
        for (frame(); seconds > 0 && tutorial.title() != title; --seconds) {
            say("tick 20");
        }
        REQUIRE(tutorial.title() == title);
    }
    void finish(int seconds = 0)
    {
        awaitLesson("", seconds);
        CHECK(client().isOver());
        CHECK(must(game().library().victories()).contains(scenarioOf(client().tutorial()->chapter())));
    }
    void clickOn(std::string_view type, int team = 0) { click(waistOf(unitsOf(*this, type, team).back())); }
    void drag(glm::vec2 from, glm::vec2 to, std::string_view held = {})
    {
        queueDrag(from, to, held);
        frame();
    }
};

} // namespace

TEST_CASE("The chapter on selecting can be played by doing what it says")
{
    Learner player(Chapter::Selecting);
    const Men spearmen = unitsOf(player, "spearman");
    player.awaitLesson("Click");
    player.click(player.waistOf(spearmen[0]));
    player.awaitLesson("Add");
    player.click(player.waistOf(spearmen[44]), "shift");
    player.awaitLesson("Box");
    player.box(player.boxRound(unitsOf(player, "archer")));
    player.awaitLesson("Double click");
    player.doubleClick(player.waistOf(spearmen[44]));
    player.awaitLesson("Make a group");
    player.tap("g");
    player.awaitLesson("March");
    player.rightClick(player.groundAt(0, -6));
    player.finish(10);
}

TEST_CASE("The chapter on formations can be played by doing what it says")
{
    Learner player(Chapter::Formations);
    player.awaitLesson("Formations");
    player.clickOn("spearman");
    player.tap("t");
    player.awaitLesson("Draw a front");
    player.moveTo(player.groundAt(-8, -6));
    player.say("press mouse-right; wait 300");
    player.moveTo(player.groundAt(8, -6));
    player.say("wait 50; release mouse-right");
    player.awaitLesson("Flank");
    player.say("tick 200; camera 0 -70 60");
    player.tap("f");
    player.clickOn("spearman", 1);
    player.awaitLesson("Break them", 30);
    player.finish(120);
    CHECK(unitsOf(player, "spearman").size() > 30);
}

TEST_CASE("The chapter on the chain of command can be played by doing what it says")
{
    Learner player(Chapter::Commanding);
    player.awaitLesson("Split off a subgroup");
    player.box(player.boxRound(slice(unitsOf(player, "spearman"), 0, 20)), "alt");
    player.tap("shift+g");
    player.awaitLesson("Send it away");
    player.rightClick(player.groundAt(-20, -6));
    player.awaitLesson("Call it back");
    player.tap("r");
    player.awaitLesson("Make an army");
    player.tap("f2");
    player.tap("ctrl+o");
    player.awaitLesson("Defend");
    player.tap("d");
    player.click(player.groundAt(0, -6));
    player.awaitLesson("Assault");
    player.say("tick 200; camera 0 -70 60");
    player.tap("w");
    player.click(player.groundAt(0, -84));
    player.awaitLesson("Let him work");
    player.awaitLesson("Withdraw", 180);
    player.say("camera 0 -6 60");
    player.tap("ctrl+w");
    player.click(player.groundAt(0, -6));
    player.awaitLesson("See them off");
    player.finish(90);
}

TEST_CASE("The chapter on flags can be played by doing what it says")
{
    Learner player(Chapter::Flags);
    player.awaitLesson("Take a flag");
    player.clickOn("spearman");
    player.rightClick(player.groundAt(-18, -14));
    player.awaitLesson("Recruit", 30);
    player.clickOn("barracks");
    player.tap("alt+1");
    player.awaitLesson("Rally point");
    player.rightClick(player.groundAt(-8, -4));
    player.awaitLesson("Attack-move");
    player.clickOn("spearman");
    player.say("camera 0 -40 70");
    player.tap("a");
    player.click(player.groundAt(14, -56));
    player.awaitLesson("Take the second flag");
    player.say("tick 1200");
    player.rightClick(player.groundAt(14, -56));
    player.awaitLesson("Buy an upgrade", 90);
    player.say(
        fmt::format("as 0 upgrade {} picks", player.state().units.idOf(unitsOf(player, "keep").front())));
    player.finish();
}

TEST_CASE("The chapter on works can be played by doing what it says")
{
    Learner player(Chapter::Works);
    player.awaitLesson("Bridge the river");
    player.clickOn("sapper");
    player.tap("k");
    player.drag(player.groundAt(0, -22), player.groundAt(0, -34));
    player.awaitLesson("Quarry", 60);
    player.tap("ctrl+n");
    player.drag(player.screenOf({-28, 3, 2}), player.screenOf({-25, 3, 6}));
    player.awaitLesson("Raise a rampart");
    player.tap("ctrl+r");
    player.drag(player.groundAt(8, -14), player.groundAt(18, -14), "shift");
    player.awaitLesson("Raise a tower");
    player.tap("ctrl+t");
    player.click(player.groundAt(-8, -16), "shift");
    player.finish(240);
}

TEST_CASE("The chapter on leading on foot can be played by doing what it says")
{
    Learner player(Chapter::OnFoot);
    player.awaitLesson("Lead on foot");
    player.clickOn("spearman");
    player.tap("v");
    player.say("press w");
    player.awaitLesson("Hold here", 10);
    player.tap("h");
    player.awaitLesson("Follow me");
    player.tap("f");
    player.awaitLesson("Charge");
    player.say("tick 240; release w; look 0 -20");
    player.tap("r");
    player.awaitLesson("Charge"); // A charge at the sky sets nobody going.
    player.say("look 0 4");
    player.tap("r");
    player.awaitLesson("Stay with them", 2);
    player.awaitLesson("Step out", 120);
    player.tap("v");
    player.finish();
}

TEST_CASE("A tutorial that was saved without a chapter goes on at the same lesson")
{
    struct Unchaptered {
        int lesson = 0;
        void traverse(Archive& archive) { archive.field("lesson", lesson); }
    };
    constexpr std::array titles{"Click",
                                "Add",
                                "Box",
                                "Double click",
                                "Make a group",
                                "March",
                                "Formations",
                                "Bridge the river",
                                "Flank",
                                "Break them",
                                "Lead on foot",
                                "Step out",
                                ""};
    for (int lesson = 0; lesson <= std::ssize(titles); ++lesson) {
        const Unchaptered saved{lesson};
        Tutorial tutorial;
        const auto loaded = loadState(saveState(reading(saved)), writingTo(tutorial));
        REQUIRE(static_cast<bool>(loaded) == (lesson < std::ssize(titles)));
        CHECK((!loaded || tutorial.title() == titles[lesson]));
    }
}

} // namespace echelon::test
