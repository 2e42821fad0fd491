#include "echelon/render/model.hpp"

namespace echelon {
namespace {

constexpr Colour teamPaint{0, 0, 0, 255};

/// `middle` gives everything but the position of the corners and the normal. Undersides are never seen.
void addBox(ModelMesh& mesh, const ModelVertex& middle, glm::vec3 size)
{
    constexpr std::array<std::pair<float, float>, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    for (const auto& [axis, sign] : {std::pair{0, 1.0F}, {0, -1.0F}, {1, 1.0F}, {2, 1.0F}, {2, -1.0F}}) {
        for (const auto& [along, across] : corners) {
            ModelVertex vertex = middle;
            glm::vec3 corner{};
            vertex.normal[axis] = corner[axis] = sign;
            corner[(axis + 1) % 3] = along * sign;
            corner[(axis + 2) % 3] = across;
            vertex.position += corner * size / 2.0F;
            mesh.push_back(vertex);
        }
    }
}

glm::vec3 readTriple(const TomlTable& table, std::string_view key, Range<double> range)
{
    const auto values = table.numbers(key, 3, range);
    return {values[0], values[1], values[2]};
}

} // namespace

Result<ModelMesh> loadModel(const std::filesystem::path& path)
{
    constexpr std::size_t mostBoxes = 500;
    constexpr double largest = 64;
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    const std::vector<TomlTable> boxes = file->root().tables("box");
    if (boxes.empty() || boxes.size() > mostBoxes) {
        file->root().reject("box", fmt::format("a model has from 1 to {} boxes", mostBoxes));
    }
    ModelMesh mesh;
    for (const TomlTable& box : boxes) {
        const std::string colour = box.text("colour", "team");
        addBox(mesh,
               {.position = readTriple(box, "at", {-largest, largest}),
                .paint = colour == "team" ? teamPaint : parseColour(colour, box, "colour").faded(0),
                .swing = static_cast<float>(box.number("swing", {-2, 2}, 0)),
                .pivot = static_cast<float>(box.number("pivot", {0, largest}, 0))},
               readTriple(box, "size", {0.01, largest}));
    }
    if (const auto finished = file->finish(); !finished) {
        return finished.error();
    }
    return mesh;
}

ModelMesh simpleModel(float radius, float height)
{
    ModelMesh mesh;
    addBox(mesh, {.position = {0, height / 2, 0}, .paint = teamPaint},
           {1.6F * radius, height, 1.4F * radius});
    return mesh;
}

} // namespace echelon
