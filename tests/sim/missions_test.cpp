#include "support/campaign.hpp"

namespace echelon::test {

TEST_CASE("An assault deploys a centre with wings beside it and shooters and a reserve behind")
{
    Campaign field;
    const Men men = field.muster(0, at(0, 60));
    const bool isOneGroup = GENERATE(false, true);
    const GroupHandle army = isOneGroup ? field.group(men) : field.apply(Organise{men}).group;
    field.dummies(at(0, -60), 100);
    field.send(army, OrderKind::Assault, at(0, -60));
    field.runUntil(40, [&] { return field.isAt(army, Stage::Closing); });
    field.run(8);

    const auto middleOf = [&](PlanRole role) { return field.centreOf(field.menIn(army, role)); };
    CHECK(middleOf(PlanRole::Centre).z + 3_fx < middleOf(PlanRole::Missile).z);
    CHECK(middleOf(PlanRole::Missile).z + 3_fx < middleOf(PlanRole::Reserve).z);
    CHECK(field.menIn(army, PlanRole::Missile).size() == 50);
    CHECK(field.extentOf(field.menIn(army, PlanRole::Wing)).first >
          field.extentOf(field.menIn(army, PlanRole::Centre)).first + 10);
}

TEST_CASE("An assault shoots first and then takes the place and gathers its detachments")
{
    Campaign field;
    const Men men = field.muster(0, at(0, 50));
    const GroupHandle army = field.group(men);
    const GroupHandle garrison = field.drawUp(1, at(0, -40), 60);
    field.hold(garrison);
    const Men theirs = field[garrison].members;
    field.send(army, OrderKind::Assault, at(0, -40));

    field.runUntil(60, [&] { return field.healthOf(theirs) < 60 * 100; });
    CHECK_FALSE(field[garrison].engagement.isHandToHand);
    field.runUntil(180, [&] { return !field[army].mission; });
    CHECK(field.hears(Event::Kind::MissionDone));
    CHECK(distance(field.centreOf(field[army].members), at(0, -40)) < 20);
    field.runUntil(90, [&] { return field[army].subgroups.empty(); });
    CHECK(field[army].formation == Formation::Box);
}

TEST_CASE("An assault whose men are all in flight does not report the place taken")
{
    Campaign field;
    const GroupHandle army = field.group(field.raise(0, at(0, 0), 20));
    const Men theirs = field.raise(1, at(0, -20), 200);
    field.hold(field.group(theirs));
    field.send(army, OrderKind::Assault, at(0, -100));
    field.runUntil(120, [&] {
        return std::ranges::all_of(field.state().groups.treeOf(army),
                                   [&](GroupHandle part) { return field[part].morale.isBroken; });
    });
    REQUIRE(field[army].mission);
    field.apply(Kill{field.living(theirs)});
    field.runUntil(180, [&] { return !field[army].mission; });
    CHECK(field.hears(Event::Kind::MissionDone));
    CHECK(distance(field.centreOf(field[army].members), at(0, -100)) < 20);
}

TEST_CASE("A long way to an assault is marched in column")
{
    Field field(makeFlatWorld(512));
    const GroupHandle army =
        field.apply(Organise{joined(field.spawn(at(0, 220), 150), field.spawn(at(0, 235), 50, "archer"))})
            .group;
    const Men men = field.state().groups.followersOf(army);
    field.apply(OrderGroup{army, Order::to(OrderKind::Assault, {at(0, -100)})});
    field.run(30);
    CHECK(field.extentOf(men).second > 3 * field.extentOf(men).first);
    field.run(90);
    CHECK(field.extentOf(men).first > field.extentOf(men).second);
    CHECK(distance(field.centreOf(men), at(0, -100)) < 12);
}

TEST_CASE("An assault does not stand under archers that it cannot answer")
{
    Campaign field;
    const Men men = field.raise(0, at(0, 70), 100);
    const GroupHandle army = field.apply(Organise{men}).group;
    const Men archers = field.raise(1, at(0, -70), 70, "archer");
    field.hold(field.apply(Organise{archers}).group);
    field.send(army, OrderKind::Assault, at(0, -70));
    field.run(70);
    CHECK(field.living(men).size() > 75);
    CHECK(field.living(archers).size() < 50);
}

TEST_CASE("A company forms up on ground that a distant enemy has been sent to")
{
    Campaign field;
    field.advance(field.group(field.raise(1, at(0, -110), 200)), at(0, 20));
    field.run(0.5);
    const Men men = field.raise(0, at(0, 40), 36);
    const GroupHandle company = field.group(men);
    field.move(company, at(0, 20));
    field.runUntil(15, [&] { return field[company].orders.empty(); });
    CHECK(field.furthestFrom(at(0, 20), men) < 6);
}

TEST_CASE("A mission to where there is no way ends as near as it can and says so")
{
    Campaign field;
    field.wall(-128, 0, 127, 1);
    const GroupHandle army = field.army(0, at(0, 60));
    const Vec2 goal = at(0, GENERATE(-20, -100));
    field.dummies(goal, 60);
    field.send(army, GENERATE(OrderKind::Assault, OrderKind::Withdraw), goal);
    CHECK(field.hears(Event::Kind::GoalUnreachable));
    field.runUntil(90, [&] { return !field[army].mission; });
    CHECK(field.hears(Event::Kind::MissionOutOfReach));
}

TEST_CASE("An assault on a place that is held out of reach ends and says so")
{
    Campaign field;
    const bool isBuilding = GENERATE(false, true);
    field.apply(Fill{{{-9, 0, -49}, {9, 5, -31}}, Material::Stone});
    isBuilding ? field.raise(1, at(0, -40), 1, "barracks") : field.dummies(at(0, -40), 10);
    const GroupHandle company = field.group(field.raise(0, at(0, 40), 12));
    field.send(company, OrderKind::Assault, at(0, -40));
    field.runUntil(120, [&] { return !field[company].mission; });
    CHECK(field.hears(Event::Kind::MissionOutOfReach));
}

TEST_CASE("An assault marches round a wall in column and deploys beyond it")
{
    Campaign field;
    field.wall(-128, 0, 50, 1);
    const GroupHandle army = field.army(0, at(0, 30));
    const Men enemies = field.dummies(at(0, -25), 80);
    field.send(army, OrderKind::Assault, at(0, -25));
    CHECK(field.isAt(army, Stage::Marching));
    field.runUntil(90, [&] { return field.isAt(army, Stage::Fighting); });
    CHECK(field.centreOf(field.menIn(army, PlanRole::Centre)).z < 0_fx);
    field.runUntil(120, [&] { return !field[army].mission; });
    CHECK(field.hears(Event::Kind::MissionDone));
}

TEST_CASE("No company of a line is posted beyond a wall")
{
    Campaign field;
    field.wall(12, -30, 13, 90);
    const GroupHandle army = field.army(0, at(-15, 40));
    field.apply(OrderGroup{army, {.kind = OrderKind::Defend, .goal = {at(0, 20)}, .facing = Angle{}}});
    field.run(60);
    CHECK(std::ranges::all_of(field.everyoneUnder(army),
                              [&](UnitHandle man) { return field.state().units.position(man).x < 12_fx; }));
}

TEST_CASE("An assault does not go after those who stand beyond the place")
{
    Campaign field;
    const GroupHandle army = field.army(0, at(0, 60));
    const Men beyond = field.dummies(at(0, -52), 60);
    field.send(army, OrderKind::Assault, at(0, 0));
    field.runUntil(60, [&] { return !field[army].mission; });
    CHECK(field.healthOf(beyond) == 60 * 100);
}

TEST_CASE("Riders whose way to an undefended keep is barred by their own foot stay on the field")
{
    Campaign field;
    const GroupHandle army = field.army(0, at(0, 60));
    const Men keep = field.raise(1, at(0, -20), 1, "keep");
    field.send(army, OrderKind::Assault, at(0, -20));
    for (int second = 0; second < 90; ++second) {
        field.run(1);
        for (const UnitGroup& group : field.state().groups.all()) {
            REQUIRE(std::ranges::all_of(
                group.orders, [](const Order& order) { return isWithin(order.goal.point, 200_fx); }));
        }
    }
    CHECK_FALSE(field.state().units.contains(keep.front()));
}

TEST_CASE("A hopeless assault is given up")
{
    Campaign field;
    const GroupHandle army = field.group(field.raise(0, at(0, 40), 40, GENERATE("spearman", "sapper")));
    for (const int x : {-12, 0, 12}) {
        field.raise(1, at(x, -20), 1, "keep");
    }
    field.send(army, OrderKind::Assault, at(0, -12));
    field.runUntil(600, [&] { return field.hears(Event::Kind::MissionGivenUp); });
    CHECK(field.state().armyOf(Team{0}) > 0);
}

TEST_CASE("A defence turns to an enemy behind it and back to its front when he has gone")
{
    Campaign field;
    const GroupHandle army = field.defenders();
    const Men enemy = field.raise(1, at(40, 125), 100);
    field.advance(field.group(enemy), at(0, 20));
    field.runUntil(20, [&] { return field[army].mission->plan.facing != Angle{}; });
    field.apply(Kill{enemy});
    field.run(40);
    CHECK(field[army].mission->plan.facing == Angle{});
    CHECK(field.centreOf(field.menIn(army, PlanRole::Centre)).z <
          field.centreOf(field.menIn(army, PlanRole::Missile)).z);
}

TEST_CASE("A leader plans only against enemies that his side sees")
{
    const auto hashOfOwnPlan = [](bool hasHiddenEnemy) {
        Campaign field;
        const GroupHandle army = field.army(0, at(0, 80));
        field.dummies(hasHiddenEnemy ? at(25, -20) : at(-120, -120), 150);
        field.apply(Declare{.terms = {.isWar = true, .hasFog = true}});
        field.send(army, OrderKind::Assault, at(0, -60));
        field.run(8);
        return hashState(reading(field[army].mission->plan));
    };
    CHECK(hashOfOwnPlan(true) == hashOfOwnPlan(false));
}

TEST_CASE("A defence takes the crest near the place and keeps the front that was drawn")
{
    Campaign field;
    for (int step = 0; step < 4; ++step) {
        field.fill({-100, step, 2 + 2 * step}, {100, step, 100}, Material::Grass);
    }
    const GroupHandle army = field.army(0, at(0, 40));
    field.apply(OrderGroup{
        army, {.kind = OrderKind::Defend, .goal = {at(0, -2)}, .facing = Angle{}, .front = 30_fx}});
    field.run(30);
    const Men line = field.menIn(army, PlanRole::Centre);
    CHECK(std::ranges::all_of(line,
                              [&](UnitHandle man) { return field.state().units.position(man).y >= 3_fx; }));
    CHECK(field.centreOf(line).z < 14_fx);
    CHECK(std::abs(field.extentOf(line).first - 30) < 4);
}

TEST_CASE("A defence beats off an attack and comes back to its line")
{
    Campaign field;
    const GroupHandle army = field.defenders();
    const Vec2 line = field.centreOf(field.menIn(army, PlanRole::Centre));
    const Men attackers = field.raise(1, at(0, -40), 90);
    field.advance(field.group(attackers), at(0, 60));
    field.runUntil(90, [&] { return field.countSteady(attackers) == 0; });
    field.apply(Kill{field.living(attackers)});
    field.run(45);
    CHECK(field.isAt(army, Stage::Holding));
    CHECK(distance(field.centreOf(field.menIn(army, PlanRole::Centre)), line) < 6);
}

TEST_CASE("The reserve goes in where the line is in trouble and sooner under a higher rank")
{
    const auto ticksToCommit = [](int rank) {
        Campaign field;
        const GroupHandle army = field
                                     .apply(Organise{joined(field.spawn(at(0, 55), 1, "spearman", rank),
                                                            field.raise(0, at(0, 40), 120))})
                                     .group;
        field.apply(OrderGroup{army, {.kind = OrderKind::Defend, .goal = {at(0, 20)}, .facing = Angle{}}});
        field.run(25);
        REQUIRE_FALSE(field.hears(Event::Kind::CommitsReserve));
        field.advance(field.group(field.raise(1, at(-60, 22), 60, "cavalry", 90)), at(60, 22));
        field.runUntil(40, [&] { return field[army].part->alarmedAt.has_value(); });
        const std::uint32_t alarmedAt = field.state().tick;
        field.runUntil(10, [&] { return field.hears(Event::Kind::CommitsReserve); });
        CHECK(field[army].part->helps);
        return field.state().tick - alarmedAt;
    };
    CHECK(ticksToCommit(7) + ticksPerSecond < ticksToCommit(1));
}

TEST_CASE("The player's order to a part wins at once and the part goes back to the plan afterwards")
{
    Campaign field;
    const GroupHandle army = field.defenders();
    const GroupHandle wing = field.inRole(army, PlanRole::Wing).front();
    const Vec2 post = field.centreOf(field[wing].members);

    field.move(field[wing].members, at(-80, 80));
    CHECK(field[army].mission);
    field.runUntil(40, [&] { return field[wing].orders.empty(); });
    CHECK(distance(field.centreOf(field[wing].members), at(-80, 80)) < 3);
    field.run(30);
    CHECK(distance(field.centreOf(field[wing].members), post) < 3);

    field.move(wing, at(-80, 80));
    field.apply(OrderGroup{wing, {.kind = OrderKind::Hold}, true});
    field.run(50);
    CHECK(distance(field.centreOf(field[wing].members), at(-80, 80)) < 3);
    field.apply(Recall{wing});
    field.run(30);
    CHECK(distance(field.centreOf(field[wing].members), post) < 3);
}

TEST_CASE("A part that had a mission of its own goes back to its role")
{
    Campaign field;
    const GroupHandle army = field.defenders();
    const GroupHandle wing = field.inRole(army, PlanRole::Wing).front();
    const std::size_t menOnWings = field.menIn(army, PlanRole::Wing).size();
    const OrderKind mission = GENERATE(OrderKind::Withdraw, OrderKind::Defend);
    field.send(wing, mission, at(-80, 80));
    field.run(40);
    if (mission == OrderKind::Defend) {
        field.apply(Recall{wing});
    }
    field.run(40);
    CHECK(field.state().groups.playsPart(wing));
    CHECK(field[wing].part->role == PlanRole::Wing);
    CHECK(field.menIn(army, PlanRole::Wing).size() == menOnWings);
}

TEST_CASE("Those under a part that the player has taken have no role")
{
    Campaign field;
    const GroupHandle army = field.defenders();
    const Groups& groups = field.state().groups;
    const GroupHandle division = field[army].subgroups.front();
    const GroupHandle below = field.group(field.raise(0, at(0, 70), 20));
    field.apply(Attach{{below}, division});
    field.run(1);
    CHECK(groups.playsPart(below));
    field.move(division, at(-80, 80));
    CHECK_FALSE(groups.playsPart(below));
}

TEST_CASE("A plain order to the leader ends his mission and takes every part along")
{
    Campaign field;
    const GroupHandle army = field.defenders();
    GENERATE(true, false) ? field.move(army, at(60, 80)) : field.move(field[army].members, at(60, 80));
    CHECK_FALSE(field[army].mission);
    CHECK(field.state().groups.followersOf(army).size() == 200);
    field.settle(90);
    CHECK(field.furthestFrom(at(60, 80), field.everyoneUnder(army)) < 45);
    CHECK(field.inRole(army, PlanRole::Centre).empty());
}

TEST_CASE("An order to a general whose company has fled reaches those whom he left behind")
{
    Campaign field;
    const GroupHandle root = field.group(field.spawn(at(0, 0), 9, "archer", 5));
    const GroupHandle company = field.group(field.raise(0, at(45, 0), 30));
    field.apply(Attach{{company}, root});
    field.attack(field.group(field.raise(1, at(-12, 0), 4, "cavalry")), field[root].leader.unit);
    field.runUntil(30, [&] { return field[root].morale.isBroken; });
    field.run(0.5);
    REQUIRE_FALSE(field[company].followsParent());

    field.send(root, GENERATE(OrderKind::Move, OrderKind::Withdraw), at(45, 90));
    field.run(15);
    CHECK(field.centreOf(field[company].members).z > 30_fx);
}

TEST_CASE("An army that follows a retreat marches on while its riders harry it")
{
    Campaign field;
    const GroupHandle root = field.army(0, at(0, 90));
    const Men retreating = field.raise(1, at(0, 60), 150, "archer", 0);
    field.move(field.group(retreating), at(0, -110));
    field.advance(root, at(0, -110));
    field.run(30);
    Men foot = field.everyoneUnder(root);
    std::erase_if(foot, [&](UnitHandle man) { return field.state().typeOf(man).isMounted(); });
    CHECK(field.centreOf(foot).z.toDouble() < 10);
    CHECK(field.living(retreating).size() < 100);
}

TEST_CASE("Missions wait in the queue and orders wait behind them")
{
    Campaign field;
    const GroupHandle army = field.army(0, at(0, 60));
    field.move(army, at(30, 60));
    field.send(army, OrderKind::Assault, at(30, 0), true);
    CHECK_FALSE(field[army].mission);
    field.runUntil(40, [&] { return field[army].mission.has_value(); });
    field.move(army, at(-50, 0), true);
    field.move(army, at(90, 90), true);
    field.apply(CancelLastOrder{army});
    field.runUntil(60, [&] { return !field[army].mission; });
    CHECK(distance(field.centreOf(field.everyoneUnder(army)), at(30, 0)) < 12);
    field.settle(90);
    CHECK(distance(field.centreOf(field.everyoneUnder(army)), at(-50, 0)) < 3);
}

TEST_CASE("A mission outlives its leader's company and leaves a garrison where it is")
{
    Campaign field;
    const GroupHandle army = field.army(0, at(0, 60));
    const GroupHandle garrison = field[army].subgroups.back();
    field.hold(garrison);
    const Vec2 post = field.centreOf(field[garrison].members);
    const GroupHandle other = field[army].subgroups[1];
    field.send(army, OrderKind::Assault, at(0, -20));
    field.run(3);
    field.apply(Kill{field[army].members});
    field.run(60);
    CHECK(distance(field.centreOf(field[other].members), at(0, -20)) < 45);
    CHECK(distance(field.centreOf(field[garrison].members), post) < 2);
}

TEST_CASE("Separate groups that are given one mission are put under one leader")
{
    Campaign field;
    const Men spears = field.raise(0, at(0, 40), 48);
    const Men bows = field.raise(0, at(0, 55), 24, "archer");
    field.group(bows);
    const GroupHandle root =
        field.apply(OrderUnits{joined(spears, bows), Order::to(OrderKind::Assault, {at(0, 0)})}).group;
    CHECK(field[root].mission);
    CHECK(field.menIn(root, PlanRole::Missile).size() == 24);
}

TEST_CASE("In a withdrawal a rearguard stands while the rest go and then follows")
{
    Campaign field;
    const GroupHandle army = field.army(0, at(0, -40));
    const GroupHandle enemy = field.army(1, at(0, -95));
    field.advance(enemy, at(0, -30));
    field.runUntil(40, [&] { return field[enemy].halt.isOn; });
    field.send(army, OrderKind::Withdraw, at(0, 90));
    std::vector<GroupHandle> rearguard = field.state().groups.treeOf(army);
    std::erase_if(rearguard, [&](GroupHandle group) { return !field[group].part->isCommitted; });
    REQUIRE_FALSE(rearguard.empty());
    const Men staying = field.state().groups.membersOf(rearguard);
    const Vec2 stand = field.centreOf(staying);
    const Vec2 bows = field.centreOf(field.menIn(army, PlanRole::Missile));

    field.run(3);
    CHECK(distance(field.centreOf(field.living(staying)), stand) < 3);
    CHECK(field.centreOf(field.menIn(army, PlanRole::Missile)).z > bows.z + 5_fx);
    field.runUntil(120, [&] { return !field[army].mission; });
    CHECK(distance(field.centreOf(field.everyoneUnder(army)), at(0, 90)) < 30);
}

} // namespace echelon::test
