#include "echelon/world/grid_map.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/random.hpp"
#include "echelon/base/text.hpp"

namespace echelon {
namespace {

constexpr int mapFloor = -8;
constexpr int mapCeiling = 31;
constexpr int obstacleHeight = 2; ///< Blocks: too high to step on to.
constexpr int pondDepth = 4;      ///< Blocks: too deep to wade.
constexpr int crownWidth = 2;     ///< Columns of a wood that share a height.
constexpr int crownHeights = 2;   ///< How many different ones there are.

struct Header {
    int width = 0;
    int height = 0;
    std::size_t firstRow = 0;
};

Result<Header> parseHeader(std::span<const std::string_view> lines, std::string_view fileName)
{
    Header header;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto words = splitWords(lines[i]);
        if (words.empty()) {
            continue;
        }
        const std::string key = lowercase(words[0]);
        if (key == "map" && words.size() == 1) {
            if (header.width == 0 || header.height == 0) {
                return failure("{}:{}: 'width' and 'height' must come before 'map'", fileName, i + 1);
            }
            header.firstRow = i + 1;
            return header;
        }
        if (key == "width" || key == "height") {
            const auto size = words.size() == 2 ? parseInteger(words[1]) : std::nullopt;
            if (!size || *size < 1 || *size > World::maxWidth) {
                return failure("{}:{}: the {} must be a whole number from 1 to {}", fileName, i + 1, key,
                               World::maxWidth);
            }
            (key == "width" ? header.width : header.height) = static_cast<int>(*size);
        } else if (key != "type") {
            return failure(
                "{}:{}: this is not a Moving AI map: expected 'type', 'height', 'width' or 'map', not {}",
                fileName, i + 1, inQuotes(words[0]));
        }
    }
    return failure("{}: this is not a Moving AI map: it has no line 'map'", fileName);
}

/// False if the symbol means nothing.
bool buildCell(World& world, int x, int z, char symbol)
{
    const auto layer = [&](int from, int to, Material material) {
        world.fill({{x, from, z}, {x, to, z}}, material);
    };
    switch (symbol) {
    case '.':
    case 'G':
        return true;
    case 'S':
        layer(-1, -1, Material::Sand);
        return true;
    case '@':
    case 'O':
        layer(0, obstacleHeight - 1, Material::Crag);
        return true;
    case 'T': {
        const auto dice = scramble(x / crownWidth * World::maxWidth + z / crownWidth);
        layer(0, obstacleHeight - 1 + static_cast<int>(dice % crownHeights), Material::Leaves);
        return true;
    }
    case 'W':
        layer(-pondDepth, -1, Material::Water);
        return true;
    default:
        return false;
    }
}

} // namespace

Result<World> parseGridMap(std::string_view text, std::string_view fileName)
{
    const auto lines = splitLines(withoutByteOrderMark(text));
    const auto header = parseHeader(lines, fileName);
    if (!header) {
        return header.error();
    }
    const BlockPos far{header->width - 1, mapCeiling, header->height - 1};
    World world({{0, mapFloor, 0}, far});
    world.fill({{0, mapFloor, 0}, {far.x, -2, far.z}}, Material::Dirt);
    world.fill({{0, -1, 0}, {far.x, -1, far.z}}, Material::Grass);

    int z = 0;
    for (std::size_t i = header->firstRow; i < lines.size(); ++i) {
        const std::string_view row = trimmed(lines[i]);
        if (row.empty()) {
            continue;
        }
        if (z == header->height) {
            return failure("{}:{}: there are more rows than the height of {}", fileName, i + 1,
                           header->height);
        }
        if (std::ssize(row) != header->width) {
            return failure("{}:{}: the row has {} cells, but the width is {}", fileName, i + 1, row.size(),
                           header->width);
        }
        for (int x = 0; x < header->width; ++x) {
            if (!buildCell(world, x, z, row[x])) {
                return failure("{}:{}:{}: {} is no kind of cell; the kinds are . G S @ O T W", fileName,
                               i + 1, x + 1, inQuotes(row.substr(x, 1)));
            }
        }
        ++z;
    }
    if (z < header->height) {
        return failure("{}:{}: the map ends after {} of its {} rows", fileName, lines.size(), z,
                       header->height);
    }
    return world;
}

Result<World> loadGridMap(const std::filesystem::path& path)
{
    constexpr auto mostFileBytes = 16 * mebibyte;
    const auto text = readTextFile(path, mostFileBytes);
    if (!text) {
        return text.error();
    }
    return parseGridMap(*text, path.string());
}

} // namespace echelon
