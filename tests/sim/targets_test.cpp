// Whom men attack, and how they answer an attack.
#include "support/arena.hpp"

#include <set>

namespace echelon::test {

TEST_CASE("An ordered target comes before a nearer one")
{
    const std::string_view type = GENERATE("archer", "spearman", "cavalry", "catapult");
    const double distance = GENERATE(20, 45);
    CAPTURE(type, distance);
    Arena arena;
    const GroupHandle group = arena.group(arena.raise(0, at(0, 0), type == "catapult" ? 2 : 10, type, 90));
    const Men named = arena.dummies(at(distance, 0), 6);
    const Men others = arena.dummies(at(5, -11), 12);
    arena.attack(group, named[0]);
    arena.runUntil(40, [&] { return arena.healthOf(named) < 480; });
    CHECK(arena.healthOf(others) == 1200);
}

TEST_CASE("A building on the way to the ordered target is left alone")
{
    const std::string_view type = GENERATE("keep", "barracks", "tower");
    CAPTURE(type);
    Arena arena;
    const GroupHandle blue = arena.drawUp(0, at(0, 45), 60);
    const Men building = arena.raise(1, at(0, 0), 1, type);
    const int full = arena.healthOf(building);
    const GroupHandle red = arena.drawUp(1, at(0, -8), 24);
    arena.hold(red);
    arena.attack(blue, arena[red].members[0]);
    arena.runUntil(25, [&] { return arena.healthOf(arena[red].members) < 2300; });
    CHECK(arena.healthOf(building) == full);
}

TEST_CASE("In a sandbox archers shoot at men who are sent at them and not at those who only march")
{
    const bool isSentIn = GENERATE(false, true);
    Arena arena(false);
    arena.drawUp(0, at(0, 0), 20, Formation::Line, "archer");
    const GroupHandle spears = arena.drawUp(1, at(0, -50), 20);
    const Men men = arena[spears].members;
    arena.apply(
        OrderGroup{spears, Order::to(isSentIn ? OrderKind::AttackMove : OrderKind::Move, {at(0, 0)})});
    arena.runUntil(15, [&] { return arena.centreOf(arena.living(men)).z > -16_fx; });
    CHECK((arena.healthOf(men) < 2000) == isSentIn);
}

TEST_CASE("Archers do not walk out to meet riders who are coming at them")
{
    Arena arena;
    const GroupHandle spears = arena.drawUp(0, at(0, 25), 72);
    const GroupHandle bows = arena.drawUp(0, at(0, 32), 36, Formation::Line, "archer");
    const GroupHandle horse = arena.drawUp(1, at(0, -35), 64, Formation::Line, "cavalry");
    arena.apply(Attach{{bows}, spears});
    arena.attack(spears, arena[horse].members[0]);
    arena.attack(horse, arena[spears].members[0]);
    arena.runUntilMelee(spears);
    for (const UnitHandle archer : arena[bows].members) {
        CHECK(arena.where(archer).z > arena.centreOf(arena[spears].members).z);
    }
}

TEST_CASE("A group that can find no way to hit its target says so")
{
    const std::string_view type = GENERATE("archer", "spearman");
    Arena arena;
    arena.fill({15, 0, -10}, {35, 12, 10}, Material::Stone);
    const GroupHandle group = arena.group(arena.raise(0, at(5, 0), 10, type));
    arena.attack(group, arena.dummies(at(25, 0), 6)[0]);
    arena.runUntil(30, [&] { return arena.feels(group, Influence::OutOfReach); });
}

TEST_CASE("A group that is told to attack another breaks off its fight")
{
    Arena arena;
    const GroupHandle blue = arena.group(arena.raise(0, at(0, 12), 36));
    const GroupHandle red = arena.group(arena.raise(1, at(0, 0), 36));
    arena.hold(red);
    const Men named = arena.dummies(at(-10, 45), 6);
    arena.attack(blue, arena[red].members[0]);
    arena.runUntilMelee(blue);
    arena.run(3);
    arena.attack(blue, named[0]);
    arena.runUntil(20, [&] { return arena.healthOf(named) < 600; });
}

TEST_CASE("Archers who are in range and cannot hit move to where they can")
{
    const bool isOrdered = GENERATE(true, false);
    Arena arena;
    SECTION("at the foot of a cliff")
    {
        arena.fill({15, 0, -10}, {35, 4, 10}, Material::Stone);
    }
    SECTION("behind a short wall")
    {
        arena.fill({16, 0, -3}, {16, 5, 3}, Material::Crag);
    }
    const Men marks = arena.dummies(at(21, 0), 6);
    const Men archers = arena.raise(0, at(12, 0), 10, "archer", 90);
    const GroupHandle group = arena.group(archers);
    if (isOrdered) {
        arena.attack(group, marks[0]);
    }
    std::set<UnitHandle> haveShot;
    arena.runUntil(30, [&] {
        std::ranges::for_each(arena.state().missiles,
                              [&](const Missile& arrow) { haveShot.insert(arrow.shooter); });
        return haveShot.size() == archers.size() && arena.healthOf(marks) < 500;
    });
}

TEST_CASE("An archer whose nearest enemy is behind cover shoots the next")
{
    Arena arena;
    arena.fill({4, 0, -2}, {4, 5, 2}, Material::Crag);
    const Men hidden = arena.dummies(at(7, 0), 4);
    const Men exposed = arena.dummies(at(0, 22), 4);
    arena.hold(arena.group(arena.raise(0, at(0, 0), 4, "archer")));
    arena.run(8);
    CHECK(arena.healthOf(hidden) == 400);
    CHECK(arena.healthOf(exposed) < 400);
}

TEST_CASE("Idle troops who are shot at go for the shooter or get away")
{
    const std::string_view type = GENERATE("archer", "spearman", "cavalry", "sapper");
    const std::string_view how =
        GENERATE("aggressive", "defensive", "loose", "across a chasm", "round a wall");
    CAPTURE(type, how);
    Arena arena;
    if (how == "across a chasm") {
        arena.fill({3, -4, -128}, {31, -1, 127}, Material::Air);
    } else if (how == "round a wall") {
        arena.fill({18, 0, -14}, {18, 1, 14}, Material::Crag);
    }
    const Men men = arena.raise(0, at(0, 0), 12, type);
    if (how != "loose") {
        arena.apply(SetStance{arena.group(men), how == "defensive" ? Stance::Defensive : Stance::Aggressive});
    }
    const Men engine = arena.raise(1, at(35, 0), 1, "catapult");
    arena.hold(arena.group(engine));
    const int full = arena.healthOf(men);
    arena.runUntil(20, [&] { return arena.healthOf(men) < full; });
    arena.runUntil(how == "loose" ? 30 : 20, [&] {
        return arena.healthOf(engine) < 260 || distance(arena.centreOf(arena.living(men)), at(35, 0)) > 46;
    });
    CHECK(arena.living(men).size() >= 6);
}

TEST_CASE("A stone that falls beside a group is an attack on it")
{
    Arena arena;
    const GroupHandle group = arena.group(arena.raise(0, at(0, 0), 12));
    const Men bait = arena.raise(0, at(0, 7), 1, "sapper");
    arena.hold(arena.group(bait));
    const Men engine = arena.raise(1, at(40, 7), 1, "catapult");
    arena.attack(arena.group(engine), bait[0]);
    arena.runUntil(15, [&] { return arena[group].engagement.threat == engine[0]; });
    CHECK(arena.healthOf(arena[group].members) == 1200);
    arena.runUntil(20, [&] { return arena.healthOf(engine) < 260; });
}

TEST_CASE("Guards answer an attack on what they guard and go back to it")
{
    const std::string_view ward = GENERATE("sapper", "barracks");
    Arena arena;
    const Men wards = arena.raise(0, at(0, 0), 1, ward);
    if (ward == "sapper") {
        arena.hold(arena.group(wards));
    }
    const GroupHandle guards = arena.group(arena.raise(0, at(0, 10), 16));
    arena.apply(OrderGroup{guards, {.kind = OrderKind::Guard, .target = wards[0]}});
    arena.run(5);
    const Men archer = arena.raise(1, at(0, -26), 1, "archer");
    arena.hold(arena.group(archer));
    arena.runUntil(25, [&] { return arena.living(archer).empty(); });
    arena.run(20);
    CHECK(arena[guards].orders.front().kind == OrderKind::Guard);
    CHECK(arena.furthestFrom(at(0, 0), arena[guards].members) < 14);
}

TEST_CASE("Nobody strikes through a wall")
{
    const bool hasWall = GENERATE(true, false);
    const bool isPossessed = GENERATE(true, false);
    Arena arena;
    if (hasWall) {
        arena.fill({1, 0, -100}, {1, 3, 100}, Material::Stone);
    }
    const Men man = arena.raise(0, at(0.5, 0.5), 1);
    const Men dummy = arena.dummies(at(2.5, 0.5), 1);
    if (isPossessed) {
        arena.apply(Possess{man[0]});
        arena.apply(Strike{{2.5_fx, 1_fx, 0.5_fx}});
    }
    arena.run(3);
    CHECK((arena.healthOf(dummy) == 100) == hasWall);
}

TEST_CASE("Flags that are queued are each taken in turn")
{
    const std::string_view type = GENERATE("cavalry", "spearman");
    const int count = GENERATE(1, 12, 100);
    Arena arena;
    const std::vector<Vec3> flags{{0_fx, 0_fx, -30_fx}, {5_fx, 0_fx, -70_fx}, {50_fx, 0_fx, -75_fx}};
    arena.apply(Declare{.terms = {.isWar = true}, .flags = flags});
    const GroupHandle group = arena.group(arena.raise(0, at(0, 20), count, type));
    for (const Vec3 flag : flags) {
        arena.advance(group, flag.flat(), true);
    }
    arena.run(120);
    for (const Flag& flag : arena.state().flags) {
        CHECK(flag.holder == Team{0});
    }
}

TEST_CASE("A flank attack goes on when the player steps into the leader and out")
{
    const bool afterContact = GENERATE(true, false);
    Arena arena;
    const GroupHandle blue = arena.group(arena.raise(0, at(0, 45), 48));
    const GroupHandle red = arena.group(arena.raise(1, at(0, 0), 30));
    arena.attack(blue, arena[red].members[0], OrderKind::Flank);
    arena.run(2);
    const std::vector<GroupHandle> wings = arena[blue].subgroups;
    REQUIRE(wings.size() == 2);
    if (afterContact) {
        arena.runUntilMelee(red);
    }
    arena.apply(Possess{arena[blue].leader.unit});
    arena.run(1);
    arena.apply(Possess{});
    arena.run(3);
    CHECK(arena[blue].subgroups == wings);
    CHECK(arena.beats(blue, red));
}

} // namespace echelon::test
