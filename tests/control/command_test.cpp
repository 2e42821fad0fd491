#include "support/player.hpp"

#include "echelon/base/random.hpp"

namespace echelon::test {
namespace {

struct Camp : Player {
    Men west = spawn(-12, 0, 9);
    Men middle = spawn(0, 0, 9);
    Men east = spawn(12, 0, 9, "archer");

    Camp() { say("camera 0 0 70 pitch=80"); }

    const UnitGroup& groupOf(const Men& men) const
    {
        const UnitGroup* found = state().groupOf(men.front());
        REQUIRE(found != nullptr);
        return *found;
    }
};

} // namespace

TEST_CASE("Keys build and reshape the chain of command")
{
    Camp camp;
    for (const Men* men : {&camp.west, &camp.east}) {
        camp.box(camp.boxRound(*men));
        camp.tap("g");
    }
    CHECK(camp.groupOf(camp.east).name == "2nd Archers");

    camp.box(camp.boxRound(camp.west), "shift");
    camp.tap("ctrl+g");
    CHECK(camp.groupOf(camp.east).parent == camp.groupOf(camp.west).handle);

    const Men section = slice(camp.east, 6, 3);
    camp.box(camp.boxRound(section), "alt");
    camp.tap("shift+g");
    CHECK(camp.groupOf(section).parent == camp.groupOf(camp.east).handle);
    CHECK(camp.groupOf(section).members == section);

    camp.click(camp.waistOf(section[2]), "alt");
    camp.tap("l");
    CHECK(camp.groupOf(section).leader.unit == section[2]);

    for (const Men& expected :
         {section, camp.east, joined(camp.west, camp.east), joined(camp.west, camp.east)}) {
        camp.tap("tab");
        CHECK(camp.hasSelected(expected));
    }

    camp.click(camp.waistOf(section[1]));
    camp.tap("u");
    CHECK(camp.groupOf(camp.east).members.size() == 9);
}

TEST_CASE("A key that cannot act says what to select")
{
    Camp camp;
    camp.box(camp.boxRound(camp.west));
    camp.tap("ctrl+g");
    CHECK(mentions(camp.lastNotice(), "Select two or more"));
    CHECK(camp.state().groups.all().empty());
}

TEST_CASE("Uniting takes the groups that it can and says once who was left out")
{
    Camp camp;
    const GroupHandle west = camp.group(camp.west);
    const GroupHandle middle = camp.group(camp.middle);
    camp.say("wait 10");
    camp.tap("f2");
    const std::size_t notices = camp.client().notices().size();
    camp.tap("ctrl+g");
    CHECK(camp.state().groups.rootOf(west) == camp.state().groups.rootOf(middle));
    CHECK(camp.client().notices().size() == notices + 1);
    CHECK(mentions(camp.lastNotice(), "left out: 9 men"));
}

TEST_CASE("A detachment left as a garrison stays until it is recalled")
{
    Camp camp;
    camp.box(camp.boxRound(camp.middle));
    camp.tap("g");
    const Men garrison = slice(camp.middle, 6, 3);
    camp.box(camp.boxRound(garrison), "alt");
    camp.rightClick(camp.groundAt(0, 18));
    camp.say("tick 200");

    camp.click(camp.waistOf(camp.middle[4]));
    CHECK(camp.hasSelected(slice(camp.middle, 0, 6)));
    camp.rightClick(camp.groundAt(25, -15));
    camp.say("tick 400");
    CHECK(distance(camp.state().units.centreOf(garrison), at(0, 18)) < 0.2);
    CHECK(distance(camp.where(camp.middle[4]), at(25, -15)) < 3);

    camp.tap("r");
    camp.say("tick 400");
    CHECK(camp.groupOf(garrison).members.size() == 9);
    CHECK(distance(camp.state().units.centreOf(garrison), at(25, -15)) < 3);
}

TEST_CASE("A control group recalls exactly what was stored and changes no group")
{
    Camp camp;
    camp.group(camp.west);
    const Men barracks = camp.spawn(0, 15, 1, "barracks");
    camp.click(camp.waistOf(camp.west[7]), "alt");
    camp.tap("ctrl+1");
    camp.click(camp.waistOf(barracks[0]));
    camp.tap("ctrl+0");
    camp.box(camp.boxRound(camp.east));
    camp.tap("shift+1");
    CHECK(camp.state().groups.all().size() == 1);
    camp.tap("0");
    CHECK(camp.hasSelected(barracks));
    camp.tap("5");
    CHECK(camp.hasSelected(barracks));

    camp.tap("1");
    CHECK(camp.hasSelected(joined({camp.west[7]}, camp.east)));
    CHECK(camp.controls().camera().focus().x == 0);
    camp.tap("1");
    CHECK(camp.controls().camera().focus().x == Approx(9.6).margin(0.1));
}

TEST_CASE("A group stored whole brings its reinforcements and outlives its leader")
{
    Camp camp;
    const GroupHandle group = camp.group(camp.west);
    camp.click(camp.waistOf(camp.west[7]));
    camp.tap("ctrl+3");
    camp.rightClick(camp.groundAt(-12, 20));
    const GroupHandle recruits = camp.group(camp.middle);
    for (const Command& command :
         std::vector<Command>{Attach{{recruits}, group}, Disband{recruits}, Kill{{camp.west[0]}}}) {
        must(camp.session().apply(command));
    }
    CHECK(mentions(camp.lastReport(), "Captain Corvin takes over"));
    camp.click(camp.groundAt(30, 20));
    camp.tap("3");
    CHECK(camp.hasSelected(joined(slice(camp.west, 1, 8), camp.middle)));
    CHECK(camp.state().groups[group].orders.size() == 1);
}

TEST_CASE("An order aimed between two files of the enemy is aimed at him")
{
    Player player;
    player.say("camera 0 0 25 pitch=80");
    const Men ours = player.spawn(0, 8, 4);
    const GroupHandle group = player.group(ours);
    player.spawn(0, 0, 16, "spearman", 1);
    player.controls().selecting().select(ours);
    player.rightClick(player.groundAt(0, 0));
    CHECK(player.state().groups[group].orders.at(0).kind == OrderKind::Attack);
    player.tap("f");
    player.click(player.groundAt(0, 0));
    CHECK(player.state().groups[group].orders.at(0).kind == OrderKind::Flank);
    player.rightClick(player.groundAt(4, 0));
    CHECK(player.state().groups[group].orders.at(0).kind == OrderKind::Move);
}

TEST_CASE("The formation key always changes the shape")
{
    Player player;
    const Men men = player.spawn(0, 0, 9);
    const GroupHandle group = player.group(men);
    player.controls().selecting().select(men);
    for (const Formation next : {Formation::Line, Formation::Column, Formation::Wedge, Formation::Box}) {
        player.tap("t");
        CHECK(player.state().groups[group].formation == next);
    }
}

TEST_CASE("A right click on a friend guards and the patrol key takes the next click")
{
    Camp camp;
    camp.box(camp.boxRound(camp.west));
    camp.rightClick(camp.waistOf(camp.east[4]));
    CHECK(camp.groupOf(camp.west).orders.front().target == camp.east[4]);
    camp.tap("p");
    camp.click(camp.groundAt(-20, 20));
    CHECK(camp.groupOf(camp.west).orders.front().kind == OrderKind::Patrol);
    CHECK(camp.hasSelected(camp.west));
    camp.tap("h");
    CHECK(camp.groupOf(camp.west).orders.front().kind == OrderKind::Hold);
    camp.tap("s");
    CHECK(camp.state().groups.all().empty());
}

TEST_CASE("The player is told when there is no way to the goal")
{
    Camp camp;
    camp.say("fill -5 0 12 5 3 22 stone");
    camp.box(camp.boxRound(camp.west));
    camp.rightClick(camp.screenOf({0, 4, 17}));
    CHECK(mentions(camp.lastNotice(), "no way there"));
}

TEST_CASE("A short or quick right drag is a right click at the press")
{
    const auto [points, milliseconds] = GENERATE(std::pair{15.0F, 400}, std::pair{200.0F, 100});
    Camp camp;
    camp.box(camp.boxRound(camp.west));
    camp.moveTo(camp.groundAt(-12, 18));
    camp.say(fmt::format("press mouse-right; wait {}", milliseconds));
    camp.moveTo(camp.groundAt(-12, 18) + glm::vec2(points, 0));
    camp.say("release mouse-right; wait 10; tick 200");
    CHECK(distance(camp.state().units.centreOf(camp.west), at(-12, 18)) < 0.1);
}

TEST_CASE("A front drawn from either end faces the same way and they end where the preview showed")
{
    const int seed = GENERATE(range(0, seedCount(6)));
    CAPTURE(seed);
    std::vector<Angle> facings;
    for (const bool isReversed : {false, true}) {
        Random random(seed);
        Camp camp;
        const Men men = joined(joined(camp.west, camp.middle), camp.east);
        if (seed % 3 > 0) {
            const GroupHandle group = camp.group(seed % 3 == 1 ? camp.west : men);
            must(camp.session().apply(SplitGroup{group, slice(camp.west, 0, 4)}));
        }
        camp.box(camp.boxRound(men));
        const double z = seed % 2 == 0 ? -18 : 18;
        std::array ends{camp.groundAt(random.between(-25, -5), z + random.between(-5, 5)),
                        camp.groundAt(random.between(5, 25), z + random.between(-5, 5))};
        if (isReversed) {
            std::ranges::reverse(ends);
        }
        camp.moveTo(ends[0]);
        camp.say("press mouse-right; wait 200");
        camp.moveTo(ends[1]);
        camp.frame();
        const FrontPreview preview = must(camp.controls().ordering().preview());
        camp.say("release mouse-right; wait 10; tick 500");

        REQUIRE(preview.posts.size() == men.size());
        for (const Vec3 post : preview.posts) {
            CHECK(std::ranges::count_if(men, [&](UnitHandle man) {
                      return distance(camp.where(man), post.flat()) < 0.1;
                  }) == 1);
        }
        facings.push_back(camp.state().units.bodies[0].facing);
        CHECK(directionOf(facings.back()).z.toDouble() * z > 0);
    }
    CHECK(isWithin(facings[0], facings[1], Angle::fromDegrees(1)));
}

} // namespace echelon::test
