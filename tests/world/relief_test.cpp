#include "support/field.hpp"

#include "echelon/world/relief.hpp"

namespace echelon::test {

TEST_CASE("Relief brings a line to its level, slopes to the old ground, and fills with water below the sea's")
{
    World world = makeFlatWorld(128);
    growWoods(world, std::array{Swath{{at(0, 0)}, 100_fx}}, 1);
    shapeRelief(world,
                std::array{ReliefStroke{{{at(-64, 0), at(64, 0)}, 10_fx}, 12, 12_fx},
                           ReliefStroke{{{at(0, -64), at(0, 64)}, 8_fx}, -3, 0_fx}},
                1);
    CHECK(world.groundAt(30, 2) == 12);
    CHECK(world.groundAt(30, 10) == 7);
    CHECK(world.groundAt(30, 30) == 0);
    CHECK((world.at({0, -3, 0}) == Material::Water && world.at({0, -4, 0}) == Material::Sand &&
           world.topAt(0, 0) == 0));
    int trunks = 0;
    forBlocksIn({{-60, 0, -60}, {60, 20, 60}}, [&](BlockPos block) {
        if (world.at(block) == Material::Wood) {
            ++trunks;
            CHECK(isSolid(world.at(block - BlockPos{0, 1, 0})));
            CHECK(std::abs(block.z) > 15);
        }
    });
    CHECK(trunks > 100);
}

} // namespace echelon::test
