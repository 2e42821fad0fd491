#include "support/player.hpp"

namespace echelon::test {
namespace {

/// Returns who has won.
std::optional<Team> fightOut(const Player& player)
{
    constexpr std::uint32_t longest = 12 * 60 * ticksPerSecond;
    while (!player.state().isOver() && player.state().tick < longest) {
        player.session().tick();
    }
    return player.state().winner;
}

std::vector<std::string> reportsOf(Player& player)
{
    std::vector<std::string> texts;
    for (const Report& report : player.controls().reports().all()) {
        texts.push_back(report.text);
    }
    return texts;
}

} // namespace

TEST_CASE("The pitched battle is won with one order by mouse and keys", "[slow]")
{
    Player player({.scenario = "pitched-battle"});
    REQUIRE(player.session().clock().isPaused());
    CHECK(player.state().armyOf(Team{0}) == 10'000);
    CHECK(player.state().armyOf(Team{1}) == 10'000);
    player.say("camera 0 120 520; wait 10");
    player.tap("f2");
    player.tap("d");
    player.moveTo(player.groundAt(-240, 120));
    player.say("press mouse-left; wait 200");
    player.moveTo(player.groundAt(240, 120));
    player.say("wait 50; release mouse-left; wait 50");
    player.tap("backspace");
    CHECK(fightOut(player) == Team{0});
}

TEST_CASE("Doing nothing loses the pitched battle", "[slow]")
{
    const Player player({.scenario = "pitched-battle"});
    CHECK(fightOut(player) == Team{1});
}

TEST_CASE("A mission is shown while it is aimed and a defence takes the front that is dragged")
{
    Player player;
    const Men men = joined(player.spawn(0, 15, 72), player.spawn(0, 25, 24, "archer"));
    player.say("camera 0 0 90 pitch=70");
    player.tap("f2");
    player.tap("ctrl+o");
    const GroupHandle root = player.state().groups.rootOf(player.state().units.profile(men.front()).group);
    CHECK(player.state().groups.followersOf(root).size() == men.size());

    player.tap("w");
    player.moveTo(player.groundAt(0, -15));
    player.frame();
    const auto& preview = player.controls().ordering().missionPreview();
    REQUIRE(preview);
    CHECK(preview->foreseen.parts.size() == player.state().groups.all().size());
    CHECK(distance(preview->foreseen.plan.origin, at(0, -15)) < 5);
    CHECK_FALSE(player.state().groups[root].mission);

    player.tap("d");
    player.moveTo(player.groundAt(-15, -10));
    player.say("press mouse-left; wait 200");
    player.moveTo(player.groundAt(15, -10));
    player.say("wait 50; release mouse-left; wait 50");
    const auto& mission = player.state().groups[root].mission;
    REQUIRE(mission);
    CHECK(mission->order.kind == OrderKind::Defend);
    CHECK(std::abs(mission->plan.front.toDouble() - 30) < 1);
    CHECK(isWithin(mission->plan.facing, Angle{}, Angle::fromDegrees(3)));
    CHECK_FALSE(preview);
    CHECK(player.hasSelected(men));
}

TEST_CASE("Reports of one trouble are merged and the gravest comes first and a key goes there")
{
    Player player;
    const GroupHandle army = must(player.session().apply(Organise{player.spawn(30, 30, 120)})).group;
    const GroupHandle lone = player.group(player.spawn(-40, -40, 10));
    must(player.session().apply(Rename{army, "Host"}));
    must(player.session().apply(Rename{lone, "Guard"}));
    const auto tell = [&](Event::Kind kind, GroupHandle group) {
        player.client().absorb(std::array{Event{kind, group, defaultTeam}});
    };
    tell(Event::Kind::Broke, lone);
    for (const GroupHandle company : player.state().groups[army].subgroups) {
        tell(Event::Kind::Wavers, company);
        tell(Event::Kind::Wavers, company);
    }
    CHECK(reportsOf(player) ==
          std::vector<std::string>{"Guard: broken, and falling back", "Host: 4 companies are wavering"});
    CHECK(player.lastNotice().empty());

    for (const Vec2 place : {at(-40, -40), at(30, 30), at(-40, -40)}) {
        player.tap("space");
        CHECK(distance(toFixed(player.controls().camera().focus()).flat(), place) < 12);
    }
    player.say("tick 300");
    CHECK(player.controls().reports().pressing(player.state().tick).front() == nullptr);
}

TEST_CASE("A leader on foot changes formation and points his men and a subgroup at what he looks at")
{
    Player player;
    const Men men = player.spawn(0, 20, 20);
    const GroupHandle company = player.group(men);
    const GroupHandle first = player.group(player.spawn(-10, 25, 6));
    const GroupHandle second = player.group(player.spawn(10, 25, 6));
    must(player.session().apply(Attach{{first, second}, company}));
    const Groups& groups = player.state().groups;
    const Vec2 his = player.where(groups[company].leader.unit);
    const UnitHandle enemy = player.spawn(his.x.toDouble() + 30, his.z.toDouble(), 1, "spearman", 1).front();
    player.say("possess 1; look 0 5");

    player.tap("t");
    CHECK(groups[company].formation == Formation::Line);
    player.tap("q");
    player.tap("e");
    CHECK(groups[first].followsParent());
    REQUIRE(groups[second].orders.size() == 1);
    CHECK(distance(groups[second].orders.front().goal.point, his + at(0, -18.5)) < 3);
    player.say("look 0 80");
    player.tap("e");
    CHECK(groups[second].followsParent());
    player.say("look 90 1");
    player.tap("r");
    CHECK(groups[company].orders.front().target == enemy);
}

TEST_CASE("A right click on a man has a barracks raise squads for his whole command")
{
    Player player;
    const Men barracks = player.spawn(-12, 0, 1, "barracks");
    const GroupHandle host = player.group(player.spawn(12, -6, 4));
    const Men below = player.spawn(12, 6, 4);
    must(player.session().apply(Attach{{player.group(below)}, host}));
    player.click(player.waistOf(barracks.front()));
    player.rightClick(player.waistOf(below.front()));
    REQUIRE(player.state().productionQueues.size() == 1);
    CHECK(player.state().productionQueues.front().host == host);
    player.rightClick(player.groundAt(0, -10));
    CHECK_FALSE(player.state().productionQueues.front().host);
    player.say("raise-for 1 1");
    CHECK(player.state().productionQueues.front().host == host);
}

TEST_CASE("Every soldier of a skirmish or a great battle starts in a group", "[slow]")
{
    const Player player({.scenario = GENERATE("skirmish", "skirmish-2v2", "skirmish-ffa", "pitched-battle")});
    const SimState& state = player.state();
    CHECK(std::ranges::all_of(state.units.profiles, [&](const Profile& profile) {
        return profile.group || state.rules[profile.type].isBuilding();
    }));
    CHECK(std::ranges::all_of(state.groups.all(), [](const UnitGroup& group) {
        return group.subgroups.size() <= mostUnderALeader;
    }));
}

TEST_CASE("From afar one banner stands for all under it")
{
    Player player;
    const GroupHandle army = must(player.session().apply(Organise{player.spawn(0, 0, 150)})).group;
    const auto countsShown = [&] {
        std::vector<std::size_t> counts;
        for (const UnitGroup& group : player.state().groups.all()) {
            if (const auto banner = player.controls().scene().bannerOf(group)) {
                counts.push_back(banner->men);
            }
        }
        return counts;
    };
    player.say("camera 0 0 50; wait 10");
    CHECK(countsShown().size() == player.state().groups.treeOf(army).size());
    player.say("camera 0 0 200; wait 10");
    CHECK(countsShown() == std::vector<std::size_t>{150});
}

} // namespace echelon::test
