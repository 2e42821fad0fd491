#include "support/catch.hpp"

#include "echelon/base/random.hpp"
#include "echelon/render/mesher.hpp"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <map>

namespace echelon::test {
namespace {

constexpr std::array<BlockPos, 6> normals{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
constexpr BlockBox bounds{{-10, -6, -10}, {9, 5, 9}};

using Faces = std::map<std::pair<BlockPos, int>, int>;

void addQuad(std::span<const TerrainVertex> quad, Faces& faces)
{
    const auto corner = [&](std::size_t i) { return BlockPos{quad[i].x, quad[i].y, quad[i].z}; };
    const auto vector = [](BlockPos block) { return glm::vec3(block.x, block.y, block.z); };
    const int face = quad[0].face();
    REQUIRE(glm::dot(glm::cross(vector(corner(1) - corner(0)), vector(corner(2) - corner(0))),
                     vector(normals[face])) > 0);

    BlockBox box = BlockBox::between(corner(0), corner(2));
    const BlockPos axis = normals[face & ~1];
    box.high = box.high - BlockPos{1, 1, 1} + axis;
    forBlocksIn(box, [&](BlockPos block) {
        REQUIRE(faces.try_emplace({face % 2 == 0 ? block - axis : block, face}, quad[0].material).second);
    });
}

void scribble(World& world, Random& random)
{
    const BlockPos low{random.between(-10, 9), random.between(-6, 5), random.between(-10, 9)};
    world.fill({low, low + BlockPos{random.between(0, 4), random.between(0, 2), random.between(0, 4)}},
               static_cast<Material>(random.between(0, 4)));
}

} // namespace

TEST_CASE("Merged quads cover exactly the faces that can be seen and face outward")
{
    Random random(GENERATE(range(0, seedCount(3))));
    World world(bounds);
    for (int i = 0; i < 150; ++i) {
        scribble(world, random);
    }
    Faces expected;
    forBlocksIn(bounds, [&](BlockPos block) {
        for (int face = 0; face < 6; ++face) {
            if (const BlockPos next = block + normals[face];
                isSolid(world.at(block)) && !isSolid(world.at(next)) && next.y >= bounds.low.y) {
                expected[{block, face}] = static_cast<int>(world.at(block));
            }
        }
    });
    Mesher mesher;
    Faces meshed;
    std::size_t quads = 0;
    for (std::size_t chunk = 0; chunk < world.chunkCount(); ++chunk) {
        const std::span vertices(mesher.mesh(world, chunk).solid);
        for (std::size_t i = 0; i < vertices.size(); i += 4, ++quads) {
            addQuad(vertices.subspan(i, 4), meshed);
        }
    }
    CHECK((meshed == expected));
    CHECK(quads < expected.size() * 3 / 4);
}

TEST_CASE("A chunk's revision changes whenever its mesh does")
{
    Random random(7);
    World world(bounds);
    Mesher mesher;
    std::vector<std::pair<std::uint32_t, ChunkMesh>> kept(world.chunkCount());
    for (int edit = 0; edit < 60; ++edit) {
        scribble(world, random);
        for (std::size_t chunk = 0; chunk < kept.size(); ++chunk) {
            const ChunkMesh& fresh = mesher.mesh(world, chunk);
            REQUIRE((kept[chunk].first != world.chunkRevision(chunk) || kept[chunk].second == fresh));
            kept[chunk] = {world.chunkRevision(chunk), fresh};
        }
    }
}

TEST_CASE("A block placed in an empty chunk appears and goes again and the cutaway hides it")
{
    World world({{-32, 0, 0}, {31, 63, 31}});
    const std::size_t chunk = world.indexOf({-1, 1, 0});
    Mesher mesher;
    world.set({-1, 32, 0}, Material::Brick);
    CHECK(mesher.mesh(world, chunk).solid.size() == 6 * 4);
    CHECK(mesher.mesh(world, chunk, 32).solid.empty());
    world.set({-1, 32, 0}, Material::Air);
    CHECK(mesher.mesh(world, chunk).solid.empty());
}

TEST_CASE("Ground is shaded beside a block and nowhere else")
{
    World world({{0, 0, 0}, {15, 7, 15}});
    world.fill({{0, 0, 0}, {15, 0, 15}}, Material::Grass);
    world.set({8, 1, 8}, Material::Stone);
    Mesher mesher;
    for (const TerrainVertex& vertex : mesher.mesh(world, 0).solid) {
        const bool touchesFoot =
            vertex.y == 1 && (vertex.x == 8 || vertex.x == 9) && (vertex.z == 8 || vertex.z == 9);
        CHECK((vertex.shade() > 0) == touchesFoot);
    }
}

} // namespace echelon::test
