#include "support/fortress.hpp"

#include "echelon/world/battlements.hpp"

namespace echelon::test {

TEST_CASE("Sappers raise a rampart from one drag and archers who are sent to it line its battlements")
{
    Fortress field;
    const Job rampart =
        must(layOut(field.state().world, Work::Rampart, {-10, 0, 0}, {10, 0, GENERATE(0, 7)}, at(0, -60)));
    const GroupHandle crew = field.group(field.spawn(at(0, -12), 16, "sapper", 0, 1));
    field.work(crew, rampart);
    field.settle(400);
    CHECK(rampart.changesIn(field.state().world).empty());
    field.move(crew, at(30, -30));

    const Men archers = field.spawn(at(0, -20), 14, "archer", 0, 1);
    BlockPos walkway{0, 4, 8};
    while (!embrasureAt(field.state().world, footOf(walkway)) ||
           field.materialAt(walkway - BlockPos{0, 1, 0}) != Material::Brick ||
           field.materialAt(walkway) != Material::Air) {
        REQUIRE(--walkway.z > -8);
    }
    field.apply(
        OrderGroup{field.group(archers), Order::to(OrderKind::Move, Destination::at(footOf(walkway)))});
    field.settle(90);
    for (const UnitHandle archer : archers) {
        CHECK(embrasureAt(field.state().world, field.state().units.position(archer)));
    }
}

TEST_CASE("Archers on a rampart beat twice as many below it")
{
    Fortress field;
    field.build(Work::Rampart, {-60, 0, 0}, {59, 0, 0});
    const Men above = field.spawn(at(0, -14), 16, "archer", 0, 1);
    field.apply(
        OrderGroup{field.group(above), Order::to(OrderKind::Move, Destination::at(footOf({0, 4, -1})))});
    field.settle(60);
    const GroupHandle below = field.group(field.spawn(at(0, 45), 32, "archer"));
    field.apply(OrderGroup{below, Order::to(OrderKind::AttackMove, {at(0, 14)})});
    REQUIRE(field.awaits(Event::Kind::Broke, 90));
    CHECK(field[below].morale.isBroken);
    CHECK(std::ranges::count_if(above, [&](UnitHandle man) { return field.state().units.contains(man); }) >=
          12);
}

TEST_CASE("A gate at any slant shuts a wall to enemies alone unless it is set open or shut")
{
    Fortress field;
    const int slant = GENERATE(0, 9, 25, 40, 55, -55);
    CAPTURE(slant);
    const UnitHandle gate = field.build(Work::Gate, {-60, 0, -slant}, {59, 0, slant});
    field.spawn(at(0, 50));
    const auto whoMayPass = [&] {
        return fmt::format("{}{}", field.isOpenTo(0) ? "0" : "", field.isOpenTo(1) ? "1" : "");
    };
    CHECK(whoMayPass() == "1");
    field.apply(SetGate{gate, GateMode::Shut});
    CHECK(whoMayPass().empty());
    field.apply(SetGate{gate, GateMode::Open});
    CHECK(whoMayPass() == "01");
    field.apply(SetGate{gate, GateMode::Auto});
    field.apply(Ally{Team{0}, Team{1}});
    CHECK(whoMayPass() == "01");
}

TEST_CASE("When the last enemy falls a gate is as it would be in a match that was loaded then")
{
    Fortress field;
    field.build(Work::Gate, {-60, 0, 0}, {59, 0, 0});
    field.apply(Kill{field.spawn(at(0, 50))});
    CHECK(field.state().navigation.obstacles() == field.state().obstacles());
}

TEST_CASE("Friends march through a gate and enemies only when it has fallen")
{
    Fortress field;
    const UnitHandle gate = field.build(Work::Gate, {-60, 0, 0}, {59, 0, 0});
    const Men friends = field.spawn(at(20, -20), 30, "spearman", 0, 1);
    field.move(field.group(friends), at(40, 45));
    field.settle(90);
    CHECK(field.furthestFrom(at(40, 45), friends) < 8);
    field.apply(Kill{friends});

    const Men enemies = field.spawn(at(-20, 20), 30);
    const GroupHandle group = field.group(enemies);
    field.move(group, at(-20, -30));
    field.run(30);
    CHECK(std::ranges::all_of(enemies, [&](UnitHandle man) { return field.where(man).z > 0_fx; }));
    field.apply(Kill{{gate}});
    field.move(group, at(-20, -30));
    field.settle(90);
    CHECK(field.furthestFrom(at(-20, -30), enemies) < 8);
}

TEST_CASE("Sappers build through the crown of a tree, so that their causeway has no hole")
{
    Fortress field;
    field.apply(SetBlocks{{{{0, 1, 4}, Material::Leaves}}});
    const Job ramp = must(layOut(field.state().world, Work::Ramp, {0, 0, -4}, {0, 2, 4}));
    field.work(field.group(field.spawn(at(0, -12), 8, "sapper", 0, 1)), ramp);
    field.settle(120);
    CHECK(field.materialAt({0, 1, 4}) == Material::Stone);
}

TEST_CASE("A quarry goes down to rock and leaves its diggers a way out")
{
    Fortress field(true);
    const Men sappers = field.spawn(at(0, 10), 10, "sapper");
    const GroupHandle crew = field.group(sappers);
    field.work(crew, must(layOut(field.state().world, Work::Quarry, {0, 0, 0}, {12, 0, 0})));
    field.settle(400);
    CHECK(field.state().sideOf(defaultTeam).stone >= 1050);
    field.move(crew, at(-20, 20));
    field.settle(60);
    CHECK(field.furthestFrom(at(-20, 20), sappers) < 5);
}

TEST_CASE("A site that cannot be reached costs and blocks nothing and its builders say why")
{
    Fortress field(true);
    field.wall(10, -60, 10, 59);
    const GroupHandle crew = field.group(field.spawn(at(-20, 0), 8, "sapper"));
    // The second is within arm's length of their side of the wall.
    const Vec2 site = at(GENERATE(50, 13), 0);
    field.apply(
        OrderGroup{crew, {.kind = OrderKind::Erect, .goal = {site}, .building = field.type("tower")}});
    CHECK(field.awaits(Event::Kind::NoWayToSite, 40));
    field.run(20);
    CHECK(field[crew].orders.empty());
    CHECK(field.state().units.size() == 8);
    CHECK(field.state().navigation.obstacles().empty());
    CHECK(field.state().sideOf(defaultTeam).stone == 1000);
}

TEST_CASE("Two crews that are sent to one site raise one building and pay once")
{
    Fortress field(true);
    for (const int x : {-20, 24}) {
        field.apply(
            OrderGroup{field.group(field.spawn(at(x, 0), 6, "sapper")),
                       {.kind = OrderKind::Erect, .goal = {at(0, 0)}, .building = field.type("tower")}});
    }
    CHECK(field.state().sideOf(defaultTeam).stone == 1000);
    field.run(70);
    CHECK(field.state().units.size() == 13);
    CHECK(field.state().sideOf(defaultTeam).stone == 930);
}

} // namespace echelon::test
