#include "support/player.hpp"

namespace echelon::test {
namespace {

/// A little of everything, well apart, all on screen but for `distant`.
struct Parade : Player {
    Men spears = spawn(-12, 0, 4);
    Men bows = spawn(0, 0, 4, "archer");
    Men company = spawn(12, 0, 4);
    Men enemies = spawn(0, -10, 2, "spearman", 1);
    Men barracks = spawn(-14, -12, 1, "barracks");
    Men distant = spawn(100, 100, 2);
    GroupHandle standing = group(company);
    ScreenRect everything{{20, 20}, {1260, 700}};

    Parade() { say("camera 0 0 45"); }
};

} // namespace

TEST_CASE("A click takes the unit and a click on nothing clears")
{
    Parade parade;
    parade.click(parade.waistOf(parade.spears[2]));
    CHECK(parade.hasSelected({parade.spears[2]}));
    parade.click(parade.groundAt(0, 10), "shift");
    CHECK(parade.hasSelected({parade.spears[2]}));
    parade.click(parade.groundAt(0, 10));
    CHECK(parade.hasSelected({}));
}

TEST_CASE("A member brings his standing group unless the exact key or tunable says otherwise")
{
    Parade parade;
    const glm::vec2 member = parade.waistOf(parade.company[3]);
    parade.click(member);
    CHECK(parade.hasSelected(parade.company));
    parade.click(member, "alt");
    CHECK(parade.hasSelected({parade.company[3]}));
    parade.box(parade.boxRound({parade.company[3]}));
    CHECK(parade.hasSelected(parade.company));
    parade.say("set select.exact on");
    parade.click(member);
    CHECK(parade.hasSelected({parade.company[3]}));

    parade.click(parade.screenOf(
        must(parade.controls().scene().bannerOf(parade.state().groups[parade.standing])).middle));
    CHECK(parade.hasSelected(parade.company));
}

TEST_CASE("Shift and a click adds what it would take or removes it if all is selected")
{
    Parade parade;
    parade.click(parade.waistOf(parade.bows[2]));
    parade.click(parade.waistOf(parade.company[2]), "shift+alt");
    parade.click(parade.waistOf(parade.company[3]), "shift");
    CHECK(parade.hasSelected(joined({parade.bows[2]}, parade.company)));
    parade.click(parade.waistOf(parade.company[3]), "shift");
    CHECK(parade.hasSelected({parade.bows[2]}));
}

TEST_CASE("A box goes in any direction and Shift adds and Ctrl removes")
{
    Parade parade;
    const ScreenRect round = parade.boxRound(parade.bows);
    parade.queueDrag({round.high.x, round.low.y}, {round.low.x, round.high.y});
    parade.frame();
    CHECK(parade.hasSelected(parade.bows));
    parade.box(parade.boxRound(parade.spears), "shift");
    CHECK(parade.hasSelected(joined(parade.spears, parade.bows)));
    parade.box(round, "ctrl");
    CHECK(parade.hasSelected(parade.spears));
}

TEST_CASE("A box takes no enemies and takes buildings only when it holds no units")
{
    Parade parade;
    parade.box(parade.everything);
    CHECK(parade.hasSelected(joined(joined(parade.spears, parade.bows), parade.company)));
    parade.box(parade.boxRound(joined(parade.barracks, parade.enemies)));
    CHECK(parade.hasSelected(parade.barracks));
}

TEST_CASE("An enemy is selected only alone and takes no orders")
{
    Parade parade;
    parade.click(parade.waistOf(parade.enemies[0]));
    CHECK(parade.hasSelected({parade.enemies[0]}));
    parade.rightClick(parade.groundAt(0, 10));
    CHECK(parade.state().groups.all().size() == 1);
    parade.click(parade.waistOf(parade.bows[2]), "shift");
    parade.click(parade.waistOf(parade.enemies[1]), "shift");
    CHECK(parade.hasSelected({parade.bows[2]}));
}

TEST_CASE("A double click takes the type on screen and with Ctrl on the whole map")
{
    Parade parade;
    parade.doubleClick(parade.waistOf(parade.spears[2]));
    CHECK(parade.hasSelected(joined(parade.spears, parade.company)));
    parade.doubleClick(parade.waistOf(parade.spears[2]), "ctrl");
    CHECK(parade.hasSelected(joined(joined(parade.spears, parade.company), parade.distant)));
}

TEST_CASE("A double click on one type and a Shift double click on another select both")
{
    Parade parade;
    parade.group({parade.bows[2], parade.distant[0]});
    parade.doubleClick(parade.waistOf(parade.spears[2]));
    parade.doubleClick(parade.waistOf(parade.bows[2]), "shift");
    CHECK(parade.hasSelected(joined(joined(parade.spears, parade.company), parade.bows)));
}

TEST_CASE("Quick drags and quick clicks on neighbours and slow clicks are no double click")
{
    Parade parade;
    const glm::vec2 waist = parade.waistOf(parade.bows[2]);
    parade.queueDrag(waist, waist + glm::vec2(-8, 0));
    parade.queueDrag(waist, waist + glm::vec2(-8, 0));
    parade.say("wait 600");
    CHECK(parade.hasSelected({parade.bows[2]}));

    parade.queueClick(waist);
    parade.click(parade.waistOf(parade.bows[3]));
    CHECK(parade.hasSelected({parade.bows[3]}));

    parade.queueClick(waist);
    parade.say("wait 510");
    parade.click(waist);
    CHECK(parade.hasSelected({parade.bows[2]}));
}

TEST_CASE("Gestures that arrive within one frame give what slow ones do")
{
    Parade parade;
    parade.queueClick(parade.waistOf(parade.bows[2]));
    parade.queueClick(parade.waistOf(parade.bows[2]));
    parade.frame();
    CHECK(parade.hasSelected(parade.bows));

    const ScreenRect round = parade.boxRound(parade.spears);
    parade.queueDrag(round.low, round.high);
    parade.queueClick(parade.groundAt(-12, 10), {}, Button::Right);
    parade.say("tick 1; tick 100");
    CHECK(parade.hasSelected(parade.spears));
    CHECK(distance(parade.state().units.centreOf(parade.spears), at(-12, 10)) < 0.1);
}

TEST_CASE("Of two clicks in one frame with Shift pressed between only the second adds")
{
    Parade parade;
    parade.box(parade.boxRound(parade.company));
    parade.queueClick(parade.waistOf(parade.spears[2]));
    parade.say("press shift");
    parade.queueClick(parade.waistOf(parade.bows[2]));
    parade.frame();
    CHECK(parade.hasSelected({parade.spears[2], parade.bows[2]}));
}

TEST_CASE("A running unit who has left the pointer by the release is still selected")
{
    Parade parade;
    const UnitHandle runner = parade.spawn(0, 8)[0];
    parade.say("camera 0 8 15");
    must(parade.match().apply(OrderUnits{{runner}, Order::to(OrderKind::Move, {at(50, 8)})}));
    parade.say("wait 300");
    const glm::vec2 pointer = parade.waistOf(runner) - glm::vec2(10, 0);
    parade.moveTo(pointer);
    parade.say("press mouse-left; wait 120");
    REQUIRE(pickObject(parade.controls().scene(), pointer, {}).unit != runner);
    parade.say("release mouse-left; wait 10");
    CHECK(parade.hasSelected({runner}));
}

TEST_CASE("Three points of jitter is a click and a level drag across the waists is a box")
{
    Parade parade;
    const glm::vec2 enemy = parade.waistOf(parade.enemies[0]);
    parade.queueDrag(enemy, enemy + glm::vec2(3, -3));
    parade.frame();
    CHECK(parade.hasSelected({parade.enemies[0]}));

    const Men rank = joined(parade.spawn(-3, 9), parade.spawn(3, 9));
    const float y = parade.waistOf(rank[0]).y;
    parade.box({{400, y}, {880, y}});
    CHECK(parade.hasSelected(rank));
}

TEST_CASE("A box keeps its first corner on the ground while the view scrolls away")
{
    const auto [key, milliseconds] = GENERATE(std::pair{"right", 1900}, std::pair{"up", 1200},
                                              std::pair{"up", 2600}, std::pair{"down", 1500});
    const bool goesDown =
        key == std::string_view("right") ? GENERATE(false, true) : key == std::string_view("down");
    CAPTURE(key, milliseconds, goesDown);
    Player player;
    player.say("camera 0 0 40");

    const float ahead = goesDown ? 1 : -1;
    const Men near = player.spawn(0, 4 * ahead, 4);
    const Men outside = joined(player.spawn(-12, 4 * ahead), player.spawn(0, -8 * ahead));
    player.moveTo(player.groundAt(-5, -2 * ahead));
    player.say(fmt::format("press mouse-left; press {0}; wait {1}; release {0}; wait 10", key, milliseconds));
    REQUIRE(player.controls().scene().objectsOnScreen.size() == 0);
    player.moveTo({1100, goesDown ? 650 : 100});
    player.say("release mouse-left; wait 10");
    CHECK(player.hasSelected(near));
}

TEST_CASE("A right click or Escape during a drag keeps the selection and gives no order")
{
    Parade parade;
    parade.box(parade.boxRound(parade.bows));
    const std::string cancel = GENERATE("mouse-right", "escape");
    parade.say("mouse 20 20; press mouse-left; mouse 1200 700; wait 50");
    CHECK(parade.controls().selecting().box());
    CHECK(parade.controls().selecting().highlight().size() == 12);
    parade.say(fmt::format("press {0}; wait 10; release mouse-left; release {0}; wait 50", cancel));
    CHECK_FALSE(parade.controls().selecting().box());
    CHECK(parade.hasSelected(parade.bows));
    CHECK(parade.state().groups.all().size() == 1);
}

TEST_CASE("One who takes a dead unit's storage is in no selection or group or control group")
{
    Parade parade;
    parade.click(parade.waistOf(parade.company[3]));
    parade.tap("ctrl+1");
    must(parade.match().apply(Kill{{parade.company[1]}}));
    const UnitHandle newcomer = parade.spawn(20, 5)[0];
    REQUIRE(newcomer.slot == parade.company[1].slot);
    const Men survivors{parade.company[0], parade.company[2], parade.company[3]};
    CHECK(parade.hasSelected(survivors));
    CHECK(parade.state().groupOf(newcomer) == nullptr);
    parade.tap("1");
    CHECK(parade.hasSelected(survivors));
}

TEST_CASE("A unit who dies between press and release is not selected")
{
    Parade parade;
    parade.moveTo(parade.waistOf(parade.bows[2]));
    parade.say("press mouse-left; wait 10");
    must(parade.match().apply(Kill{{parade.bows[2]}}));
    parade.spawn(30, 30);
    parade.say("wait 10; release mouse-left; wait 10");
    CHECK(parade.hasSelected({}));
}

TEST_CASE("Units behind the camera are not on screen and none is clicked through a hill")
{
    Player player;
    const Men ahead = player.spawn(0, -10);
    player.spawn(0, 60);
    player.say("camera 0 0 20 pitch=15");
    const glm::vec2 waist = player.waistOf(ahead[0]);
    CHECK(player.controls().scene().objectsOnScreen.size() == 1);
    player.say("fill -3 0 -6 3 5 -5 leaves");
    player.click(waist);
    CHECK(player.hasSelected(ahead));
    player.say("fill -3 0 -6 3 5 -5 stone");
    player.click(waist);
    CHECK(player.hasSelected({}));
}

TEST_CASE("Of two units on the ray the nearer is taken and hover shows him first")
{
    Player player;
    player.spawn(0, -1);
    const Men front = player.spawn(0, 0);
    player.say("camera 0 0 20 pitch=12");
    player.moveTo(player.waistOf(front[0]));
    player.frame();
    CHECK(player.controls().selecting().highlight().all() == front);
    player.click(player.waistOf(front[0]));
    CHECK(player.hasSelected(front));
}

TEST_CASE("Selecting and ordering work while paused")
{
    Parade parade;
    parade.tap("pause");
    parade.box(parade.boxRound(parade.company));
    parade.rightClick(parade.groundAt(0, 10));
    parade.rightClick(parade.groundAt(10, 10), "shift");
    CHECK(parade.state().tick == 0);
    CHECK(parade.state().groups[parade.standing].orders.size() == 2);
    parade.tap("period");
    CHECK(parade.state().tick == 1);
}

} // namespace echelon::test
