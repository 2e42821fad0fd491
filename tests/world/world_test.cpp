#include "support/catch.hpp"

#include "echelon/base/random.hpp"
#include "echelon/base/snapshot.hpp"
#include "echelon/world/generators.hpp"
#include "echelon/world/grid_map.hpp"
#include "echelon/world/ray.hpp"

#include <glm/geometric.hpp>

#include <map>

namespace echelon::test {
namespace {

constexpr std::string_view smallMap = "type octile\nheight 2\nwidth 4\nmap\n.@TW\nGSO.\n";

std::uint64_t hashOf(const World& world)
{
    return hashState(reading(world));
}

} // namespace

TEST_CASE("Chunks and cells come from floor division")
{
    CHECK(chunkOf({-1, -32, -33}) == ChunkPos{-1, -1, -2});
    CHECK(cellOf({-1, -32, -33}) == BlockPos{31, 0, 31});
}

TEST_CASE("The flat world is solid under y = 0 and air outside")
{
    const World world = makeFlatWorld();
    CHECK(world.bounds() == BlockBox{{-128, -16, -128}, {127, 47, 127}});
    CHECK(isSolid(world.at({-128, -16, 127})));
    CHECK(isSolid(world.at({127, -1, -128})));
    CHECK(world.at({0, 0, 0}) == Material::Air);
    CHECK(world.at({128, -1, 0}) == Material::Air);
    CHECK(world.at({0, -17, 0}) == Material::Air);
}

TEST_CASE("A world's hash follows its blocks and not their history")
{
    World world = makeFlatWorld();
    const std::uint64_t before = hashOf(world);
    world.fill({{-40, 3, -2}, {5, 33, 2}}, Material::Stone);
    CHECK(hashOf(world) != before);
    world.fill({{-40, 3, -2}, {5, 33, 2}}, Material::Air);
    CHECK(hashOf(world) == before);
}

TEST_CASE("A chunk keeps its blocks through edits and compacting and so does each copy of it")
{
    Random random(7);
    Chunk chunk;
    std::map<std::array<int, 3>, Material> expected;
    const auto holdsExactly = [](const Chunk& some, auto blocks) {
        int wrong = 0;
        forBlocksIn(BlockBox::of({}), [&](BlockPos cell) {
            const auto found = blocks.find({cell.x, cell.y, cell.z});
            const Material material = found != blocks.end() ? found->second : Material::Air;
            wrong += some.at(cell) == material && some.columns().at(cell)[cell.y] == material ? 0 : 1;
        });
        return wrong == 0;
    };
    for (int round = 0; round < 8; ++round) {
        const Chunk copy = chunk;
        const auto before = expected;
        // Ever more, until nearly every column is different.
        for (int edit = 0; edit < 1 << (round * 3 / 2 + 2); ++edit) {
            const BlockPos cell{random.between(0, 31), random.between(0, 31), random.between(0, 31)};
            const auto material = static_cast<Material>(random.between(0, 5));
            chunk.fill({cell, cell}, material);
            expected[{cell.x, cell.y, cell.z}] = material;
        }
        const std::uint64_t digest = Chunk(chunk).digest();
        chunk.compact();
        CHECK(chunk.digest() == digest);
        CHECK(holdsExactly(chunk, expected));
        CHECK(holdsExactly(copy, before));
        CHECK(chunk.columns().stored.size() <= expected.size() + 1);
    }
}

TEST_CASE("A ray hits the block and face that testing every block finds")
{
    Random random(GENERATE(range(0, seedCount(4))));
    World world({{-40, -8, -40}, {39, 39, 39}});
    std::vector<BlockPos> blocks(3000);
    for (BlockPos& block : blocks) {
        block = {random.between(-40, 39), random.between(-8, 39), random.between(-40, 39)};
        world.set(block, Material::Stone);
    }
    const auto coordinate = [&] { return random.between(-60'000, 60'000) / 1000.0 + 1e-5; };
    for (int i = 0; i < 100; ++i) {
        const glm::dvec3 origin{coordinate(), coordinate(), coordinate()};
        const Ray ray{origin,
                      glm::normalize(glm::dvec3{coordinate(), coordinate(), coordinate()} / 3.0 - origin)};
        std::map<double, BlockPos> hits;
        for (const BlockPos block : blocks) {
            if (const auto span =
                    clipRay(ray, {block.x, block.y, block.z}, {block.x + 1, block.y + 1, block.z + 1})) {
                hits[span->enter] = block;
            }
        }
        const auto hit = castRay(world, ray);
        REQUIRE(hit.has_value() == !hits.empty());
        if (hit && hit->distance > 0) {
            REQUIRE(hit->block == hits.begin()->second);
            const glm::dvec3 before = glm::floor(ray.at(hit->distance - 1e-7));
            REQUIRE(before == glm::dvec3(hit->adjacent.x, hit->adjacent.y, hit->adjacent.z));
        }
    }
}

TEST_CASE("Rays along an axis and from inside rock and into the sky all end")
{
    const World world = makeFlatWorld();
    const BlockHit down = must(castRay(world, {{-3, 100, -32}, {0, -1, 0}}));
    CHECK(down.block == BlockPos{-3, -1, -32});
    CHECK(down.adjacent == BlockPos{-3, 0, -32});
    CHECK(must(castRay(world, {{-200, -5, 0}, {1, 0, 0}})).adjacent == BlockPos{-129, -5, 0});
    CHECK(must(castRay(world, {{0.5, -5.5, 0.5}, {0, 0, 1}})).block == BlockPos{0, -6, 0});
    CHECK_FALSE(castRay(world, {{0, 0, 0}, {0, 1, 0}}));
    CHECK_FALSE(castRay(world, {{0, 0, 0}, {1, 0, 0}}));
}

TEST_CASE("An island has sea and beaches and hills and cliffs and woods")
{
    const IslandPlan plan{static_cast<std::uint64_t>(GENERATE(range(1, 1 + seedCount(3))))};
    const World world = makeIsland(plan);
    std::map<Material, int> tops;
    int highest = 0;
    int cliffs = 0;
    for (int z = -192; z < 191; z += 2) {
        for (int x = -192; x < 191; x += 2) {
            ++tops[world.at({x, world.topAt(x, z) - 1, z})];
            highest = std::max(highest, world.groundAt(x, z));
            cliffs += std::abs(world.groundAt(x, z) - world.groundAt(x + 1, z)) > 1 ? 1 : 0;
        }
    }
    for (const Material material : {Material::Water, Material::Sand, Material::Grass, Material::Leaves}) {
        CHECK(tops[material] > 200);
    }
    CHECK(highest >= 10);
    CHECK(cliffs > 20);
    CHECK(world.at({-192, -3, 0}) == Material::Water);
    CHECK(hashOf(world) == hashOf(makeIsland(plan)));
    CHECK(hashOf(world) != hashOf(makeIsland({plan.seed + 1000})));
}

TEST_CASE("A grid map's open cells are ground at y = 0 and the others give no footing")
{
    const World world = must(parseGridMap(smallMap, "small.map"));
    for (const auto& [x, z] : {std::pair{0, 0}, {0, 1}, {1, 1}, {3, 1}}) {
        CHECK(world.topAt(x, z) == 0);
        CHECK(givesFooting(world.at({x, -1, z})));
    }
    for (const auto& [x, z] : {std::pair{1, 0}, {2, 0}, {3, 0}, {2, 1}}) {
        CHECK_FALSE(givesFooting(world.at({x, world.topAt(x, z) - 1, z})));
    }
    const World untidy = must(
        parseGridMap("\xEF\xBB\xBFType octile \r\n\r\nwidth\t4\r\nheight 2\r\nmap\r\n.@TW \r\nGSO.", "x"));
    CHECK(hashOf(untidy) == hashOf(world));
}

TEST_CASE("A bad grid map is refused with the place and the cause")
{
    const auto problem = [](std::string_view text) { return errorOf(parseGridMap(text, "m.map")); };
    CHECK(mentions(problem(""), "m.map: this is not a Moving AI map"));
    CHECK(mentions(problem("\x89PNG\r\n"), "m.map:1: this is not a Moving AI map"));
    CHECK(
        mentions(problem("height 999999999\n"), "m.map:1: the height must be a whole number from 1 to 2048"));
    CHECK(mentions(problem("height 2\nwidth 2\nmap\n..\n.\n"), "m.map:5: the row has 1 cells"));
    CHECK(mentions(problem("height 2\nwidth 2\nmap\n..\n.x\n"), "m.map:5:2: 'x'"));
    CHECK(mentions(problem("height 2\nwidth 2\nmap\n..\n"), "ends after 1 of its 2 rows"));
    CHECK(mentions(problem("height 1\nwidth 2\nmap\n..\n..\n"), "m.map:5: there are more rows"));
}

} // namespace echelon::test
