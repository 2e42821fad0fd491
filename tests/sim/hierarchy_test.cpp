#include "support/field.hpp"

namespace echelon::test {
namespace {

/// A general with twenty men, and two captains under him with ten each.
struct Army : Field {
    Men general = spawn(at(0, 0), 1, "spearman", 8);
    Men guard = spawn(at(0, 5), 19);
    Men left = joined(spawn(at(-12, 0), 1, "spearman", 3), spawn(at(-12, 4), 9));
    Men right = joined(spawn(at(12, 0), 1, "spearman", 5), spawn(at(12, 4), 9));
    Men everyone = joined(joined(general, guard), joined(left, right));
    GroupHandle root = group(everyone);
    GroupHandle leftWing = split(root, left);
    GroupHandle rightWing = split(root, right);
};

} // namespace

TEST_CASE("The highest rank leads and among equals the first spawned")
{
    Field field;
    const Men recruits = field.spawn(at(0, 0), 3);
    const Men veterans = field.spawn(at(5, 0), 2, "archer", 3);
    const GroupHandle group = field.group(joined({veterans[1], veterans[0]}, recruits));
    CHECK(field[group].leader.unit == veterans[0]);
    field.apply(Kill{{veterans[0]}});
    CHECK(field[group].leader.unit == veterans[1]);
    field.apply(Kill{{veterans[1]}});
    CHECK(field[group].leader.unit == recruits[0]);
}

TEST_CASE("An appointed leader stays until someone who outranks him joins")
{
    Field field;
    const Men early = field.spawn(at(-5, 0), 1, "spearman", 2);
    const Men men = field.spawn(at(0, 0), 4, "spearman", 2);
    const Men hero = field.spawn(at(5, 0), 1, "spearman", 6);
    const GroupHandle group = field.group(men);
    field.apply(Appoint{group, men[3]});
    const auto join = [&](const Men& newcomers) {
        const GroupHandle other = field.group(newcomers);
        field.apply(Attach{{other}, group});
        field.apply(Disband{other});
    };
    join(early);
    CHECK(field[group].leader.unit == men[3]);
    join(hero);
    CHECK(field[group].leader.unit == hero[0]);
}

TEST_CASE("A leader who was detached leads again on his return")
{
    Army army;
    army.apply(Appoint{army.root, army.guard[5]});
    army.move({army.guard[5], army.guard[6]}, at(0, -30));
    CHECK(army[army.root].leader.unit == army.general[0]);
    army.apply(Recall{army.root});
    CHECK(army[army.root].leader.unit == army.guard[5]);
}

TEST_CASE("Titles follow the tree")
{
    Army army;
    const GroupHandle section = army.split(army.leftWing, slice(army.left, 5, 5));
    CHECK(army.state().titleOf(army[army.root]) == "General");
    CHECK(army.state().titleOf(army[army.leftWing]) == "Captain");
    CHECK(army.state().titleOf(army[section]) == "Lieutenant");
    army.apply(Attach{{army.leftWing}, {}});
    CHECK(army.state().titleOf(army[army.leftWing]) == "General");
}

TEST_CASE("Loose units get a task group that ends with its orders")
{
    Field field;
    const Men men = field.spawn(at(0, 0), 9);
    field.move(men, at(20, 0));
    const GroupHandle task = field.groupOf(men[0]);
    CHECK_FALSE(field[task].isStanding);
    field.move(men, at(20, 20), true);
    CHECK(field[task].orders.size() == 2);
    field.settle(20);
    CHECK(field.state().groups.all().empty());
    CHECK(distance(field.centreOf(men), at(20, 20)) < 0.1);
}

TEST_CASE("Part of a task group finishes what it was doing before a queued order")
{
    Field field;
    const Men men = field.spawn(at(0, 0), 8);
    field.move(men, at(40, 0));
    field.move(slice(men, 0, 4), at(40, 40), true);
    field.run(9);
    CHECK(field.furthestFrom(at(40, 0), men) < 12);
    field.settle(30);
    CHECK(field.furthestFrom(at(40, 40), slice(men, 0, 4)) < 2);
    CHECK(field.furthestFrom(at(40, 0), slice(men, 4, 4)) < 5);
}

TEST_CASE("A detachment stays out until it is recalled or ordered with its parent")
{
    Army army;
    const Men scouts = slice(army.guard, 0, 4);
    army.move(scouts, at(-40, 0));
    const GroupHandle detachment = army.groupOf(scouts[0]);
    REQUIRE(army[detachment].isDetachment());
    army.move(army.root, at(0, -50));
    army.settle(30);
    CHECK(army.furthestFrom(at(-40, 0), scouts) < 2);

    const int way = GENERATE(0, 1, 2);
    if (way == 2) {
        army.move(joined(army.general, army.guard), at(0, -52));
    } else {
        army.apply(Recall{way == 0 ? army.root : detachment});
    }
    CHECK_FALSE(army.has(detachment));
    CHECK(army[army.root].members.size() == 20);
    army.settle(40);
    CHECK(army.furthestFrom(at(0, -50), army.everyone) < 14);
}

TEST_CASE("Subgroups march with their parent unless they have an objective of their own")
{
    Army army;
    army.move(army.leftWing, at(-50, 20));
    army.move(army.root, at(30, -60));
    CHECK(army[army.rightWing].orders.empty());
    army.settle(40);
    CHECK(army.state().searches == 2);
    CHECK(army.furthestFrom(at(30, -60), army.right) < 10);

    army.move(army.root, at(60, -60));
    army.settle(30);
    CHECK(army.furthestFrom(at(-50, 20), army.left) < 3);

    army.move(army.everyone, at(0, 0));
    CHECK(army[army.leftWing].followsParent());
    army.settle(60);
    CHECK(army.furthestFrom(at(0, 0), army.everyone) < 14);
}

TEST_CASE("An order to a three-level army of a thousand is one search")
{
    Field field;
    field.wall(-40, 0, 40, 2);
    const Men men = field.spawn(at(0, 70), 1000);
    const GroupHandle root = field.group(men);
    for (std::size_t wing = 0; wing < 3; ++wing) {
        const GroupHandle captain = field.split(root, slice(men, 100 + 300 * wing, 300));
        field.split(captain, slice(men, 200 + 300 * wing, 100));
        field.split(captain, slice(men, 300 + 300 * wing, 100));
    }
    field.move(root, at(0, -70));
    field.settle(150);
    CHECK(field.state().searches == 1);
    CHECK(field.state().rescues == 0);
    CHECK(field.furthestFrom(at(0, -70), men) < 55);
    CHECK(distance(field.centreOf(men), at(0, -70)) < 1);
}

TEST_CASE("When the leader dies on the march nobody's slot moves and nobody turns back")
{
    Army army;
    army.move(army.root, at(0, -80));
    army.move(army.root, at(30, -80), true);
    army.run(8);
    const Men survivors = slice(army.everyone, 1, 39);
    const auto postsOf = [&] {
        std::vector<Vec3> posts;
        for (const UnitHandle man : survivors) {
            posts.push_back(army.state().units.posts[army.state().units.indexOf(man)]);
        }
        return posts;
    };
    const auto before = postsOf();
    army.apply(Kill{army.general});
    CHECK(army[army.root].leader.unit == army.guard[0]);
    CHECK(army[army.root].orders.size() == 2);
    CHECK(army[army.root].subgroups.size() == 2);
    for (int tick = 0; tick < 40; ++tick) {
        army.simulation.tick();
        REQUIRE(std::ranges::all_of(army.state().units.bodies,
                                    [](const Body& body) { return body.velocity.z < 0_fx; }));
    }
    CHECK((postsOf() == before));
    CHECK(army.state().searches == 1);
    army.settle(40);
    CHECK(army.furthestFrom(at(30, -80), survivors) < 14);
}

TEST_CASE("A group left without members takes in its senior detachment and the garrison stays")
{
    Army army;
    army.move(slice(army.guard, 0, 2), at(-40, 0));
    army.move(slice(army.guard, 2, 2), at(40, 0));
    army.settle(20);
    army.move(army.root, at(0, -60));
    army.apply(Kill{joined(army.general, slice(army.guard, 4, 15))});
    CHECK(army[army.root].members == slice(army.guard, 0, 2));
    army.settle(40);
    CHECK(army.furthestFrom(at(-40, 0), slice(army.guard, 0, 2)) < 2);
    CHECK(army.furthestFrom(at(0, -60), army.left) < 10);
}

TEST_CASE("When a root ends the senior subgroup adopts the others and carries on")
{
    Army army;
    army.move(army.root, at(0, -60));
    army.run(2);
    const bool dies = GENERATE(true, false);
    army.apply(dies ? Command(Kill{joined(army.general, army.guard)}) : Command(Disband{army.root}));
    CHECK_FALSE(army.has(army.root));
    CHECK_FALSE(army[army.rightWing].parent);
    CHECK(army[army.leftWing].parent == army.rightWing);
    army.settle(40);
    CHECK(army.furthestFrom(at(0, -60), joined(army.left, army.right)) < 10);
}

TEST_CASE("When a subgroup ends its own subgroups pass to its parent")
{
    Army army;
    const GroupHandle section = army.split(army.leftWing, slice(army.left, 5, 5));
    army.apply(Disband{army.leftWing});
    CHECK(army[section].parent == army.root);
    CHECK(army.groupOf(army.left[0]) == army.root);
}

TEST_CASE("What would break the chain of command is refused and changes nothing")
{
    Army army;
    const Men enemy = army.spawn(at(50, 50), 2, "spearman", 0, 1);
    const GroupHandle enemies = army.group(enemy);
    const Men barracks = army.spawn(at(-50, 50), 1, "barracks");
    const Men dead = army.spawn(at(9, 60));
    army.apply(Kill{dead});
    const Men loose = army.spawn(at(0, 60), 2);
    army.move(loose, at(0, 90));

    CHECK(mentions(army.refusalOf(Attach{{army.root}, army.leftWing}), "cycle"));
    CHECK(mentions(army.refusalOf(Attach{{army.root}, army.root}), "cycle"));
    CHECK(mentions(army.refusalOf(Attach{{army.leftWing, enemies}, army.rightWing}), "different teams"));
    CHECK(mentions(army.refusalOf(Attach{{army.root}, army.groupOf(loose[0])}), "task group"));
    CHECK(mentions(army.refusalOf(FormGroup{joined(army.left, enemy)}), "different teams"));
    CHECK(mentions(army.refusalOf(FormGroup{joined(army.left, barracks)}), "building"));
    CHECK(mentions(army.refusalOf(FormGroup{dead}), "dead"));
    CHECK(mentions(army.refusalOf(Appoint{army.root, army.left[0]}), "not a member"));
    CHECK(mentions(army.refusalOf(SplitGroup{army.leftWing, army.left}), "all the members"));
    CHECK(mentions(army.refusalOf(SplitGroup{army.leftWing, {army.right[0]}}), "not a member"));
    CHECK(mentions(army.refusalOf(Rename{army.root, "two\nlines"}), "one line"));
    CHECK(mentions(army.refusalOf(OrderGroup{army.root, {.kind = OrderKind::Guard, .target = enemy[0]}}),
                   "same team"));
    CHECK(mentions(army.refusalOf(OrderGroup{army.root, {.kind = OrderKind::Guard, .target = army.left[0]}}),
                   "own members"));
}

TEST_CASE("The depth of the tree and the length of a queue are limited")
{
    Field field;
    const Men men = field.spawn(at(0, 0), 12);
    GroupHandle deepest = field.group(men);
    for (std::size_t level = 1; level < maxGroupDepth; ++level) {
        deepest = field.split(deepest, slice(men, level, 12 - level));
    }
    CHECK(mentions(field.refusalOf(SplitGroup{deepest, {men.back()}}), "8 levels"));
    CHECK(mentions(field.refusalOf(Attach{{field.group(field.spawn(at(9, 9)))}, deepest}), "8 levels"));
    for (int i = 0; i < maxQueuedOrders; ++i) {
        field.move(deepest, at(i, 20), true);
    }
    CHECK(mentions(field.refusalOf(OrderGroup{deepest, Order::to(OrderKind::Move, {}), true}), "at most 64"));
}

TEST_CASE("A command that names a unit who has just died acts on the rest")
{
    Field field;
    const Men men = field.spawn(at(0, 0), 4);
    field.apply(Kill{{men[0]}});
    const GroupHandle group = field.group(men);
    CHECK(field[group].members.size() == 3);
    field.move(men, at(20, 0));
    CHECK(field[group].orders.size() == 1);
}

} // namespace echelon::test
