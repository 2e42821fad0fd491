// Yards, gates, pits and the ground round a ward: where several groups want the same few metres.
#include "support/catch.hpp"
#include "support/field.hpp"

#include "echelon/world/generators.hpp"

namespace echelon::test {
namespace {

/// A wall along x = 0, with one gap from z = 0.
struct Gateway : Field {
    explicit Gateway(int width, int length = 2) : Field(makeFlatWorld(192))
    {
        wall(0, -96, length - 1, 95);
        fill({0, 0, 0}, {length - 1, 2, width - 1}, Material::Air);
    }
};

} // namespace

TEST_CASE("Companies sent into a yard go in if they fit, and leave its gate free if they do not", "[slow]")
{
    const int companies = GENERATE(4, 8);
    const bool goTogether = GENERATE(true, false);
    CAPTURE(companies, goTogether);
    Field field(makeFlatWorld(192));
    field.wall(-1, -13, 24, 12);
    field.fill({0, 0, -12}, {23, 2, 11}, Material::Air);
    field.fill({-1, 0, -1}, {-1, 2, 1}, Material::Air);
    Men all;
    for (int i = 0; i < companies; ++i) {
        const Men men = field.spawn(at(-50, i * 12 - 30), 50);
        const GroupHandle company = field.group(men);
        all = joined(all, men);
        if (!goTogether) {
            field.move(company, at(12, 0));
        }
    }
    if (goTogether) {
        field.move(all, at(12, 0));
    }
    field.settle(120);
    const auto inside = std::ranges::count_if(all, [&](UnitHandle man) {
        const Vec2 fromMiddle = field.where(man) - at(12, 0);
        return abs(fromMiddle.x) < 12_fx && abs(fromMiddle.z) < 12_fx;
    });
    CHECK(inside >= (companies == 4 ? 200 : 50));
    CHECK(std::ranges::none_of(all,
                               [&](UnitHandle man) { return distance(field.where(man), at(-2, 0.5)) < 2; }));
}

TEST_CASE("A company gets its turn at a gate that patrols keep busy", "[slow]")
{
    Gateway field(1);
    for (const int x : {-20, 20}) {
        for (const int z : {-10, 0, 10}) {
            field.apply(OrderGroup{field.group(field.spawn(at(x, z), 30)),
                                   Order::to(OrderKind::Patrol, {at(-x, 0)})});
        }
    }
    field.run(10);
    const GroupHandle company = field.group(field.spawn(at(-60, 0), 100));
    field.move(company, at(60, 0));
    field.run(200);
    CHECK(field[company].orders.empty());
}

TEST_CASE("Two catapults do not put a company into single file at a gate")
{
    const auto secondsWith = [](int width) {
        Gateway field(width);
        const Men men = joined(field.spawn(at(-25, 0), 150), field.spawn(at(-36, 0), 2, "catapult"));
        field.move(field.group(men), at(25, 0));
        return field.settle(200);
    };
    CHECK(secondsWith(3) < 2.2 * secondsWith(40));
}

TEST_CASE("Men who hold a passage let their friends through and take up their places again")
{
    const auto secondsPast = [](int holders) {
        Gateway field(3, 8);
        const Men garrison = field.spawn(at(4, 1.5), holders);
        field.run(3);
        const GroupHandle guard = field.group(garrison);
        field.apply(OrderGroup{guard, {.kind = OrderKind::Hold}});
        const Vec2 held = field.centreOf(garrison);
        field.move(field.spawn(at(-30, 0), 100), at(40, 0));
        const double seconds = field.settle(150);
        CHECK(distance(field.centreOf(garrison), held) < 1);
        return seconds;
    };
    CHECK(secondsPast(9) < 1.5 * secondsPast(1));
}

TEST_CASE("Men who have fallen into a pit that is too small for them come to rest")
{
    const int last = GENERATE(1, 2, 3); // The pit's far corner.
    const int drops = GENERATE(10, 16);
    CAPTURE(last, drops);
    Field field;
    field.fill({0, -3, 0}, {last, -1, last}, Material::Air);
    Men men;
    for (int drop = 0; drop < drops; ++drop) {
        field.fill({0, 0, 0}, {last, 0, last}, Material::Stone);
        men = joined(men, field.spawn(at((last + 1) / 2.0, (last + 1) / 2.0), 4));
        field.fill({0, 0, 0}, {last, 0, last}, Material::Air);
        field.run(1.5);
    }
    REQUIRE(
        std::ranges::all_of(men, [&](UnitHandle man) { return field.state().units.position(man).y < 0_fx; }));
    CHECK(field.settle(40) < 30);
}

TEST_CASE("Guards of one ward each have their own ground")
{
    Field field;
    const Men ward = field.spawn(at(0, 0));
    std::vector<Men> guards;
    for (int i = 0; i < 6; ++i) {
        guards.push_back(field.spawn(at(-45, i * 12 - 30), 36));
        field.apply(OrderGroup{field.group(guards.back()), {.kind = OrderKind::Guard, .target = ward[0]}});
    }
    field.run(15);
    field.move(ward, at(50, 0));
    field.run(45);
    for (std::size_t i = 0; i < guards.size(); ++i) {
        CHECK(field.furthestFrom(field.centreOf(guards[i]), guards[i]) < 6);
        CHECK(distance(field.centreOf(guards[i]), at(50, 0)) < 28);
        for (std::size_t j = 0; j < i; ++j) {
            CHECK(distance(field.centreOf(guards[i]), field.centreOf(guards[j])) > 6);
        }
    }
}

TEST_CASE("A catapult does not follow riders into a wood that is too dense for it", "[slow]")
{
    Field field(makeIsland({.seed = 12, .size = 256}));
    const Men catapults = field.spawn(at(-34, 16), 2, "catapult");
    const Men men = joined(field.spawn(at(-34, 16), 200, "cavalry"), catapults);
    const GroupHandle company = field.group(men);
    field.move(company, at(57, 68));
    for (int second = 0; second < 200 && !field[company].orders.empty(); ++second) {
        for (const UnitHandle catapult : catapults) {
            const UnitIndex unit = field.state().units.indexOf(catapult);
            if (const auto& march = field[company].march) {
                REQUIRE(field.state().typeOf(unit).body().fitsWhere(
                    march->trails[field.state().units.assignments[unit].trail].body));
            }
        }
        field.run(1);
    }
    CHECK(field[company].orders.empty());
}

} // namespace echelon::test
