#include "support/field.hpp"

#include "echelon/base/random.hpp"

namespace echelon::test {

TEST_CASE("Each formation has its shape and ends centred with archers behind")
{
    const Formation formation =
        GENERATE(Formation::Line, Formation::Column, Formation::Wedge, Formation::Box);
    CAPTURE(nameOf(formation));
    Field field;
    const Men spears = field.spawn(at(0, 50), 64);
    const Men bows = field.spawn(at(0, 36), 36, "archer");
    const Men men = joined(spears, bows);
    const GroupHandle group = field.group(men);
    field.apply(SetFormation{group, formation});
    field.move(group, at(0, -60));
    field.settle(60);

    CHECK(distance(field.centreOf(men), at(0, -60)) < 0.1);
    CHECK(field.closestPair(men) > 1.15);
    const auto depthOf = [&](UnitHandle man) { return field.where(man).z; };
    CHECK(depthOf(std::ranges::max(spears, {}, depthOf)) < depthOf(std::ranges::min(bows, {}, depthOf)));
    const auto [width, depth] = field.extentOf(men);
    if (formation == Formation::Line) {
        CHECK(width > 5 * depth);
    } else if (formation == Formation::Column) {
        CHECK(depth > 5 * width);
    } else if (formation == Formation::Box) {
        CHECK(width == Approx(depth).margin(1.5));
    } else {
        CHECK(std::ranges::min(men, {}, depthOf) == field[group].leader.unit);
        CHECK(width > depth);
    }
}

TEST_CASE("Keep leaves them as they stand")
{
    Field field;
    Random random(5);
    Men men;
    for (int i = 0; i < 20; ++i) {
        men = joined(men, field.spawn(at(random.between(-15, 15), random.between(-8, 8))));
    }
    const GroupHandle group = field.group(men);
    const Vec2 centre = field.centreOf(men);
    std::vector<Vec2> offsets;
    std::ranges::transform(men, std::back_inserter(offsets),
                           [&](UnitHandle man) { return field.where(man) - centre; });
    field.apply(SetFormation{group, Formation::Keep});
    field.move(group, at(70, -45));
    field.settle(40);
    for (std::size_t i = 0; i < men.size(); ++i) {
        CHECK(distance(field.where(men[i]), at(70, -45) + offsets[i]) < 0.2);
    }
}

TEST_CASE("A line ordered straight back turns about and nobody crosses to the other wing")
{
    const int seed = GENERATE(range(0, seedCount(10)));
    CAPTURE(seed);
    Random random(seed);
    const Vec2 forward = directionOf(Angle::fromDegrees(random.between(0, 359)));
    Field field;
    const int count = random.between(10, 50);
    const Men men = joined(field.spawn(forward * -50, count),
                           seed % 2 == 0 ? Men{} : field.spawn(forward * -60, count, "archer"));
    const GroupHandle group = field.group(men);
    field.apply(SetFormation{group, Formation::Line});
    field.move(group, forward * 10);
    field.settle(50);

    const Vec2 facing = directionOf(field[group].facing);
    const auto across = [&](UnitHandle man) {
        return dot(field.where(man) - forward * 10, rightOf(facing)).toDouble();
    };
    std::vector<double> before;
    std::ranges::transform(men, std::back_inserter(before), across);
    field.move(group, forward * 10 - facing * random.between(8, 70));
    field.settle(50);
    for (std::size_t i = 0; i < men.size(); ++i) {
        CHECK(across(men[i]) == Approx(before[i]).margin(3));
        CHECK(across(men[i]) * before[i] > -1);
    }
    CHECK(dot(directionOf(field.state().units.bodies[0].facing), facing) < -0.95_fx);
}

TEST_CASE("A formation closes its gaps on the next order")
{
    Field field;
    const Men men = field.spawn(at(0, 0), 100);
    const GroupHandle group = field.group(men);
    for (std::size_t i = 0; i < 36; ++i) {
        field.apply(Kill{{men[i * 25 / 9]}});
    }
    field.move(group, at(0, -50));
    field.settle(30);
    CHECK(field.extentOf(field[group].members).first == Approx(7 * 1.2).margin(0.5));
    CHECK(field.extentOf(field[group].members).second == Approx(7 * 1.2).margin(0.5));
}

TEST_CASE("Posts stay on the goal's side of a wall or a cliff")
{
    const bool isCliff = GENERATE(true, false);
    Field field;
    field.fill({-12, 0, isCliff ? -20 : -1}, {12, 2, -1}, Material::Stone);
    const Men men = field.spawn(at(0, 40), 100);
    field.move(men, at(0, 1.5));
    field.settle(40);
    for (const UnitHandle man : men) {
        CHECK(field.where(man).z > 0.39_fx);
    }
    CHECK(field.closestPair(men) > 0.85);
    CHECK(field.furthestFrom(at(0, 1.5), men) < 12);
}

TEST_CASE("Two groups sent to one point each get ground of their own")
{
    Field field;
    const Men first = field.spawn(at(-30, 0), 49);
    const Men second = field.spawn(at(30, 10), 49);
    field.move(first, at(0, 0));
    field.move(second, at(0, 0));
    field.settle(40);
    CHECK(field.closestPair(joined(first, second)) > 0.85);
    for (const Men& men : {first, second}) {
        CHECK(field.furthestFrom(field.centreOf(men), men) < 5.2); // Seven by seven.
        CHECK(distance(field.centreOf(men), at(0, 0)) < 13);
    }
}

TEST_CASE("Large bodies get the room that they need in a mixed group")
{
    Field field;
    const Men wagons = field.spawn(at(0, 50), 4, "wagon");
    const Men men = joined(field.spawn(at(0, 40), 30), wagons);
    field.wall(-128, 0, 20, 0);
    field.fill({0, 0, 0}, {1, 2, 0}, Material::Air);
    field.move(men, at(0, -30));
    field.settle(120);
    CHECK(field.furthestFrom(at(0, -30), men) < 12);
    CHECK(field.closestPair(wagons) > 2.39);
}

} // namespace echelon::test
