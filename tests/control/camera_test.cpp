#include "support/player.hpp"

#include "echelon/base/random.hpp"

#include <glm/geometric.hpp>

namespace echelon::test {

TEST_CASE("The camera looks at its point with yaw 0 toward -z and 90 toward +x")
{
    Player player;
    player.say("camera 10 -20 50 yaw=0 pitch=45");
    CHECK(glm::distance(player.groundAt(10, -20), {640, 360}) < 0.01);
    CHECK(player.groundAt(10, -30).y < 360);
    CHECK(player.groundAt(15, -20).x > 640);
    player.say("camera 10 -20 50 yaw=90");
    CHECK(player.groundAt(20, -20).y < 360);
    CHECK(player.controls().camera().pitchDegrees() == 45);
    CHECK(glm::distance(player.controls().scene().view.eye, {10, 0, -20}) == Approx(50));
}

TEST_CASE("Zooming keeps the ground under the pointer where it is")
{
    Player player({.scenario = "island"});
    player.say("camera 0 0 80; mouse 900 250; wait 10");
    const glm::vec3 ground = groundUnder(player.state().world, player.controls().scene().view, {900, 250}, 0);
    player.say("wheel 4; wait 1000");
    CHECK(player.controls().camera().distance() == Approx(80 / std::pow(1.2, 4)).epsilon(0.01));
    CHECK(glm::distance(player.screenOf(ground), {900, 250}) < 1);
}

TEST_CASE("A middle drag carries the ground with the pointer")
{
    Player player;
    player.say("camera 0 0 60 yaw=30");
    player.moveTo(player.groundAt(5, 5));
    player.say("press mouse-middle; mouse 300 200; wait 10; mouse 200 500; release mouse-middle; mouse 640 "
               "360; wait 100");
    CHECK(glm::distance(player.groundAt(5, 5), {200, 500}) < 1);
}

TEST_CASE("Keys pan as the view is turned and rotate it")
{
    Player player;
    player.say("camera 0 0 60 yaw=90; press up; wait 500; release up; wait 10");
    CHECK(player.controls().camera().focus().x > 10);
    CHECK(player.controls().camera().focus().z == Approx(0).margin(0.01));
    player.say("press e; wait 500; release e; wait 500");
    CHECK(player.controls().camera().yawDegrees() == Approx(145).margin(1));
}

TEST_CASE("The camera is never inside the ground")
{
    Player player({.scenario = "island"});
    Random random(1);
    for (int i = 0; i < 300; ++i) {
        player.say(fmt::format("camera {} {} {} yaw={} pitch={}; wheel {}; wait 50",
                               random.between(-150, 150), random.between(-150, 150), random.between(1, 40),
                               random.between(0, 359), random.between(0, 40), random.between(0, 9)));
        const BlockPos eye = blockAt(toFixed(player.controls().scene().view.eye));
        REQUIRE(eye.y >= player.state().world.topAt(eye.x, eye.z));
    }
}

TEST_CASE("When focus is lost nothing stays held and the drag is dropped and the camera rests")
{
    Player player;
    const Men men = player.spawn(0, 0, 2);
    player.click(player.waistOf(men[0]));
    player.say("press shift; press left; press q; mouse 300 100; press mouse-left; mouse 1279 700; wait 20");
    player.game().input().push(FocusLost{});
    player.frame();
    const View before = player.controls().scene().view;
    player.say("wait 500; release mouse-left; wait 10");
    CHECK((player.controls().scene().view == before));
    CHECK(player.hasSelected({men[0]}));
    player.click(player.waistOf(men[1]));
    CHECK(player.hasSelected({men[1]}));
}

TEST_CASE("Looking and selecting never change the simulation")
{
    Player watched({.scenario = "skirmish"});
    Player unwatched({.scenario = "skirmish"});
    for (Player* player : {&watched, &unwatched}) {
        player->say("order 1 move 0 0");
    }
    watched.say("wheel -3; press q; mouse 20 20; press mouse-left; mouse 1200 700; wait 1000; release "
                "mouse-left; press tab; wait 1000");
    unwatched.say("tick 40");
    CHECK(watched.session().simulation().hash() == unwatched.session().simulation().hash());
}

} // namespace echelon::test
