#include "support/arena.hpp"

namespace echelon::test {

TEST_CASE("In a sandbox units fight only when ordered or struck")
{
    Arena arena(false);
    const Men blue = arena.raise(0, at(0, 3), 4);
    const Men red = arena.raise(1, at(0, 0), 4);
    const GroupHandle group = arena.group(blue);
    arena.run(10);
    CHECK(arena.healthOf(joined(blue, red)) == 800);
    arena.attack(group, red[0]);
    arena.run(6);
    CHECK(arena.healthOf(red) < 400);
    CHECK(arena.healthOf(blue) < 400);
    CHECK(mentions(
        arena.refusalOf(OrderGroup{group, {.kind = OrderKind::Attack, .target = arena.living(blue)[0]}}),
        "enemy"));
}

TEST_CASE("A blow does more from the flank and most from the rear")
{
    const auto firstBlow = [](int facing) {
        Arena arena(false);
        const Men victim = arena.raise(1, at(0, 0), 1, "spearman", facing);
        arena.attack(arena.group(arena.raise(0, at(0, 5), 1)), victim[0]);
        arena.runUntil(5, [&] { return arena.healthOf(victim) < 100; });
        return 100 - arena.healthOf(victim);
    };
    CHECK(firstBlow(180) == 10);
    CHECK(firstBlow(90) == 15);
    CHECK(firstBlow(0) == 20);
}

TEST_CASE("Spears stop cavalry head on and are ridden down from behind")
{
    const bool fromBehind = GENERATE(false, true);
    Arena arena;
    const GroupHandle foot = arena.drawUp(1, at(0, 0), 36);
    const Men spears = arena[foot].members;
    const GroupHandle horse =
        arena.group(arena.raise(0, at(0, fromBehind ? -30 : 30), 15, "cavalry", fromBehind ? 180 : 0));
    arena.attack(horse, spears[0]);
    CHECK(arena.beats(horse, foot) == fromBehind);
}

TEST_CASE("A block of riders spreads out along the back of a line")
{
    Arena arena(true, GENERATE(1U, 2U, 3U));
    const GroupHandle foot = arena.drawUp(1, at(0, 0), 36);
    const GroupHandle horse = arena.group(arena.raise(0, at(0, -30), 15, "cavalry", 180));
    arena.attack(horse, arena[foot].members[0]);
    arena.runUntilMelee(horse);
    arena.run(2);
    CHECK(arena[horse].engagement.line.value().fileCount() >= 6);
    CHECK(arena.beats(horse, foot));
}

TEST_CASE("Arrows take time and are stopped by a wall and go further from a height")
{
    Arena arena;
    SECTION("in the open")
    {
        const Men mark = arena.raise(1, at(0, 0), 1, "barracks");
        arena.raise(0, at(0, 26), 1, "archer");
        arena.runUntil(2, [&] { return !arena.state().missiles.empty(); });
        arena.run(0.5);
        CHECK(arena.healthOf(mark) == 1500);
        SECTION("they land")
        {
            arena.run(0.6);
            CHECK(arena.healthOf(mark) < 1500);
        }
        SECTION("a wall goes up")
        {
            arena.fill({-9, 0, 6}, {9, 7, 6}, Material::Brick);
            arena.run(20);
            CHECK(arena.healthOf(mark) == 1500);
        }
    }
    SECTION("from a height")
    {
        const int height = GENERATE(0, 8);
        arena.fill({-2, -1, 36}, {2, height - 1, 40}, Material::Stone);
        const Men mark = arena.raise(1, at(0, 0), 1, "barracks");
        arena.raise(0, at(0, 37.5), 1, "archer");
        arena.run(10);
        CHECK((arena.healthOf(mark) < 1500) == (height > 0));
    }
}

TEST_CASE("A catapult knocks blocks out of a wall and leaves craters")
{
    Arena arena;
    const bool hasWall = GENERATE(false, true);
    const Job wall{.builds = {{{-8, 0, 8}, {8, 8, 8}}}};
    const Job turf{.builds = {{{-12, -1, -12}, {12, -1, 12}}}};
    if (hasWall) {
        arena.apply(Fill{wall.builds[0], Material::Brick});
    }
    const Men marks = arena.raise(1, at(0, 0), 9, "sapper");
    arena.attack(arena.group(arena.raise(0, at(0, 44), 1, "catapult")), marks[4]);
    arena.run(25);
    CHECK((hasWall ? wall : turf).changesIn(arena.state().world).size() >= 5);
    must(validate(arena.state()));
}

TEST_CASE("A group that is ordered back obeys whether it is fighting or has broken")
{
    const bool hasBroken = GENERATE(false, true);
    Arena arena;
    const Men blue = arena.raise(0, at(0, 8), 30);
    const GroupHandle group = arena.group(blue);
    const GroupHandle red = arena.group(arena.raise(1, at(0, -2), 60));
    arena.apply(SetStance{red, Stance::Defensive});
    arena.attack(group, arena[red].members[0]);
    arena.runUntil(90,
                   [&] { return hasBroken ? arena[group].morale.isBroken : arena.healthOf(blue) < 2800; });
    arena.move(group, at(40, 70));
    arena.run(50);
    CHECK(arena.living(blue).size() >= 5);
    CHECK(arena.furthestFrom(at(40, 70), arena.living(blue)) < 7);
    CHECK_FALSE(arena[group].morale.isBroken);
}

TEST_CASE("On attack-move the archers halt behind the front and afterwards the group forms up and goes on")
{
    const int seed = GENERATE(range(0, seedCount(3)));
    Arena arena(true, seed);
    const Men spears = arena.raise(0, at(0, 40), 40 + seed % 9);
    const Men bows = arena.raise(0, at(0, 49), 20, "archer");
    const GroupHandle group = arena.group(joined(spears, bows));
    const Men red = arena.raise(1, at(seed % 5, 0), 16);
    arena.apply(OrderGroup{group, Order::to(OrderKind::AttackMove, {at(0, -60)})});

    arena.runUntil(30, [&] { return arena.healthOf(red) < 1500; });
    const Vec2 halted = arena.centreOf(bows);
    arena.run(3);
    CHECK(distance(arena.centreOf(bows), halted) < 1.5);
    CHECK(halted.z > arena.centreOf(arena.living(spears)).z + 3_fx);
    CHECK(distance(halted, arena.centreOf(arena.living(spears))) < 14);

    arena.runUntil(30, [&] { return arena.countSteady(red) == 0; });
    arena.apply(Kill{arena.living(red)});
    arena.settle(120);
    CHECK(arena.furthestFrom(at(0, -60), arena[group].members) < 8);
    CHECK(arena.centreOf(arena.living(bows)).z > arena.centreOf(arena.living(spears)).z);
}

TEST_CASE("Losing the leader shakes a group and men who kill rise in rank without unseating theirs")
{
    Arena arena;
    const Men red = arena.raise(1, at(0, 0), 1, "archer");
    const GroupHandle shaken = arena.group(joined(red, arena.raise(1, at(0, -60), 19)));
    arena.apply(SetStance{shaken, Stance::HoldFire});
    const Men blue{arena.raise(0, at(0, 60), 1).front(), arena.raise(0, at(0, 3), 1).front()};
    const GroupHandle group = arena.group(blue);
    arena.runUntil(40, [&] { return arena.living(red).empty(); });
    arena.run(0.5);
    CHECK(arena[shaken].morale.level < 800);

    const Men prey = arena.raise(1, at(0, -2), 1, "sapper");
    arena.runUntil(60, [&] { return arena.living(prey).empty(); });
    CHECK(arena.state().units.profile(blue[1]).rank == 1);
    CHECK(arena[group].leader.unit == blue[0]);
}

TEST_CASE("A leader who flanks sends out wings that strike together and takes them back")
{
    Arena arena;
    const Men blue = arena.raise(0, at(0, 50), 64);
    const GroupHandle group = arena.group(blue);
    const GroupHandle red = arena.group(arena.raise(1, at(0, 0), 49));
    const bool isUnbidden = GENERATE(false, true);
    arena.apply(SetTactics{group, isUnbidden});
    arena.attack(group, arena[red].members[0], isUnbidden ? OrderKind::Attack : OrderKind::Flank);
    arena.run(1);
    const std::vector<GroupHandle> wings = arena[group].subgroups;
    REQUIRE(wings.size() == 2);

    arena.runUntil(40, [&] { return arena[red].engagement.isOn; });
    arena.run(4);
    for (const GroupHandle part : {group, wings[0], wings[1]}) {
        CHECK(arena[part].engagement.isOn);
    }
    CHECK(arena.centreOf(arena[wings[0]].members).x * arena.centreOf(arena[wings[1]].members).x < -9_fx);

    arena.runUntil(60, [&] { return arena.isBeaten(red); });
    if (arena.has(red)) {
        arena.apply(Kill{arena[red].members});
    }
    arena.run(40);
    CHECK(arena[group].subgroups.empty());
    CHECK(arena.furthestFrom(arena.centreOf(arena.living(blue)), arena.living(blue)) < 8);
}

TEST_CASE("Where there is no room to flank he attacks head on")
{
    Arena arena;
    arena.wall(-128, -60, -6, 60);
    arena.wall(6, -60, 127, 60);
    const GroupHandle group = arena.group(arena.raise(0, at(0, 40), 49));
    const Men red = arena.raise(1, at(0, 0), 9);
    arena.attack(group, red[0], OrderKind::Flank);
    arena.run(1);
    CHECK(arena[group].subgroups.empty());
    arena.runUntil(60, [&] { return arena.countSteady(red) == 0; });
}

TEST_CASE("Between equal forces a flank attack beats a frontal one")
{
    const int trials = seedCount(20);
    int wins = 0;
    for (int seed = 0; seed < trials; ++seed) {
        Arena arena(true, seed);
        const int count = 30 + seed * 7 % 50;
        const int team = seed % 2;
        const GroupHandle flankers =
            arena.group(arena.raise(team, at(seed % 11 - 5, 25 + seed % 13), count, "spearman", 0));
        const GroupHandle others = arena.group(arena.raise(1 - team, at(0, -30), count, "spearman", 180));
        arena.attack(flankers, arena[others].members[0], OrderKind::Flank);
        arena.attack(others, arena[flankers].members[0]);
        const auto allBeaten = [&](int side) {
            return std::ranges::all_of(arena.state().groups.all(), [&](const UnitGroup& group) {
                return group.team != static_cast<Team>(side) || group.morale.isBroken;
            });
        };
        arena.runUntil(240, [&] { return allBeaten(0) || allBeaten(1); });
        wins += allBeaten(team) ? 0 : 1;
    }
    CAPTURE(wins, trials);
    CHECK(wins * 10 >= trials * 7);
}

TEST_CASE("A possessed unit strikes with his weapon and his group charges when he calls")
{
    Arena arena;
    const Men blue = arena.raise(0, at(0, 2), 1);
    arena.group(joined(blue, arena.raise(0, at(0, 20), 9)));
    const Men red = arena.raise(1, at(0, 0), 1, "archer");
    arena.apply(SetStance{arena.group(red), Stance::HoldFire});
    arena.apply(Possess{blue[0]});
    CHECK(mentions(arena.refusalOf(EditBlock{{0, -1, 3}, {0, 1, 0}}), "only a sapper"));
    arena.apply(Strike{{0_fx, 1_fx, 10_fx}});
    arena.run(2);
    CHECK(arena.healthOf(red) == 60);
    arena.apply(Strike{{0_fx, 1_fx, 0_fx}});
    arena.apply(Strike{{0_fx, 1_fx, 0_fx}});
    CHECK(arena.healthOf(red) == 50);
    arena.apply(Signal{Signal::Call::Charge});
    arena.runUntil(12, [&] { return arena.living(red).empty(); });
}

} // namespace echelon::test
