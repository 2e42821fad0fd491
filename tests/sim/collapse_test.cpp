#include "support/fortress.hpp"

#include "echelon/base/snapshot.hpp"

namespace echelon::test {
namespace {

/// A platform on one pillar.
void buildLookout(Field& field, int x = 0, int z = 0)
{
    field.fill({x, 0, z}, {x, 4, z}, Material::Brick);
    field.fill({x - 2, 5, z - 2}, {x + 2, 5, z + 2}, Material::Brick);
}

int countOf(const Field& field, Material material)
{
    int count = 0;
    forBlocksIn({{-58, 0, -58}, {58, 8, 58}},
                [&](BlockPos block) { count += field.state().world.at(block) == material ? 1 : 0; });
    return count;
}

} // namespace

TEST_CASE("What loses its support falls and hurts those on and under it and leaves rubble to climb")
{
    Fortress field;
    buildLookout(field);
    const TypeId spearman = field.type("spearman");
    const auto manAt = [&](BlockPos feet) {
        return field.apply(Spawn{spearman, defaultTeam, Destination::at(footOf(feet))}).units.front();
    };
    const Men hurt{manAt({1, 6, 1}), manAt({-2, 0, -2})};
    const UnitHandle bystander = manAt({8, 0, 0});
    field.run(2);
    CHECK(countOf(field, Material::Brick) == 30);

    field.fill({0, 0, 0}, {0, 0, 0}, Material::Air);
    field.run(5);
    CHECK(countOf(field, Material::Brick) == 0);
    CHECK(countOf(field, Material::Rubble) >= 5);
    const Units& units = field.state().units;
    const int whole = field.state().rules[spearman].health;
    for (const UnitHandle man : hurt) {
        CHECK((!units.contains(man) || units.profile(man).health < whole));
    }
    CHECK(units.profile(bystander).health == whole);
    const NavLayer& layer = field.state().navigation.layer();
    forBlocksIn({{-4, 0, -4}, {4, 0, 4}}, [&](BlockPos column) {
        column.y = field.state().world.groundAt(column.x, column.z);
        CHECK(layer.componentAt(column) == layer.componentAt({20, 0, 20}));
    });
}

TEST_CASE("Natural ground stands over any hollow and so does what was built in a sandbox")
{
    Field field;
    buildLookout(field);
    field.fill({20, 0, 20}, {40, 6, 40}, Material::Stone);
    if (GENERATE(false, true)) {
        field.apply(Declare{{.isWar = true}});
    }
    field.fill({0, 0, 0}, {0, 0, 0}, Material::Air);
    field.fill({21, 0, 20}, {39, 3, 40}, Material::Air);
    const int stone = countOf(field, Material::Stone);
    field.run(5);
    CHECK(countOf(field, Material::Brick) == 29);
    CHECK(countOf(field, Material::Stone) == stone);
}

TEST_CASE("A great fall is spread over ticks by its budget and goes on the same from a save")
{
    Fortress field;
    for (int tower = 0; tower < 200; ++tower) {
        buildLookout(field, tower % 15 * 7 - 50, tower / 15 * 7 - 50);
    }
    field.run(5);
    field.fill({-55, 0, -55}, {55, 0, 55}, Material::Air);
    const int standing = countOf(field, Material::Brick);
    field.run(0.05);
    CHECK(countOf(field, Material::Brick) < standing);
    CHECK(standing - countOf(field, Material::Brick) < field.state().tunables.collapseBudget / 4);

    field.run(0.5);
    MatchState saved;
    must(loadState(saveState(reading(field.state())), writingTo(saved)));
    Field copy;
    copy.simulation = must(Simulation::resume(std::move(saved), Workers(2)));
    field.run(8);
    copy.run(8);
    CHECK(countOf(field, Material::Brick) == 0);
    CHECK(copy.simulation.hash() == field.simulation.hash());
}

} // namespace echelon::test
