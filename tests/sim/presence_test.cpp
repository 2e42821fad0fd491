#include "support/arena.hpp"

namespace echelon::test {

TEST_CASE("A bodyguard takes most blows at a leader on foot but only while he is among his men")
{
    const auto healthAfterVolleys = [](double metresFromHisMen) {
        Arena field;
        const UnitHandle leader = field.spawn(at(metresFromHisMen, 0), 1, "spearman", 5).front();
        const GroupHandle company = field.group(joined({leader}, field.raise(0, at(0, 5), 16)));
        field.apply(Possess{leader});
        field.apply(Signal{Signal::Call::Hold});
        field.attack(field.group(field.raise(1, at(metresFromHisMen, -15), 3, "archer")), leader);
        field.run(20);
        REQUIRE(field.has(company));
        return field.healthOf({leader});
    };
    const int lostAmongThem = 100 - healthAfterVolleys(0);
    CHECK(lostAmongThem * 2 < 100 - healthAfterVolleys(12));
}

TEST_CASE("A bodyguard keeps with a leader who leaves his men and falls in again with them")
{
    Arena field;
    const GroupHandle company = field.group(field.raise(0, at(0, 0), 40));
    field.dummies(at(100, 100), 1);
    const UnitHandle leader = field[company].leader.unit;
    const auto countWithin = [&](double metres) {
        return std::ranges::count_if(field[company].members, [&](UnitHandle man) {
            return man != leader && distance(field.where(man), field.where(leader)) < metres;
        });
    };
    field.apply(Possess{leader});
    field.apply(Signal{Signal::Call::Hold});
    field.apply(Steer{{.forward = 1, .sprints = true}});
    field.run(8);
    field.apply(Steer{});
    field.run(2);
    CHECK(countWithin(4) == 4);
    CHECK(countWithin(25) == 4);

    field.apply(Signal{Signal::Call::Follow});
    field.run(25);
    CHECK(countWithin(12) == 39);
    CHECK(std::ranges::none_of(field.state().units.states, &SoldierState::fights));
}

TEST_CASE("Men near a leader on foot strike faster")
{
    const auto harmDone = [](bool isOnFoot) {
        Arena field;
        const GroupHandle archers = field.group(field.raise(0, at(0, 0), 9, "archer"));
        field.hold(archers);
        const Men dummies = field.dummies(at(0, -14), 100);
        if (isOnFoot) {
            field.apply(Possess{field[archers].leader.unit});
            field.apply(Signal{Signal::Call::Hold});
        }
        field.run(40);
        return 100 * 100 - field.healthOf(dummies);
    };
    CHECK(harmDone(true) > harmDone(false)); // Though he does not shoot himself.
}

TEST_CASE("A player who parries turns blows from the front and deals none")
{
    Arena field;
    const UnitHandle player = field.raise(0, at(0, 0), 1).front();
    const Men enemy = field.raise(1, at(0, -2), 1);
    field.apply(Possess{player});
    field.apply(Steer{{.parries = true}});
    field.apply(Strike{{0_fx, 1_fx, -2_fx}});
    field.run(8);
    CHECK(field.healthOf({player}) == 100);
    CHECK(field.healthOf(enemy) == 100);
    field.apply(Steer{{.heading = Angle::fromDegrees(180), .parries = true}});
    field.run(4);
    CHECK(field.healthOf({player}) < 100);
}

TEST_CASE("A player's blow falls on the man that he aims at and harder on the head")
{
    const auto harmAt = [](Fixed height) {
        Arena field;
        field.apply(Possess{field.raise(0, at(0, 0), 1).front()});
        const Men nearer = field.dummies(at(-0.5, -1.2), 1);
        const Men aimedAt = field.dummies(at(0.6, -2.2), 1);
        field.apply(Strike{atHeight(field.where(aimedAt.front()), height)});
        CHECK(field.healthOf(nearer) == 100);
        return 100 - field.healthOf(aimedAt);
    };
    CHECK(harmAt(1_fx) > 0);
    CHECK(harmAt(1.6_fx) > harmAt(1_fx) + 3);
}

TEST_CASE("Men who are sent ahead by a leader on foot go there and follow him again")
{
    Arena field;
    const GroupHandle company = field.group(field.raise(0, at(0, 0), 25));
    const UnitHandle leader = field[company].leader.unit;
    field.move(company, at(50, 50));
    field.apply(Possess{leader});
    const Vec2 his = field.where(leader);
    field.apply(ChargeThere{Order::to(OrderKind::AttackMove, {at(0, -40)})});
    field.runUntil(30, [&] { return field[company].orders.front().kind == OrderKind::Lead; });
    CHECK(distance(field.centreOf(field[company].members), at(0, -40)) < 4);
    CHECK(distance(field.where(leader), his) < 3);

    field.apply(ChargeThere{Order::to(OrderKind::AttackMove, {at(0, -90)})});
    field.apply(Signal{Signal::Call::Follow});
    field.run(25);
    CHECK(distance(field.centreOf(field[company].members), his) < 10);
    CHECK(field[company].orders.back().goal.point == at(50, 50));
}

} // namespace echelon::test
