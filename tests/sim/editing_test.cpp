#include "support/field.hpp"

#include "echelon/base/snapshot.hpp"

namespace echelon::test {

TEST_CASE("A unit whose ground is dug out falls and one on the march goes on from where he lands")
{
    Field field;
    field.fill({-5, 6, -5}, {5, 6, 5}, Material::Planks);
    const Men men = field.spawn(at(0, 0), 9);
    const bool marches = GENERATE(false, true);
    if (marches) {
        field.move(men, at(3, 3));
        field.run(0.1);
    }
    field.fill({-5, 6, -5}, {5, 6, 5}, Material::Air);
    field.run(0.2);
    CHECK(field.state().units.position(men[0]).y.toDouble() == Approx(6.4).margin(0.3));
    field.settle(10);
    CHECK(std::ranges::count(field.state().units.positions.y, 0_fx) == 9);
    CHECK(distance(field.centreOf(men), marches ? at(3, 3) : at(0, 0)) < 1);
}

TEST_CASE("A march whose route is walled off finds another")
{
    Field field;
    const Men men = field.spawn(at(0, 40), GENERATE(1, 50));
    field.move(men, at(0, -40));
    field.run(3);
    field.wall(-30, 0, 30, 0);
    field.settle(70);
    CHECK(distance(field.centreOf(men), at(0, -40)) < 1);
    CHECK(field.state().searches == 2);
}

TEST_CASE("Water runs into what is dug beside it as high as it stands and an undo takes it back")
{
    Field field;
    field.fill({-9, -4, -9}, {-1, -2, 9}, Material::Water);
    field.fill({-9, -1, -9}, {-1, -1, 9}, Material::Air);
    field.fill({1, -3, 0}, {6, -1, 0}, Material::Air);
    const std::uint64_t before = hashState(reading(field.state().world));

    const Outcome dug = field.apply(SetBlocks{{{{0, -2, 0}}}});
    const World& world = field.state().world;
    CHECK(world.at({0, -2, 0}) == Material::Water);
    CHECK(world.at({6, -3, 0}) == Material::Water);
    CHECK(world.at({6, -1, 0}) == Material::Air);

    field.apply(SetBlocks{dug.undoing, Water::Stays});
    CHECK(hashState(reading(world)) == before);
}

TEST_CASE("The lowest layer and the edge and the ground under a building hold")
{
    Field field;
    field.spawn(at(0, 0), 1, "barracks");
    CHECK(mentions(field.refusalOf(SetBlocks{{{{9, -16, 9}}}}), "lowest layer"));
    CHECK(mentions(field.refusalOf(SetBlocks{{{{-128, -1, 9}}}}), "edge"));
    CHECK(mentions(field.refusalOf(SetBlocks{{{{128, 0, 9}, Material::Stone}}}), "outside"));
    CHECK(mentions(field.refusalOf(SetBlocks{{{{1, -1, 1}}}}), "building"));
}

TEST_CASE("No block can be placed inside the player or a unit or a building or out of reach")
{
    Field field;
    field.spawn(at(0.5, -5.5), 1, "barracks");
    field.spawn(at(2, 0.5));
    field.apply(Possess{field.spawn(at(0.5, 0.5)).front()});
    const auto placeOn = [](int x, int z) { return EditBlock{{x, -1, z}, {0, 1, 0}, Material::Brick}; };
    CHECK(mentions(field.refusalOf(placeOn(0, 0)), "in the way"));
    CHECK(mentions(field.refusalOf(placeOn(1, 0)), "in the way"));
    CHECK(mentions(field.refusalOf(placeOn(2, 0)), "in the way"));
    CHECK(mentions(field.refusalOf(SetBlocks{{{{2, 1, 0}, Material::Stone}}}), "in the way"));
    CHECK(mentions(field.refusalOf(placeOn(0, -3)), "building"));
    CHECK(mentions(field.refusalOf(placeOn(0, 12)), "out of reach"));
    field.apply(placeOn(0, 1));
    CHECK(field.state().world.at({0, 0, 1}) == Material::Brick);
}

} // namespace echelon::test
