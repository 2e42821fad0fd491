#include "support/field.hpp"

namespace echelon::test {

TEST_CASE("Spawned units stand in a square and give way to what is there")
{
    Field field;
    const Men square = field.spawn(at(10, -20), 9);
    CHECK(distance(field.centreOf(square), at(10, -20)) < 0.001);
    CHECK(field.closestPair(square) == Approx(1.2).margin(0.001));

    field.wall(8, -25, 9, -15);
    const Men barracks = field.spawn(at(16, -20), 1, "barracks");
    const Men more = field.spawn(at(10, -20), 100);
    field.settle(5);
    CHECK(field.closestPair(joined(square, more)) > 0.78);
    CHECK(field.furthestFrom(at(10, -20), more) < 12);
    CHECK(field.closestPair(joined(barracks, {more[0]})) > 3.5);
}

TEST_CASE("A spawn for which there is no room changes nothing")
{
    Field field(makeFlatWorld(16));
    CHECK(mentions(field.refusalOf(Spawn{.count = 1000}), "no room"));
    CHECK(mentions(field.refusalOf(Spawn{.at = {at(50, 0)}}), "outside the world"));
}

TEST_CASE("A building blocks the way until it is destroyed")
{
    Field field;
    const Men men = field.spawn(at(0, 0), 4);
    const Men barracks = field.spawn(at(0, 0), 1, "barracks");
    field.settle(5);
    CHECK(distance(field.where(men[0]), field.where(barracks[0])) > 3.5);
    field.apply(Kill{barracks});
    field.move({men[0]}, at(0.5, 0.5));
    field.settle(5);
    CHECK(distance(field.where(men[0]), at(0.5, 0.5)) < 0.05);
}

TEST_CASE("A patrol goes round its stops until another order waits behind it")
{
    Field field;
    const Men men = field.spawn(at(0, 0), GENERATE(1, 16));
    const GroupHandle group = field.group(men);
    const std::array stops{at(40, 0), at(40, 40), at(0, 0)};
    field.apply(OrderGroup{group, Order::to(OrderKind::Patrol, {stops[0]})});
    field.apply(OrderGroup{group, Order::to(OrderKind::Patrol, {stops[1]}), true});
    std::size_t visits = 0;
    for (int tick = 0; tick < 90 * ticksPerSecond; ++tick) {
        field.simulation.tick();
        visits += distance(field.centreOf(men), stops[visits % stops.size()]) < 3 ? 1 : 0;
    }
    CHECK(visits >= 6);
    CHECK(field[group].orders.size() == 1);

    field.move(group, at(-30, 0), true);
    field.settle(60);
    CHECK(distance(field.centreOf(men), at(-30, 0)) < 0.1);
}

TEST_CASE("Guards keep near their ward until he dies")
{
    Field field;
    const Men ward = field.spawn(at(0, 0));
    const Men men = field.spawn(at(30, 0), 9);
    const GroupHandle group = field.group(men);
    field.apply(OrderGroup{group, {.kind = OrderKind::Guard, .target = ward[0]}});
    field.move(ward, at(-40, -40));
    field.run(30);
    CHECK(field.furthestFrom(field.where(ward[0]), men) < 11);
    const std::uint32_t searches = field.state().searches;
    field.run(10);
    CHECK(field.state().searches == searches);

    field.apply(Kill{ward});
    field.run(0.1);
    CHECK(field[group].orders.empty());
}

TEST_CASE("Stop drops the queue and hold stays in it")
{
    Field field;
    const Men men = field.spawn(at(0, 0), 16);
    const GroupHandle group = field.group(men);
    field.move(group, at(80, 0));
    field.move(group, at(80, 80), true);
    field.run(3);
    const Vec2 before = field.centreOf(men);
    const OrderKind kind = GENERATE(OrderKind::Stop, OrderKind::Hold);
    field.apply(OrderGroup{group, {kind}});
    field.settle(2);
    CHECK(distance(field.centreOf(men), before) < 0.3);
    CHECK(field[group].orders.size() == (kind == OrderKind::Hold ? 1 : 0));

    field.move(group, at(0, 0), true);
    field.settle(20);
    CHECK(distance(field.centreOf(men), at(0, 0)) < 0.1);
}

TEST_CASE("Several groups arrive side by side with their shapes kept")
{
    Field field;
    const Men line = field.spawn(at(-20, 40), 30);
    const Men box = field.spawn(at(0, 45), 36);
    const Men loose = field.spawn(at(20, 40), 16);
    field.apply(SetFormation{field.group(line), Formation::Line});
    field.group(box);
    field.move(joined(joined(line, box), loose), at(0, -40));
    field.settle(40);
    CHECK(field.state().searches == 3);
    CHECK(field.extentOf(line).first == Approx(14 * 1.2).margin(0.3));
    CHECK(field.extentOf(box).first == Approx(5 * 1.2).margin(0.3));
    CHECK(field.centreOf(box).x - field.centreOf(line).x > 13_fx);
    CHECK(field.centreOf(loose).x - field.centreOf(box).x > 7_fx);
    for (const Men* men : {&line, &box, &loose}) {
        CHECK(field.centreOf(*men).z.toDouble() == Approx(-40).margin(3));
    }
}

TEST_CASE("Groups near each other match their speed unless told not to")
{
    const bool keepTogether = GENERATE(true, false);
    Field field;
    const Men slow = field.spawn(at(-6, 60), 9);
    const Men fast = field.spawn(at(6, 60), 9, "rider");
    field.group(slow);
    field.group(fast);
    field.apply(
        OrderUnits{joined(slow, fast), Order::to(OrderKind::Move, {at(0, -90)}), false, keepTogether});
    field.run(10);
    CHECK((field.centreOf(slow).z - field.centreOf(fast).z).toDouble() ==
          Approx(keepTogether ? 0 : 40).margin(3));
}

TEST_CASE("Many orders share a work budget while everyone sets off at once")
{
    Field field;
    field.apply(SetTunable{"route.budget", 100});
    std::vector<Men> companies(30);
    for (std::size_t i = 0; i < companies.size(); ++i) {
        const double x = 8.0 * static_cast<double>(i) - 116;
        companies[i] = field.spawn(at(x, 50), 16);
        field.move(field.group(companies[i]), at(x, -50));
    }
    field.run(0.1);
    CHECK(field.state().searches < 10);
    for (const Men& company : companies) {
        CHECK(field.centreOf(company).z < 49.9_fx);
    }
    field.settle(40);
    CHECK(field.state().searches == 30);
}

TEST_CASE("A queue holds all the orders and a patrol all the stops that the manual promises")
{
    const OrderKind kind = GENERATE(OrderKind::Patrol, OrderKind::Move);
    const std::string_view scene = GENERATE("at once", "under way", "behind a move", "led on foot");
    CAPTURE(kind, scene);
    Field field;
    const GroupHandle group = field.group(field.spawn(at(0, 0), 4));
    const auto queued = [&](int stop) {
        return OrderGroup{group, Order::to(kind, {at(60 - stop, 90)}), true};
    };
    int given = 0;
    if (scene == "behind a move") {
        field.move(group, at(-90, 0));
        given = kind == OrderKind::Move ? 1 : 0;
    } else if (scene == "led on foot") {
        field.apply(Possess{field[group].leader.unit});
    }
    for (; given < maxQueuedOrders; ++given) {
        field.apply(queued(given));
        field.run(scene == "under way" ? 0.1 : 0);
    }
    CHECK(mentions(field.refusalOf(queued(given)), "at most 64"));
    field.apply(OrderGroup{group, {.kind = OrderKind::Stop}, true});
}

TEST_CASE("A hold that ends a full queue gives its place to the next order")
{
    Field field;
    const GroupHandle group = field.group(field.spawn(at(0, 0), 4));
    for (int stop = 1; stop < maxQueuedOrders; ++stop) {
        field.move(group, at(stop, 90), true);
    }
    field.apply(OrderGroup{group, {.kind = OrderKind::Hold}, true});
    field.move(group, at(0, 0), true);
    CHECK(field[group].orders.size() == maxQueuedOrders);
    CHECK(field[group].orders.back().kind == OrderKind::Move);
}

} // namespace echelon::test
