#include "support/player.hpp"

namespace echelon::test {
namespace {

/// A little of everything, well apart, all on screen but for `distant`.
struct Layout : Player {
    Men spears = spawn(-12, 0, 4);
    Men bows = spawn(0, 0, 4, "archer");
    Men company = spawn(12, 0, 4);
    Men enemies = spawn(0, -10, 2, "spearman", 1);
    Men barracks = spawn(-14, -12, 1, "barracks");
    Men distant = spawn(100, 100, 2);
    GroupHandle standing = group(company);
    ScreenRect everything{{20, 20}, {1260, 700}};

    Layout() { say("camera 0 0 45"); }
};

} // namespace

TEST_CASE("A click takes the unit and a click on nothing clears")
{
    Layout layout;
    layout.click(layout.waistOf(layout.spears[2]));
    CHECK(layout.hasSelected({layout.spears[2]}));
    layout.click(layout.groundAt(0, 10), "shift");
    CHECK(layout.hasSelected({layout.spears[2]}));
    layout.click(layout.groundAt(0, 10));
    CHECK(layout.hasSelected({}));
}

TEST_CASE("A member brings his standing group unless the exact key or tunable says otherwise")
{
    Layout layout;
    const glm::vec2 member = layout.waistOf(layout.company[3]);
    layout.click(member);
    CHECK(layout.hasSelected(layout.company));
    layout.click(member, "alt");
    CHECK(layout.hasSelected({layout.company[3]}));
    layout.box(layout.boxRound({layout.company[3]}));
    CHECK(layout.hasSelected(layout.company));
    layout.say("set select.exact on");
    layout.click(member);
    CHECK(layout.hasSelected({layout.company[3]}));

    layout.click(layout.screenOf(
        must(layout.controls().scene().bannerOf(layout.state().groups[layout.standing])).middle));
    CHECK(layout.hasSelected(layout.company));
}

TEST_CASE("Shift and a click adds what it would take or removes it if all is selected")
{
    Layout layout;
    layout.click(layout.waistOf(layout.bows[2]));
    layout.click(layout.waistOf(layout.company[2]), "shift+alt");
    layout.click(layout.waistOf(layout.company[3]), "shift");
    CHECK(layout.hasSelected(joined({layout.bows[2]}, layout.company)));
    layout.click(layout.waistOf(layout.company[3]), "shift");
    CHECK(layout.hasSelected({layout.bows[2]}));
}

TEST_CASE("A box goes in any direction and Shift adds and Ctrl removes")
{
    Layout layout;
    const ScreenRect round = layout.boxRound(layout.bows);
    layout.queueDrag({round.high.x, round.low.y}, {round.low.x, round.high.y});
    layout.frame();
    CHECK(layout.hasSelected(layout.bows));
    layout.box(layout.boxRound(layout.spears), "shift");
    CHECK(layout.hasSelected(joined(layout.spears, layout.bows)));
    layout.box(round, "ctrl");
    CHECK(layout.hasSelected(layout.spears));
}

TEST_CASE("A box takes no enemies and takes buildings only when it holds no units")
{
    Layout layout;
    layout.box(layout.everything);
    CHECK(layout.hasSelected(joined(joined(layout.spears, layout.bows), layout.company)));
    layout.box(layout.boxRound(joined(layout.barracks, layout.enemies)));
    CHECK(layout.hasSelected(layout.barracks));
}

TEST_CASE("An enemy is selected only alone and takes no orders")
{
    Layout layout;
    layout.click(layout.waistOf(layout.enemies[0]));
    CHECK(layout.hasSelected({layout.enemies[0]}));
    layout.rightClick(layout.groundAt(0, 10));
    CHECK(layout.state().groups.all().size() == 1);
    layout.click(layout.waistOf(layout.bows[2]), "shift");
    layout.click(layout.waistOf(layout.enemies[1]), "shift");
    CHECK(layout.hasSelected({layout.bows[2]}));
}

TEST_CASE("A double click takes the type on screen and with Ctrl on the whole map")
{
    Layout layout;
    layout.doubleClick(layout.waistOf(layout.spears[2]));
    CHECK(layout.hasSelected(joined(layout.spears, layout.company)));
    layout.doubleClick(layout.waistOf(layout.spears[2]), "ctrl");
    CHECK(layout.hasSelected(joined(joined(layout.spears, layout.company), layout.distant)));
}

TEST_CASE("A double click on one type and a Shift double click on another select both")
{
    Layout layout;
    layout.group({layout.bows[2], layout.distant[0]});
    layout.doubleClick(layout.waistOf(layout.spears[2]));
    layout.doubleClick(layout.waistOf(layout.bows[2]), "shift");
    CHECK(layout.hasSelected(joined(joined(layout.spears, layout.company), layout.bows)));
}

TEST_CASE("Quick drags and quick clicks on neighbours and slow clicks are no double click")
{
    Layout layout;
    const glm::vec2 waist = layout.waistOf(layout.bows[2]);
    layout.queueDrag(waist, waist + glm::vec2(-8, 0));
    layout.queueDrag(waist, waist + glm::vec2(-8, 0));
    layout.say("wait 600");
    CHECK(layout.hasSelected({layout.bows[2]}));

    layout.queueClick(waist);
    layout.click(layout.waistOf(layout.bows[3]));
    CHECK(layout.hasSelected({layout.bows[3]}));

    layout.queueClick(waist);
    layout.say("wait 510");
    layout.click(waist);
    CHECK(layout.hasSelected({layout.bows[2]}));
}

TEST_CASE("Gestures that arrive within one frame give what slow ones do")
{
    Layout layout;
    layout.queueClick(layout.waistOf(layout.bows[2]));
    layout.queueClick(layout.waistOf(layout.bows[2]));
    layout.frame();
    CHECK(layout.hasSelected(layout.bows));

    const ScreenRect round = layout.boxRound(layout.spears);
    layout.queueDrag(round.low, round.high);
    layout.queueClick(layout.groundAt(-12, 10), {}, Button::Right);
    layout.say("tick 1; tick 100");
    CHECK(layout.hasSelected(layout.spears));
    CHECK(distance(layout.state().units.centreOf(layout.spears), at(-12, 10)) < 0.1);
}

TEST_CASE("Of two clicks in one frame with Shift pressed between only the second adds")
{
    Layout layout;
    layout.box(layout.boxRound(layout.company));
    layout.queueClick(layout.waistOf(layout.spears[2]));
    layout.say("press shift");
    layout.queueClick(layout.waistOf(layout.bows[2]));
    layout.frame();
    CHECK(layout.hasSelected({layout.spears[2], layout.bows[2]}));
}

TEST_CASE("A running unit who has left the pointer by the release is still selected")
{
    Layout layout;
    const UnitHandle runner = layout.spawn(0, 8)[0];
    layout.say("camera 0 8 15");
    must(layout.session().apply(OrderUnits{{runner}, Order::to(OrderKind::Move, {at(50, 8)})}));
    layout.say("wait 300");
    const glm::vec2 pointer = layout.waistOf(runner) - glm::vec2(10, 0);
    layout.moveTo(pointer);
    layout.say("press mouse-left; wait 120");
    REQUIRE(pickObject(layout.controls().scene(), pointer, {}).unit != runner);
    layout.say("release mouse-left; wait 10");
    CHECK(layout.hasSelected({runner}));
}

TEST_CASE("Three points of jitter is a click and a level drag across the waists is a box")
{
    Layout layout;
    const glm::vec2 enemy = layout.waistOf(layout.enemies[0]);
    layout.queueDrag(enemy, enemy + glm::vec2(3, -3));
    layout.frame();
    CHECK(layout.hasSelected({layout.enemies[0]}));

    const Men rank = joined(layout.spawn(-3, 9), layout.spawn(3, 9));
    const float y = layout.waistOf(rank[0]).y;
    layout.box({{400, y}, {880, y}});
    CHECK(layout.hasSelected(rank));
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
    Layout layout;
    layout.box(layout.boxRound(layout.bows));
    const std::string cancel = GENERATE("mouse-right", "escape");
    layout.say("mouse 20 20; press mouse-left; mouse 1200 700; wait 50");
    CHECK(layout.controls().selecting().box());
    CHECK(layout.controls().selecting().highlight().size() == 12);
    layout.say(fmt::format("press {0}; wait 10; release mouse-left; release {0}; wait 50", cancel));
    CHECK_FALSE(layout.controls().selecting().box());
    CHECK(layout.hasSelected(layout.bows));
    CHECK(layout.state().groups.all().size() == 1);
}

TEST_CASE("One who takes a dead unit's storage is in no selection or group or control group")
{
    Layout layout;
    layout.click(layout.waistOf(layout.company[3]));
    layout.tap("ctrl+1");
    must(layout.session().apply(Kill{{layout.company[1]}}));
    const UnitHandle newcomer = layout.spawn(20, 5)[0];
    REQUIRE(newcomer.slot == layout.company[1].slot);
    const Men survivors{layout.company[0], layout.company[2], layout.company[3]};
    CHECK(layout.hasSelected(survivors));
    CHECK(layout.state().groupOf(newcomer) == nullptr);
    layout.tap("1");
    CHECK(layout.hasSelected(survivors));
}

TEST_CASE("A unit who dies between press and release is not selected")
{
    Layout layout;
    layout.moveTo(layout.waistOf(layout.bows[2]));
    layout.say("press mouse-left; wait 10");
    must(layout.session().apply(Kill{{layout.bows[2]}}));
    layout.spawn(30, 30);
    layout.say("wait 10; release mouse-left; wait 10");
    CHECK(layout.hasSelected({}));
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
    Layout layout;
    layout.tap("pause");
    layout.box(layout.boxRound(layout.company));
    layout.rightClick(layout.groundAt(0, 10));
    layout.rightClick(layout.groundAt(10, 10), "shift");
    const std::uint32_t ticksAwaited = 2 * commandDelayOfTests();
    CHECK(layout.state().tick == ticksAwaited);
    CHECK(layout.state().groups[layout.standing].orders.size() == 2);
    layout.tap("period");
    CHECK(layout.state().tick == ticksAwaited + 1);
}

TEST_CASE("Going to a selection that stands apart shows each body of it in turn, the largest first")
{
    Player player;
    player.spawn(90, 0, 10);
    player.spawn(-90, 0, 20);
    player.tap("f2");
    for (const float x : {-90.0F, 90.0F, -90.0F}) {
        player.tap("c");
        CHECK(player.controls().camera().focus().x == Approx(x).margin(1));
    }
}

} // namespace echelon::test
