#include "support/arena.hpp"

namespace echelon::test {
namespace {

/// It is on an attack-move, and is losing to twice as many who hold their ground.
std::pair<GroupHandle, GroupHandle> sendToDefeat(Arena& arena, int leaderRank = 0)
{
    const GroupHandle red = arena.drawUp(1, at(0, 0), 60);
    arena.hold(red);
    const Men men = arena.raise(0, at(0, 30), 29);
    const GroupHandle blue = arena.group(joined(men, arena.spawn(at(0, 35), 1, "spearman", leaderRank)));
    arena.advance(blue, at(0, -50));
    return {blue, red};
}

} // namespace

TEST_CASE("No reorganising changes men's morale")
{
    const bool hasBroken = GENERATE(false, true);
    Arena arena;
    const GroupHandle blue = sendToDefeat(arena).first;
    arena.runUntil(90,
                   [&] { return hasBroken ? arena[blue].morale.isBroken : arena[blue].morale.level <= 450; });
    const int level = arena[blue].morale.level;
    const Men men = arena[blue].members;

    arena.apply(Disband{blue});
    const GroupHandle again = arena.group(men);
    CHECK(arena[again].morale.level == level);
    CHECK(arena[again].morale.isBroken == hasBroken);

    const GroupHandle part = arena.split(again, slice(men, 1, 10));
    arena.apply(Disband{part});
    CHECK(arena[again].morale.level == level);

    // A fresh man at the head of the list lends the rest nothing but his share.
    const GroupHandle stiffened = arena.group(joined(arena.raise(0, at(0, 60), 1), men));
    CHECK(arena[stiffened].morale.level ==
          Approx(level + (1000.0 - level) / static_cast<double>(men.size() + 1)).margin(1));
    CHECK(arena[stiffened].morale.isBroken == hasBroken);
}

TEST_CASE("A group that breaks on an attack-move takes up its orders again when it has rallied")
{
    Arena arena;
    const std::pair<GroupHandle, GroupHandle> sides = sendToDefeat(arena);
    const GroupHandle blue = sides.first;
    arena.advance(blue, at(40, -50), true);
    arena.runUntil(90, [&] { return arena[blue].morale.isBroken; });
    CHECK(arena[blue].members.size() > 15);
    CHECK_FALSE(arena.feels(blue, Influence::Ranks));
    arena.run(12);
    CHECK(arena.centreOf(arena[blue].members).z > 35_fx);
    arena.apply(Kill{arena[sides.second].members});
    arena.runUntil(60, [&] { return !arena[blue].morale.isBroken; });
    arena.settle(90);
    CHECK(arena.furthestFrom(at(40, -50), arena[blue].members) < 6);
}

TEST_CASE("A broken group runs where it is told to move unless that is through the enemy")
{
    const bool isThroughThem = GENERATE(false, true);
    Arena arena;
    const GroupHandle blue = sendToDefeat(arena).first;
    arena.runUntil(90, [&] { return arena[blue].morale.isBroken; });
    arena.run(2); // To get clear of the wings that had closed round it.
    arena.move(blue, isThroughThem ? at(0, -60) : at(-50, 50));
    arena.run(8);
    const Vec2 reached = arena.centreOf(arena[blue].members);
    CHECK(reached.z > 15_fx);
    CHECK((reached.x < -15_fx) == !isThroughThem);
    CHECK(arena[blue].orders.front().isFlight);
}

TEST_CASE("An army whose general's own group breaks marches on as wide as it was")
{
    Arena arena;
    std::vector<GroupHandle> groups;
    Men rest;
    for (int x = -45; x <= 45; x += 18) {
        groups.push_back(arena.drawUp(0, at(x, 50), 24));
        rest = groups.size() > 1 ? joined(rest, arena[groups.back()].members) : rest;
    }
    arena.apply(Attach{{groups.begin() + 1, groups.end()}, groups[0]});
    arena.move(groups[0], at(0, 30));
    arena.settle(40);
    const double width = arena.extentOf(rest).first;
    const GroupHandle horse = arena.group(arena.raise(1, at(-45, 60), 20, "cavalry", 0));
    arena.move(groups[0], at(0, -50));
    arena.attack(horse, arena[groups[0]].leader.unit);
    arena.runUntil(20, [&] { return arena[groups[0]].morale.isBroken; });
    arena.apply(Kill{arena[horse].members});
    arena.runUntil(20, [&] { return arena.centreOf(arena.living(rest)).z < -45_fx; });
    CHECK(arena.extentOf(arena.living(rest)).first > 0.9 * width);
}

TEST_CASE("Foot who have routed their target give up the chase")
{
    Arena arena(true, GENERATE(range(0, seedCount(5))));
    const GroupHandle blue = arena.drawUp(0, at(0, 24), 60);
    const GroupHandle red = arena.drawUp(1, at(0, 0), 30);
    arena.attack(blue, arena[red].members[0]);
    arena.advance(red, at(0, 26));
    REQUIRE(arena.beats(blue, red));
    const Vec2 field = arena.centreOf(arena[blue].members);
    arena.runUntil(25, [&] { return arena[blue].orders.empty(); });
    CHECK(distance(arena.centreOf(arena[blue].members), field) < 45);
}

TEST_CASE("Foot who never reached their target do not follow his flight for ever")
{
    Arena arena;
    const std::pair<GroupHandle, GroupHandle> sides = sendToDefeat(arena);
    const GroupHandle chasers = arena.drawUp(1, at(30, 0), 12);
    arena.runUntil(90, [&] { return arena[sides.first].morale.isBroken; });
    arena.move(sides.first, at(0, 125));
    arena.attack(chasers, arena[sides.first].leader.unit);
    arena.runUntil(15,
                   [&] { return arena[chasers].orders.empty() || arena[chasers].orders.front().gathers; });
}

TEST_CASE("Friends who flee through a line shake it")
{
    Arena arena;
    const GroupHandle reserve = arena.drawUp(0, at(0, 42), 40);
    arena.hold(reserve);
    const GroupHandle blue = sendToDefeat(arena).first;
    arena.runUntil(90, [&] { return arena[blue].morale.isBroken; });
    arena.run(1);
    REQUIRE(arena[reserve].morale.level == Morale::full);
    arena.runUntil(12, [&] { return arena.feels(reserve, Influence::FriendsFlee); });
    arena.run(3);
    CHECK(arena[reserve].morale.level < 985);
    CHECK(arena[reserve].morale.level > 700);
}

TEST_CASE("A general who has rallied goes back to the army that held its ground")
{
    Arena arena;
    const GroupHandle general = arena.drawUp(0, at(0, 0), 12);
    const std::vector<GroupHandle> wings{arena.drawUp(0, at(-18, 0), 32), arena.drawUp(0, at(18, 0), 32)};
    arena.apply(Attach{wings, general});
    arena.hold(general);
    arena.run(5);
    const Men rest = joined(arena[wings[0]].members, arena[wings[1]].members);
    const Men enemy = arena.raise(1, at(0, -25), 20, "archer");
    arena.attack(arena.group(enemy), arena[general].members[0]);
    arena.runUntil(60, [&] { return arena[general].morale.isBroken; });
    arena.run(1);
    arena.apply(Kill{enemy});
    arena.runUntil(60, [&] { return !arena[general].morale.isBroken; });
    REQUIRE(arena.centreOf(arena[general].members).z > 30_fx);
    arena.run(35);
    CHECK(arena.state().groups.followingOf(general).size() == 3);
    CHECK(arena[general].orders.front().kind == OrderKind::Hold);
    CHECK(distance(arena.centreOf(arena.living(rest)), at(0, 0)) < 8);
}

TEST_CASE("A leader of high rank rallies his men sooner")
{
    const auto secondsBroken = [](int rank) {
        Arena arena;
        const GroupHandle blue = sendToDefeat(arena, rank).first;
        arena.runUntil(120, [&] { return arena[blue].morale.isBroken; });
        const std::uint32_t brokeAt = arena.state().tick;
        arena.runUntil(60, [&] { return !arena[blue].morale.isBroken; });
        return (arena.state().tick - brokeAt) / ticksPerSecond;
    };
    CHECK(secondsBroken(7) + 8 < secondsBroken(0));
}

TEST_CASE("Friends who flee shake those near them and riders who pursue kill")
{
    Arena arena;
    const GroupHandle blue = sendToDefeat(arena).first;
    const GroupHandle near = arena.group(arena.raise(0, at(10, 14), 12));
    const GroupHandle far = arena.group(arena.raise(0, at(70, 14), 12));
    arena.apply(SetStance{near, Stance::HoldFire});
    arena.apply(SetStance{far, Stance::HoldFire});
    arena.runUntil(90, [&] { return arena[blue].morale.isBroken; });
    arena.run(0.6);
    CHECK(arena[near].morale.level < 920);
    CHECK(arena.feels(near, Influence::FriendsFlee));
    CHECK(arena[far].morale.level == Morale::full);

    arena.run(4);
    const Men fugitives = arena[blue].members;
    arena.attack(arena.group(arena.raise(1, at(-20, 20), 12, "cavalry")), fugitives[0]);
    arena.run(20);
    CHECK(arena.living(fugitives).size() * 2 < fugitives.size());
}

TEST_CASE("Loose men run one by one and most of them live")
{
    Arena arena;
    const GroupHandle blue = arena.drawUp(0, at(0, 40), 40);
    const Men mob = arena.raise(1, at(0, 0), 40);
    arena.attack(blue, mob[0]);
    const auto fled = [&] { return std::ssize(arena.living(mob)) - arena.countSteady(mob); };
    arena.runUntil(60, [&] { return fled() > 0; });
    CHECK(fled() < 20);
    arena.runUntil(20, [&] { return fled() > 25; });
}

TEST_CASE("A banner shows the most pressing thing about its group")
{
    Arena arena;
    const GroupHandle red = arena.drawUp(1, at(0, 0), 60);
    const GroupHandle blue = arena.drawUp(0, at(0, 40), 60);
    const auto shows = [&](GroupHandle group, Demeanour demeanour) {
        CAPTURE(nameOf(demeanour));
        arena.runUntil(70, [&] { return arena[group].morale.demeanour() == demeanour; });
    };
    CHECK(arena[blue].morale.demeanour() == Demeanour::Steady);
    arena.apply(SetTunable{"fatigue.rate", 3});
    arena.attack(blue, arena[red].members[0]);
    shows(blue, Demeanour::Charging);
    shows(blue, Demeanour::Tired);
    CHECK(arena.feels(red, Influence::Braced));
    shows(blue, Demeanour::Wavering);
    arena.attack(arena.group(arena.raise(0, at(0, -20), 12, "cavalry", 180)), arena[red].members[0]);
    shows(red, Demeanour::Flanked);
    shows(red, Demeanour::Broken);
}

} // namespace echelon::test
