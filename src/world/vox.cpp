// A file is "VOX ", a version and a MAIN chunk. Its children are models (SIZE and then XYZI), a palette
// (RGBA), layers (LAYR) and the nodes of a tree that places the models (nTRN, nGRP and nSHP). There z is up.
#include "echelon/world/vox.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"

#include <map>
#include <set>

namespace echelon {
namespace {

using VoxPalette = std::array<std::uint32_t, 256>;
using VoxAttributes = std::map<std::string_view, std::string_view>;
using Triple = std::array<int, 3>;

/// For a file without one: a cube of colours without its black, and then ramps of red, green, blue and grey.
VoxPalette defaultVoxPalette()
{
    constexpr std::array<std::uint32_t, 6> levels{0xff, 0xcc, 0x99, 0x66, 0x33, 0};
    constexpr std::array<std::uint32_t, 10> ramp{0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    constexpr std::size_t inCube = 215;
    VoxPalette palette{};
    std::size_t next = 1;
    for (std::size_t i = 0; i < inCube; ++i) {
        palette[next++] = levels[i / 36] << 16 | levels[i / 6 % 6] << 8 | levels[i % 6];
    }
    for (const std::uint32_t hue : {0x010000U, 0x000100U, 0x000001U, 0x010101U}) {
        for (const std::uint32_t level : ramp) {
            palette[next++] = hue * level;
        }
    }
    return palette;
}

/// Past the end it reads as nothing, and notes that it has.
class VoxCursor {
public:
    explicit VoxCursor(std::string_view bytes) : rest_(bytes) {}

    bool hasMore() const { return !rest_.empty(); }
    bool hasOverrun() const { return hasOverrun_; }
    std::size_t left() const { return rest_.size(); }

    std::string_view bytes(std::uint64_t count)
    {
        hasOverrun_ = hasOverrun_ || count > rest_.size();
        const std::string_view taken = hasOverrun_ ? std::string_view() : rest_.substr(0, count);
        rest_.remove_prefix(hasOverrun_ ? rest_.size() : count);
        return taken;
    }
    std::uint32_t number()
    {
        std::uint32_t value = 0;
        for (int shift = 0; const char byte : bytes(4)) {
            value |= std::uint32_t{static_cast<std::uint8_t>(byte)} << std::exchange(shift, shift + 8);
        }
        return value;
    }
    VoxAttributes attributes()
    {
        VoxAttributes all;
        for (std::uint32_t count = number(); count > 0 && !hasOverrun_; --count) {
            const std::string_view key = bytes(number());
            all[key] = bytes(number());
        }
        return all;
    }

private:
    std::string_view rest_;
    bool hasOverrun_ = false;
};

/// A turn or a mirroring, and then a shift.
struct VoxTransform {
    Triple axes{0, 1, 2}; ///< Which axis each is taken from,
    Triple signs{1, 1, 1};
    Triple shift{};

    Triple turned(const Triple& point) const
    {
        return {signs[0] * point[axes[0]], signs[1] * point[axes[1]], signs[2] * point[axes[2]]};
    }
    VoxTransform after(const VoxTransform& inner) const
    {
        VoxTransform both{.signs = turned(inner.signs), .shift = turned(inner.shift)};
        for (std::size_t i = 0; i < 3; ++i) {
            both.axes[i] = inner.axes[axes[i]];
            both.shift[i] += shift[i];
        }
        return both;
    }
};

Result<VoxTransform> transformOf(VoxAttributes frame)
{
    constexpr int furthestShift = 100'000;
    VoxTransform transform;
    if (frame.contains("_r")) {
        // Two bits each for the first two axes, and then one each for the three signs.
        const auto bits = static_cast<int>(parseInteger(trimmed(frame["_r"])).value_or(0) & 0x7f);
        transform.axes = {bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
        transform.signs = {1 - (bits >> 3 & 2), 1 - (bits >> 4 & 2), 1 - (bits >> 5 & 2)};
        if (!std::ranges::is_permutation(transform.axes, VoxTransform().axes)) {
            return failure("its rotation is not one");
        }
    }
    const auto words = splitWords(frame.contains("_t") ? frame["_t"] : "0 0 0");
    for (std::size_t i = 0; i < 3; ++i) {
        const auto shift = words.size() == 3 ? parseInteger(words[i]) : std::nullopt;
        if (!shift || *shift < -furthestShift || *shift > furthestShift) {
            return failure("its translation is not three whole numbers up to {}", furthestShift);
        }
        transform.shift[i] = static_cast<int>(*shift);
    }
    return transform;
}

class VoxReader {
public:
    Result<> readChunk(std::string_view id, VoxCursor& in)
    {
        if (id == "SIZE") {
            size_ = {in.number(), in.number(), in.number()};
        } else if (id == "XYZI") {
            return readModel(in);
        } else if (id == "RGBA") {
            for (std::size_t index = 1; index < palette_.size(); ++index) {
                const std::uint32_t bits = in.number();
                palette_[index] = (bits & 0xff) << 16 | (bits & 0xff00) | (bits >> 16 & 0xff);
            }
        } else if (id == "LAYR") {
            if (const std::uint32_t layer = in.number(); in.attributes()["_hidden"] == "1") {
                hiddenLayers_.insert(layer);
            }
        } else if (id == "nTRN" || id == "nGRP" || id == "nSHP") {
            return readNode(id, in);
        } else if (id == "PACK") {
            isAnimation_ = true;
        }
        return {};
    }

    Result<VoxScene> finish()
    {
        Result<> placed = nodes_.empty() ? Result<>() : placeNode(0, {}, 0);
        // Without a tree, the models of a PACK are the frames of an animation.
        for (std::uint32_t model = 0;
             placed && nodes_.empty() && model < models_.size() && !(isAnimation_ && model > 0); ++model) {
            placed = placeModel(model, {});
        }
        if (!placed || voxels_.empty()) {
            return placed ? failure("it shows no voxels") : placed.error();
        }
        // Of two in one cell, the later is seen.
        std::ranges::reverse(voxels_);
        std::ranges::stable_sort(voxels_, {}, &VoxScene::Voxel::cell);
        voxels_.erase(std::unique(voxels_.begin(), voxels_.end(),
                                  [](const auto& one, const auto& other) { return one.cell == other.cell; }),
                      voxels_.end());
        BlockBox box{voxels_.front().cell, voxels_.front().cell};
        for (const VoxScene::Voxel& voxel : voxels_) {
            box = box.joinedTo({voxel.cell, voxel.cell});
        }
        if (const BlockPos size = box.size(); std::max({size.x, size.y, size.z}) > VoxScene::longestSide) {
            return failure("it is {} by {} by {} voxels, and may be at most {} each way", size.x, size.z,
                           size.y, VoxScene::longestSide);
        }
        for (VoxScene::Voxel& voxel : voxels_) {
            voxel.cell = voxel.cell - box.low;
        }
        return VoxScene{box.size(), std::move(voxels_)};
    }

private:
    struct Model {
        Triple size{};
        std::string_view voxels; ///< Four bytes each: x, y, z and the colour's index.
    };
    struct Node {
        VoxTransform transform;
        bool isHidden = false;
        std::optional<std::uint32_t> layer;
        std::vector<std::uint32_t> children;
        std::optional<std::uint32_t> model;
    };

    Result<> readModel(VoxCursor& in)
    {
        constexpr std::uint32_t longestSide = 256;
        const auto size = std::exchange(size_, std::nullopt);
        if (!size || std::ranges::max(*size) > longestSide) {
            return failure("it needs a SIZE of at most {} each way before it", longestSide);
        }
        Model& model = models_.emplace_back();
        std::ranges::copy(*size, model.size.begin());
        model.voxels = in.bytes(std::uint64_t{in.number()} * 4);
        for (std::size_t i = 0; i < model.voxels.size(); ++i) {
            if (i % 4 < 3 && static_cast<std::uint8_t>(model.voxels[i]) >= model.size[i % 4]) {
                return failure("voxel {} lies outside its model's size", i / 4 + 1);
            }
        }
        return {};
    }

    /// Of an animation it takes the first frame.
    Result<> readNode(std::string_view id, VoxCursor& in)
    {
        Node& node = nodes_[in.number()] = {};
        node.isHidden = in.attributes()["_hidden"] == "1";
        if (id == "nSHP") {
            node.model = in.number() > 0 ? std::optional(in.number()) : std::nullopt;
        } else if (id == "nGRP") {
            for (std::uint32_t count = in.number(); count > 0 && !in.hasOverrun(); --count) {
                node.children.push_back(in.number());
            }
        } else {
            node.children = {in.number()};
            in.number(); // Reserved.
            node.layer = in.number();
            const auto transform = transformOf(in.number() > 0 ? in.attributes() : VoxAttributes());
            if (!transform) {
                return transform.error();
            }
            node.transform = *transform;
        }
        return {};
    }

    Result<> placeNode(std::uint32_t id, const VoxTransform& outer, int depth)
    {
        constexpr int deepest = 128;
        constexpr int mostVisits = 100'000;
        const auto found = nodes_.find(id);
        if (found == nodes_.end()) {
            return failure("its scene needs node {}, which is not there", id);
        }
        if (depth > deepest || ++visits_ > mostVisits) {
            return failure("its scene holds itself, or has more than {} levels or {} nodes", deepest,
                           mostVisits);
        }
        const Node& node = found->second;
        if (node.isHidden || (node.layer && hiddenLayers_.contains(*node.layer))) {
            return {};
        }
        const VoxTransform transform = outer.after(node.transform);
        Result<> placed = node.model ? placeModel(*node.model, transform) : Result<>();
        for (std::size_t i = 0; placed && i < node.children.size(); ++i) {
            placed = placeNode(node.children[i], transform, depth + 1);
        }
        return placed;
    }

    Result<> placeModel(std::uint32_t index, const VoxTransform& transform)
    {
        if (index >= models_.size()) {
            return failure("its scene needs model {}, which is not there", index);
        }
        const Model& model = models_[index];
        if (voxels_.size() + model.voxels.size() / 4 > VoxScene::mostVoxels) {
            return failure("it has more than {} voxels", VoxScene::mostVoxels);
        }
        for (std::size_t start = 0; start < model.voxels.size(); start += 4) {
            const auto byteAt = [&](std::size_t i) {
                return static_cast<std::uint8_t>(model.voxels[start + i]);
            };
            // A model turns about the corner that is nearest its middle, so a voxel's middle is counted in
            // halves.
            Triple cell{};
            for (std::size_t i = 0; i < 3; ++i) {
                cell[i] = 2 * (byteAt(i) - model.size[i] / 2) + 1;
            }
            cell = transform.turned(cell);
            for (std::size_t i = 0; i < 3; ++i) {
                cell[i] = (cell[i] >> 1) + transform.shift[i];
            }
            voxels_.push_back({{-cell[0], cell[2], cell[1]}, palette_[byteAt(3)]});
        }
        return {};
    }

    VoxPalette palette_ = defaultVoxPalette();
    std::optional<std::array<std::uint32_t, 3>> size_; ///< For the next model.
    std::vector<Model> models_;
    std::map<std::uint32_t, Node> nodes_;
    std::set<std::uint32_t> hiddenLayers_;
    bool isAnimation_ = false;
    int visits_ = 0;
    std::vector<VoxScene::Voxel> voxels_;
};

} // namespace

Result<VoxScene> parseVox(std::string_view bytes, const std::string& fileName)
{
    VoxCursor file(bytes);
    if (file.bytes(4) != "VOX ") {
        return failure("{}: this is not a MagicaVoxel file", fileName);
    }
    file.number(); // The version. Later ones only add chunks.
    const bool hasMain = file.bytes(4) == "MAIN";
    const std::uint32_t ownBytes = file.number();
    const std::uint32_t childrensBytes = file.number();
    file.bytes(ownBytes);
    VoxCursor chunks(file.bytes(childrensBytes));
    if (file.hasOverrun() || !hasMain) {
        return failure("{}: {}", fileName,
                       file.hasOverrun() ? "the file is cut short" : "it has no MAIN chunk");
    }
    VoxReader reader;
    while (chunks.hasMore()) {
        const std::size_t offset = bytes.size() - file.left() - chunks.left();
        const std::string_view id = chunks.bytes(4);
        const std::array sizes{chunks.number(), chunks.number()};
        VoxCursor contents(chunks.bytes(sizes[0]));
        chunks.bytes(sizes[1]);
        const Result<> read = reader.readChunk(id, contents);
        if (const bool isCut = chunks.hasOverrun() || contents.hasOverrun(); isCut || !read) {
            return failure("{}: the chunk {} at byte {}: {}", fileName, inQuotes(plainLine(id, 4)), offset,
                           isCut ? "it is cut short" : read.error().message);
        }
    }
    auto scene = reader.finish();
    return scene ? scene : failure("{}: {}", fileName, scene.error().message);
}

Result<VoxScene> loadVox(const std::filesystem::path& path)
{
    const auto bytes = readBinaryFile(path, VoxScene::largestFile);
    return bytes ? parseVox(*bytes, path.string()) : bytes.error();
}

} // namespace echelon
