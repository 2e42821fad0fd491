#include "support/player.hpp"

#include "echelon/base/snapshot.hpp"

#include <glm/trigonometric.hpp>

namespace echelon::test {
namespace {

/// Stands in the middle of a block, looking along -z.
class Walker : public Player {
public:
    explicit Walker(int x = 0, int z = 0) : body(spawn(x + 0.5, z + 0.5).front()) { say("possess 1"); }

    glm::vec3 feet() const { return toGlm(state().units.position(body)); }
    Material blockAt(BlockPos block) const { return state().world.at(block); }
    void use(Button button) { click({640, 360}, {}, button); }
    void fill(BlockPos from, BlockPos to, Material material = Material::Stone) const
    {
        must(session().apply(Fill{BlockBox::between(from, to), material}));
    }

    UnitHandle body;
};

} // namespace

TEST_CASE("V steps into the selected group's leader and back out and in an empty sandbox flies")
{
    Player player;
    player.tap("v");
    CHECK(player.controls().viewMode() == ViewMode::Fly);
    const glm::vec3 eye = player.controls().scene().view.eye;
    player.say("press space; wait 500; release space; wait 10");
    CHECK(player.controls().scene().view.eye.y == Approx(eye.y + 6).margin(0.2));
    player.say("press ctrl; wait 9000; release ctrl; wait 10");
    CHECK(player.controls().scene().view.eye.y == Approx(1.62).margin(0.01));
    player.tap("escape");

    const Men men = joined(player.spawn(0, 0, 4), player.spawn(5, 0));
    must(player.session().apply(Appoint{player.group(men), men[4]}));
    player.tap("f2");
    player.tap("v");
    CHECK(player.state().avatars.at(0).unit == men[4]);
    CHECK(mentions(player.ask("status").json, R"("view":"walk")"));
    player.tap("v");
    CHECK(player.state().avatars.empty());
    CHECK(player.hasSelected(men));
}

TEST_CASE("The command view returns where a possessed unit dies")
{
    Walker walker(30, 40);
    walker.say("kill 1");
    CHECK(walker.controls().viewMode() == ViewMode::Overhead);
    CHECK(walker.controls().camera().focus().z == Approx(40.5));
}

TEST_CASE("Placing and removing hit the block under the crosshair on every face")
{
    const auto [x, z] = GENERATE(std::pair{5, 5}, std::pair{-30, -35}, std::pair{-2, 2}, std::pair{29, -3});
    const auto [yaw, pitch, way] =
        GENERATE(std::tuple{0, 0, BlockPos{0, 0, -1}}, std::tuple{90, 0, BlockPos{1, 0, 0}},
                 std::tuple{180, 0, BlockPos{0, 0, 1}}, std::tuple{-90, 0, BlockPos{-1, 0, 0}},
                 std::tuple{0, -90, BlockPos{0, 1, 0}}, std::tuple{0, 45, BlockPos{0, -1, 0}});
    CAPTURE(x, z, yaw, pitch);
    Walker walker(x, z);
    const BlockPos target = way.y < 0 ? BlockPos{x, -1, z - 2} : BlockPos{x, 1, z} + way + way + way;
    walker.fill(target, target, Material::Wood);
    walker.say(fmt::format("look {} {}; wheel -1", yaw, pitch));

    walker.use(Button::Right);
    CHECK(walker.blockAt(target - way) == Material::Brick);
    walker.use(Button::Left);
    CHECK(walker.blockAt(target - way) == Material::Air);
    CHECK(walker.blockAt(target) == Material::Wood);
    walker.use(Button::Left);
    CHECK(walker.blockAt(target) == Material::Air);
}

TEST_CASE("Holding the button repeats as far as the reach")
{
    Walker walker;
    walker.fill({0, 1, -2}, {0, 1, -20});
    walker.say("press mouse-left; wait 200");
    CHECK(walker.blockAt({0, 1, -2}) == Material::Air);
    CHECK(walker.blockAt({0, 1, -3}) == Material::Stone);
    walker.say("wait 5000");
    CHECK(walker.blockAt({0, 1, -6}) == Material::Air);
    CHECK(walker.blockAt({0, 1, -7}) == Material::Stone);
}

TEST_CASE("Running along a wall and over chunk seams neither snags nor sinks at any frame rate")
{
    const int framesPerSecond = GENERATE(10, 240);
    Walker walker(0, 40);
    walker.fill({-1, 0, -128}, {-1, 2, 127});
    walker.say("look -20 0; press w; press shift");
    for (int frame = 0; frame < 15 * framesPerSecond; ++frame) {
        walker.game().runFrame(Seconds(1.0 / framesPerSecond));
        REQUIRE(walker.feet().y == 0);
    }
    CHECK(walker.feet().x == Approx(0.3).margin(0.001));
    const double secondsRun = 15 - 1.0 * commandDelayOfTests() / ticksPerSecond;
    CHECK(walker.feet().z == Approx(40.5 - secondsRun * 6.4 * std::cos(glm::radians(20.0))).margin(0.6));
}

TEST_CASE("A walker steps up one block and not two and jumps and falls and stops at the edge")
{
    Walker walker(0, -115);
    walker.fill({-3, 0, -118}, {3, 0, -122});
    walker.fill({-3, 1, -121}, {3, 2, -122});
    walker.say("press w; wait 3000");
    CHECK(walker.feet().y == 1);
    CHECK(walker.feet().z == Approx(-119.7).margin(0.001));

    walker.say("press space; release space; wait 50; wait 250");
    CHECK(walker.feet().y == Approx(2.25).margin(0.1));
    walker.say("wait 1000");
    CHECK(walker.feet().y == 1);

    walker.fill({0, 1, -121}, {0, 2, -122}, Material::Air);
    walker.say("wait 5000");
    CHECK(walker.feet().y == 0);
    CHECK(walker.feet().z == Approx(-127.7).margin(0.001));
}

TEST_CASE("A walker swims deep water and climbs out and one who is left in it scrambles ashore")
{
    Walker walker;
    walker.fill({-20, -6, -12}, {20, -1, -3}, Material::Water);
    walker.say("press w; wait 3500");
    CHECK(walker.feet().y == Approx(-1.2).margin(0.25));
    walker.say(GENERATE("wait 6000", "possess none; wait 1000"));
    CHECK(walker.feet().y == 0);
}

TEST_CASE("The camera runs ahead smoothly between ticks")
{
    Walker walker;
    walker.say("press w; wait 1000");
    const auto eyeAt = [&](float blend) {
        walker.controls().update(blend, walker.game().time(), false);
        return walker.controls().scene().view.eye.z;
    };
    const float start = eyeAt(0);
    CHECK(eyeAt(0.5F) == Approx(start - 0.1).margin(0.001));
    const float end = eyeAt(0.999F);
    walker.session().tick();
    CHECK(eyeAt(0) == Approx(end).margin(0.001));
}

TEST_CASE("Entering or leaving first person neither turns the view nor edits a block")
{
    Player player;
    player.spawn(0.5, 0.5);
    player.say("fill -9 0 -3 9 5 -3 stone; camera 0 0 30 yaw=40; press f2; release f2");
    const std::uint64_t ground = hashState(reading(player.state().world));
    player.game().input().push(MouseTurned{{300, 300}});
    player.say("press mouse-left; press v; release v; mouse 10 10; wait 1000; release mouse-left; wait 10");
    CHECK(player.controls().scene().view.forward == glm::vec3(0, 0, -1));

    player.game().input().push(MouseTurned{{750, 0}});
    player.frame();
    CHECK(player.controls().scene().view.forward.x == Approx(1));

    player.say("press v; release v; press mouse-right; wait 1000");
    CHECK(player.controls().camera().yawDegrees() == 40);
    CHECK(hashState(reading(player.state().world)) == ground);
}

} // namespace echelon::test
