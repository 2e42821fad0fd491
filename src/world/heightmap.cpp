#include "echelon/world/heightmap.hpp"

#include "landscape.hpp"
#include "png_reader.hpp"

#include "echelon/base/text.hpp"

#include <cassert>
#include <fstream>

namespace echelon {
namespace {

constexpr int white = 0xffff;

/// Metres that are kept as 16-bit greys span fewer than this, even for Everest.
constexpr int narrowSpan = white / 6;

/// How a picture holds heights.
struct Encoding {
    std::string_view name;
    std::string_view tunable; ///< That chooses it.
    /// In colour the three bytes are one number, and from 11 km below the sea to 9 km above it red is these.
    std::optional<std::pair<int, int>> reds;

    bool allows(const Raster::Pixel& pixel) const
    {
        return reds ? pixel[0] >> 8 >= reds->first && pixel[0] >> 8 <= reds->second
                    : pixel[0] == pixel[1] && pixel[0] == pixel[2];
    }
    int levelOf(const Raster::Pixel& pixel) const
    {
        return reds ? (pixel[0] >> 8) << 16 | (pixel[1] >> 8) << 8 | pixel[2] >> 8 : pixel[0];
    }
};

constexpr Encoding grey{"a grey heightmap"};
constexpr Encoding terrainRgb{"Terrain-RGB", "map.terrain-rgb", {{0, 2}}}; // 0.1 m above -10,000 m.
constexpr Encoding terrarium{"Terrarium", "map.terrarium", {{85, 163}}};   // 1/256 m above -32,768 m.

/// It names only a switch under which the whole picture would load.
std::string adviceFor(const Raster& raster, const Encoding& chosen)
{
    for (const Encoding* other : {&grey, &terrainRgb, &terrarium}) {
        if (std::ranges::all_of(raster.pixels,
                                [&](const Raster::Pixel& pixel) { return other->allows(pixel); })) {
            return fmt::format("The picture fits {}: use{}{}", other->name,
                               chosen.reds ? fmt::format(" --set {}=off", chosen.tunable) : "",
                               other->reds ? fmt::format(" --set {}=on", other->tunable) : "");
        }
    }
    return "A heightmap is all grey, all Terrain-RGB or all Terrarium, and this is none of them";
}

Result<> checkColours(const Raster& raster, const Encoding& chosen, const std::string& name)
{
    const auto odd = std::ranges::find_if(raster.pixels,
                                          [&](const Raster::Pixel& pixel) { return !chosen.allows(pixel); });
    if (odd == raster.pixels.end()) {
        return {};
    }
    const auto index = odd - raster.pixels.begin();
    return failure("{}: the pixel in column {} of row {} is red {}, green {}, blue {}, which {}. {}", name,
                   index % raster.width, index / raster.width, (*odd)[0] >> 8, (*odd)[1] >> 8, (*odd)[2] >> 8,
                   chosen.reds ? fmt::format("in {} is no height on Earth", chosen.name) : "is not grey",
                   adviceFor(raster, chosen));
}

} // namespace

bool isPngFile(const std::filesystem::path& path)
{
    std::string start(4, '\0');
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
        std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    }
    return start == "\x89PNG" || lowercase(path.extension().string()) == ".png";
}

Result<World> loadHeightmap(const std::filesystem::path& path, const HeightmapScale& scale,
                            const Progress& progress, const Remark& remark)
{
    // Shares of the progress bar.
    constexpr float doneWhenRead = 0.05F;
    constexpr float doneWhenRaised = 0.4F;

    if (scale.isTerrainRgb && scale.isTerrarium) {
        return failure("{}: {} and {} are both on, and a picture is one or the other", path.string(),
                       terrainRgb.tunable, terrarium.tunable);
    }
    const Encoding& encoding = scale.isTerrainRgb ? terrainRgb : (scale.isTerrarium ? terrarium : grey);
    const auto raster = readPng(path, World::maxWidth, progress.part("reading the map", 0, doneWhenRead));
    if (const auto checked = raster ? checkColours(*raster, encoding, path.string()) : raster.error();
        !checked) {
        return checked.error();
    }

    std::vector<int> heights;
    heights.reserve(raster->pixels.size());
    for (const Raster::Pixel& pixel : raster->pixels) {
        heights.push_back(encoding.levelOf(pixel));
    }
    assert(!heights.empty()); // libpng refuses a picture without pixels.
    const auto [least, most] = std::ranges::minmax(heights);
    const bool stretches = scale.stretches || encoding.reds;
    if (remark && !stretches && least < most && most - least < narrowSpan) {
        remark(fmt::format("{}: the land is nearly flat, because its greys run only from {} to {} of {}. For "
                           "its full height, use --set map.stretch=on",
                           path.string(), least, most, white));
    }
    const int lowest = stretches ? least : 0;
    const std::int64_t range = stretches ? std::max(1, most - least) : white;
    for (int& height : heights) {
        height = static_cast<int>((std::int64_t{height - lowest} * scale.height + range / 2) / range) -
                 scale.seaDepth;
    }

    constexpr int bedrock = 8; ///< Blocks under the lowest ground.
    constexpr int roomToBuild = World::maxHeight - HeightmapScale::mostHeight - bedrock;
    World world({{0, -scale.seaDepth - bedrock, 0},
                 {raster->width - 1, std::max(scale.height - scale.seaDepth, 0) + roomToBuild - 1,
                  raster->height - 1}},
                scale.seaDepth > 0 ? World::Surroundings::Sea : World::Surroundings::Sky);
    raiseLand(world, heights, progress.part("raising the land", doneWhenRead, doneWhenRaised));
    return world;
}

} // namespace echelon
