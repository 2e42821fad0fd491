#include "echelon/render/model.hpp"

#include "vox_mesh.hpp"

#include "echelon/base/files.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace echelon {
namespace {

constexpr double largestModel = 64;
constexpr std::size_t mostBoxes = 500;

/// `middle` gives everything but the position of the corners and the normal.
void addBox(ModelMesh& mesh, const ModelVertex& middle, glm::vec3 size)
{
    constexpr std::array<std::pair<float, float>, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    // An underside is seen only above eye level, or on a part that swings up.
    const bool hasUnderside = middle.position.y - size.y / 2 > 1.7F || std::abs(middle.joint.guard) > 0.7F;
    const bool isDecal = size.z < 0.011F;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const float sign = face % 2 == 0 ? 1 : -1;
        if ((face == 3 && !hasUnderside) || (isDecal && face != 5)) {
            continue;
        }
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

Colour readPaint(const TomlTable& box)
{
    const std::string colour = box.text("colour", "team");
    if (colour == "team" || colour == "team-dark") {
        return teamPaint.shaded(colour == "team" ? 100 : 70);
    }
    return parseColour(colour, box, "colour").faded(0);
}

Joint readJoint(const TomlTable& part)
{
    const auto number = [&](std::string_view key, double most) {
        return static_cast<float>(part.number(key, {-most, most}, 0));
    };
    const auto angle = [&](std::string_view key) { return glm::radians(number(key, 180)); };
    return {part.has("pivot") ? readTriple(part, "pivot", {-largestModel, largestModel}) : glm::vec3(0),
            angle("walk"),
            angle("guard"),
            angle("windup"),
            angle("blow"),
            number("thrust", 4),
            glm::radians(number("spin", 2000)),
            number("flutter", 1)};
}

/// Returns how many there were.
std::size_t readBoxes(const TomlTable& table, std::string_view key, const Joint& joint, ModelMesh& mesh)
{
    const std::vector<TomlTable> boxes = table.tables(key);
    for (const TomlTable& box : boxes) {
        addBox(mesh, {readTriple(box, "at", {-largestModel, largestModel}), {}, readPaint(box), joint},
               readTriple(box, "size", {0.01, largestModel}));
    }
    return boxes.size();
}

/// A MagicaVoxel file as the whole model, or as one part of it.
Result<> readVox(const TomlTable& table, const std::filesystem::path& folder, const Joint& joint,
                 ModelMesh& mesh)
{
    if (!table.has("vox")) {
        return {};
    }
    const auto scene = loadVox(folder / pathOf(table.text("vox")));
    const auto side = static_cast<float>(table.number("voxel", {0.005, 4}, 0.1));
    const glm::vec3 foot =
        table.has("at") ? readTriple(table, "at", {-largestModel, largestModel}) : glm::vec3(0);
    const auto added = scene ? addVoxels(mesh, *scene, {foot, side, joint}) : scene.error();
    return added ? added : failure("{}: {}", table.place(), added.error().message);
}

ModelMesh boxRound(const ModelMesh& mesh)
{
    glm::vec3 low = mesh.front().position;
    glm::vec3 high = low;
    for (const ModelVertex& vertex : mesh) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    ModelMesh box;
    addBox(box, {.position = (low + high) / 2.0F, .paint = teamPaint},
           (high - low) * glm::vec3(0.8F, 1, 0.8F));
    return box;
}

} // namespace

Model plainModel(float radius, float height)
{
    ModelMesh box;
    addBox(box, {.position = {0, height / 2, 0}, .paint = teamPaint}, {1.6F * radius, height, 1.6F * radius});
    return {box, box};
}

std::optional<std::filesystem::path> findModel(const Assets& assets, const std::string& name)
{
    for (const std::filesystem::path& folder : {assets.custom, assets.shipped}) {
        for (const char* ending : modelEndings) {
            std::filesystem::path path = folder / pathOf("models/" + name + ending);
            if (std::error_code ignored; !folder.empty() && exists(path, ignored)) {
                return path;
            }
        }
    }
    return std::nullopt;
}

Result<Model> loadModel(const Assets& assets, const std::string& name, float height)
{
    // One that is missing is best named where the player should put it.
    const std::filesystem::path path =
        findModel(assets, name)
            .value_or((assets.custom.empty() ? assets.shipped : assets.custom) /
                      pathOf("models/" + name + ".toml"));
    if (path.extension() == ".vox") {
        Model model;
        const auto scene = loadVox(path);
        if (!scene) {
            return scene.error();
        }
        if (const auto added =
                addVoxels(model.full, *scene, {.side = height / static_cast<float>(scene->size.y)});
            !added) {
            return failure("{}: {}", path.string(), added.error().message);
        }
        model.simple = boxRound(model.full);
        return model;
    }
    constexpr std::array<std::string_view, 4> emblemNames{"square", "triangle", "diamond", "bar"};
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    const TomlTable root = file->root();
    Model model{.emblem = static_cast<Emblem>(root.choice("emblem", emblemNames, 0))};
    std::size_t boxes = readBoxes(root, "box", {}, model.full);
    Result<> voxels = readVox(root, path.parent_path(), {}, model.full);
    for (const TomlTable& part : root.tables("part")) {
        boxes += readBoxes(part, "box", readJoint(part), model.full);
        voxels = voxels ? readVox(part, path.parent_path(), readJoint(part), model.full) : voxels;
    }
    if (!voxels) {
        return voxels.error();
    }
    if (readBoxes(root, "far", {}, model.simple) > mostBoxes || model.full.empty() || boxes > mostBoxes) {
        root.reject("box", fmt::format("a model has from 1 to {} boxes", mostBoxes));
    }
    if (const auto finished = file->finish(); !finished) {
        return finished.error();
    }
    if (model.simple.empty()) {
        model.simple = boxRound(model.full);
    }
    return model;
}

} // namespace echelon
