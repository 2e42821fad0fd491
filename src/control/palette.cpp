#include "echelon/control/palette.hpp"

#include "echelon/base/text.hpp"

#include <charconv>

namespace echelon {
namespace {

std::vector<Colour> readColours(const TomlTable& table, std::string_view key, std::size_t count)
{
    std::vector<Colour> colours;
    for (const std::string& text : table.texts(key)) {
        colours.push_back(parseColour(text, table, key));
    }
    if (colours.size() != count) {
        table.reject(key, fmt::format("must have {} colours", count));
    }
    colours.resize(count);
    return colours;
}

} // namespace

Colour parseColour(std::string_view text, const TomlTable& table, std::string_view key)
{
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text.front() != '#' ||
        std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
        table.reject(key, fmt::format("{} is not a colour such as \"#79a84f\"", inQuotes(text)));
    }
    return Colour::hex(bits);
}

Result<Palette> Palette::load(const std::filesystem::path& path)
{
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    const TomlTable root = file->root();
    constexpr std::array<std::string_view, 4> patternNames{"plain", "rough", "boards", "masonry"};
    const auto colour = [](const TomlTable& table, std::string_view key) {
        return parseColour(table.text(key), table, key);
    };
    Palette palette{colour(root, "zenith"), colour(root, "horizon"), colour(root, "mist"),
                    colour(root, "shallow-water"), colour(root, "deep-water")};
    std::ranges::copy(readColours(root, "teams", teamCount), palette.teams.begin());
    for (std::size_t i = 0; i < materialNames.size(); ++i) {
        if (isSolid(static_cast<Material>(i))) {
            const TomlTable material = root.table("materials").table(materialNames[i]);
            palette.tops[i] = colour(material, "top");
            palette.sides[i] = colour(material, "side");
            palette.patterns[i] = static_cast<Pattern>(material.choice("pattern", patternNames, 0));
        }
    }
    if (const auto finished = file->finish(); !finished) {
        return finished.error();
    }
    return palette;
}

} // namespace echelon
