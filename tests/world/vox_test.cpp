#include "support/files.hpp"
#include "support/player.hpp"
#include "support/vox_file.hpp"

#include "echelon/base/random.hpp"
#include "echelon/render/model.hpp"
#include "echelon/world/vox.hpp"

#include <glm/geometric.hpp>

namespace echelon::test {
namespace {

using Voxels = std::vector<VoxScene::Voxel>;

// Of the default palette.
constexpr std::uint32_t white = 0xffffff;
constexpr std::uint32_t red = 0xee0000;
constexpr int whiteIndex = 1;
constexpr int redIndex = 216;

Voxels voxelsIn(const std::string& chunks)
{
    return must(parseVox(vox::file(chunks), "a.vox")).voxels;
}

/// Three long in x, and red at its high end.
std::string rod()
{
    return vox::model({3, 1, 1}, {{0, 0, 0, whiteIndex}, {1, 0, 0, whiteIndex}, {2, 0, 0, redIndex}});
}

std::string twoInATree()
{
    return rod() + vox::model({1, 1, 1}, {{0, 0, 0, 255}}) + vox::transform(0, 1) + vox::group(1, {2, 4}) +
           vox::transform(2, 3, {{"_t", "0 0 5"}, {"_r", "17"}}) + vox::shape(3, 0) +
           vox::transform(4, 5, {}, {}, 2) + vox::shape(5, 1);
}

} // namespace

TEST_CASE("A MagicaVoxel file without a palette has the published one")
{
    const auto [index, colour] = GENERATE(table<int, std::uint32_t>({{1, 0xffffff},
                                                                     {2, 0xffffcc},
                                                                     {7, 0xffccff},
                                                                     {37, 0xccffff},
                                                                     {215, 0x000033},
                                                                     {216, 0xee0000},
                                                                     {226, 0x00ee00},
                                                                     {245, 0x000011},
                                                                     {246, 0xeeeeee},
                                                                     {255, 0x111111}}));
    CHECK(voxelsIn(vox::model({1, 1, 1}, {{0, 0, 0, index}})).front().colour == colour);
}

TEST_CASE("A MagicaVoxel file's own palette counts from 1, its z is up, and unknown chunks are passed over")
{
    const std::string palette = std::string("\x10\x20\x30\xff\x40\x50\x60\xff").append(1016, '\0');
    CHECK(voxelsIn(vox::chunk("rOBJ", "any", vox::chunk("XYZI", "deep")) +
                   vox::model({2, 2, 4}, {{1, 0, 0, 1}, {0, 1, 3, 2}}) + vox::chunk("MATL", "") +
                   vox::chunk("RGBA", palette)) == Voxels{{{0, 0, 0}, 0x102030}, {{1, 3, 1}, 0x405060}});
}

TEST_CASE("A MagicaVoxel scene turns and moves its models, and leaves out those that are hidden")
{
    // 17 is a quarter turn that takes x to y. It is about a corner, so the rod comes to lie beside the other
    // model.
    CHECK(voxelsIn(twoInATree()) ==
          Voxels{{{0, 0, 1}, 0x111111}, {{1, 5, 0}, white}, {{1, 5, 1}, white}, {{1, 5, 2}, red}});
    CHECK(voxelsIn(twoInATree() + vox::chunk("LAYR", vox::numbers({2}) + vox::dictionary({{"_hidden", "1"}})))
              .size() == 3);
    CHECK(voxelsIn(twoInATree() + vox::transform(2, 3, {}, {{"_hidden", "1"}})).size() == 1);
    // Two quarter turns, of which the outer also turns the inner's shift.
    CHECK(voxelsIn(rod() + vox::transform(0, 1, {{"_r", "17"}}) + vox::group(1, {2, 4}) +
                   vox::transform(2, 3, {{"_r", "17"}, {"_t", "9 0 0"}}) + vox::shape(3, 0) +
                   vox::transform(4, 3))
              .back() == VoxScene::Voxel{{2, 0, 9}, red});
    // The frames of an animation, and then models that have no tree.
    const std::string dot = vox::model({1, 1, 5}, {{0, 0, 4, redIndex}});
    CHECK(voxelsIn(vox::chunk("PACK", vox::numbers({2})) + rod() + dot).size() == 3);
    CHECK(voxelsIn(rod() + dot).size() == 4);
}

TEST_CASE("A damaged or oversized MagicaVoxel file is refused with the cause")
{
    std::string doubling = rod();
    for (int node = 0; node < 40; ++node) {
        doubling += vox::group(node, {node + 1, node + 1});
    }
    const auto [bytes, cause] = GENERATE_COPY(table<std::string, std::string>({
        {"", "this is not a MagicaVoxel file"},
        {vox::file(rod()).substr(0, 50), "the file is cut short"},
        {vox::file(""), "it shows no voxels"},
        {vox::file(vox::chunk("XYZI", vox::numbers({0}))), "the chunk 'XYZI' at byte 20: it needs a SIZE"},
        {vox::file(vox::chunk("SIZE", vox::numbers({1, 1, 1})) + vox::chunk("XYZI", vox::numbers({-1}))),
         "it is cut short"},
        {vox::file(vox::model({300, 1, 1}, {})), "at most 256 each way"},
        {vox::file(vox::model({1, 1, 1}, {{0, 1, 0, 1}})), "voxel 1 lies outside"},
        {vox::file(rod() + vox::transform(0, 0)), "its scene holds itself"},
        {vox::file(doubling + vox::shape(40, 0)), "100000 nodes"},
        {vox::file(rod() + vox::transform(0, 7)), "needs node 7"},
        {vox::file(rod() + vox::shape(0, 3)), "needs model 3"},
        {vox::file(rod() + vox::transform(0, 1, {{"_r", "5"}})), "its rotation is not one"},
        {vox::file(rod() + vox::transform(0, 1, {{"_t", "1 x"}})), "its translation"},
        {vox::file(twoInATree() + vox::transform(4, 5, {{"_t", "900 0 0"}})), "may be at most 512 each way"},
    }));
    const std::string error = errorOf(parseVox(bytes, "a.vox"));
    CHECK(mentions(error, "a.vox: "));
    CHECK(mentions(error, cause));
}

TEST_CASE("A MagicaVoxel file with any bytes changed is refused, or is within its own size")
{
    for (int seed = 0; seed < seedCount(2000); ++seed) {
        Random random(seed);
        std::string bytes = vox::file(twoInATree());
        for (int change = random.between(1, 3); change > 0; --change) {
            bytes[random.between(0, static_cast<int>(bytes.size()) - 1)] = static_cast<char>(random.next());
        }
        if (const auto scene = parseVox(bytes, "a.vox")) {
            CAPTURE(seed);
            CHECK(std::ranges::all_of(scene->voxels, [&](const VoxScene::Voxel& voxel) {
                return BlockBox{{}, scene->size - BlockPos{1, 1, 1}}.contains(voxel.cell);
            }));
        }
    }
}

TEST_CASE("A MagicaVoxel file is stamped into the ground by a scenario or the console")
{
    const TempFolder folder;
    const auto file = folder.write("rod.vox", vox::file(rod()));
    Player player(
        {.scenario =
             folder.write("a.toml", "stamp = [{ file = 'rod.vox', at = [5, 5], material = 'planks' }]")
                 .string()});
    const World& world = player.state().world;
    CHECK((world.at({4, 0, 5}) == Material::Planks && world.at({6, 0, 5}) == Material::Planks));
    player.say(fmt::format("stamp 0 2 0 {} turns=1", file.string()));
    CHECK((world.at({0, 2, 1}) == Material::Brick && isSolid(world.at({0, 2, -1})) &&
           !isSolid(world.at({1, 2, 0}))));
    CHECK_FALSE(player.ask(fmt::format("stamp 127 0 0 {}", file.string())).isOk);
    CHECK(mentions(player
                       .ask("scenario " +
                            folder.write("b.toml", "\nstamp = [{ file = 'a.toml', at = [0, 0] }]").string())
                       .error,
                   "b.toml:2: "));
}

TEST_CASE(
    "A MagicaVoxel file is a unit's model, as high as the unit, with outward faces and the team's colour")
{
    constexpr int magenta = 31;
    const TempFolder folder;
    std::filesystem::create_directory(folder.path() / "models");
    folder.write(
        "models/spearman.vox",
        vox::file(vox::model(
            {2, 1, 2}, {{0, 0, 0, redIndex}, {1, 0, 0, redIndex}, {0, 0, 1, magenta}, {1, 0, 1, magenta}})));
    folder.write("models/jointed.toml",
                 "[[part]]\nvox = 'spearman.vox'\nvoxel = 0.5\nat = [0, 2, 0]\nwalk = 30");
    const Assets assets{sourceFolder() / "assets", folder.path()};
    const ModelMesh mesh = must(loadModel(assets, "spearman", 1.8F)).full;
    REQUIRE(mesh.size() == 10 * 4);
    for (std::size_t i = 0; i < mesh.size(); i += 4) {
        const glm::vec3 middle = (mesh[i].position + mesh[i + 2].position) / 2.0F;
        CHECK(glm::dot(glm::cross(mesh[i + 1].position - mesh[i].position,
                                  mesh[i + 2].position - mesh[i].position),
                       mesh[i].normal) > 0);
        CHECK(glm::dot(middle - glm::vec3(0, 0.9F, 0), mesh[i].normal) > 0);
        CHECK((mesh[i].paint.a == teamPaint.a) == (middle.y > 0.9F));
    }
    const auto topOf = [](const ModelMesh& vertices) {
        return std::ranges::max(vertices, {}, [](const ModelVertex& vertex) { return vertex.position.y; })
            .position.y;
    };
    CHECK(topOf(mesh) == Approx(1.8));
    const ModelMesh jointed = must(loadModel(assets, "jointed")).full;
    CHECK(topOf(jointed) == Approx(3));
    CHECK(jointed.front().joint.walk > 0);
}

} // namespace echelon::test
