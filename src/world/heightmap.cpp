#include "echelon/world/heightmap.hpp"

#include "landscape.hpp"
#include "png_reader.hpp"

#include "echelon/base/text.hpp"

#include <fstream>

namespace echelon {
namespace {

constexpr int white = 0xffff;

/// For Terrain-RGB, in tenths of a metre above -10,000.
int levelOf(const Raster::Pixel& pixel, bool isTerrainRgb)
{
    return isTerrainRgb ? (pixel[0] >> 8) << 16 | (pixel[1] >> 8) << 8 | pixel[2] >> 8 : pixel[0];
}

Result<> checkColours(const Raster& raster, bool isTerrainRgb, const std::string& name)
{
    // From 11 km below the sea to 9 km above it, red is 0, 1 or 2.
    const auto odd = std::ranges::find_if(raster.pixels, [&](const Raster::Pixel& pixel) {
        return isTerrainRgb ? pixel[0] >> 8 > 2 : pixel[0] != pixel[1] || pixel[0] != pixel[2];
    });
    if (odd == raster.pixels.end()) {
        return {};
    }
    const auto index = odd - raster.pixels.begin();
    const std::string place = fmt::format("{}: the pixel in column {} of row {} is red {}, green {}, blue {}",
                                          name, index % raster.width, index / raster.width, (*odd)[0] >> 8,
                                          (*odd)[1] >> 8, (*odd)[2] >> 8);
    return isTerrainRgb
               ? failure("{}, which as Terrain-RGB is higher than any mountain. For a grey heightmap, turn "
                         "map.terrain-rgb off",
                         place)
               : failure("{}, but a heightmap is grey. Save it as greyscale or, if it is Terrain-RGB, add "
                         "--set map.terrain-rgb=on",
                         place);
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
                            const Progress& progress)
{
    const auto raster = readPng(path, World::maxWidth, progress.part("reading the map", 0, 0.05F));
    if (const auto checked =
            raster ? checkColours(*raster, scale.isTerrainRgb, path.string()) : raster.error();
        !checked) {
        return checked.error();
    }

    std::vector<int> heights;
    heights.reserve(raster->pixels.size());
    for (const Raster::Pixel& pixel : raster->pixels) {
        heights.push_back(levelOf(pixel, scale.isTerrainRgb));
    }
    const int lowest = scale.isTerrainRgb ? std::ranges::min(heights) : 0;
    const std::int64_t range = scale.isTerrainRgb ? std::max(1, std::ranges::max(heights) - lowest) : white;
    for (int& height : heights) {
        height = static_cast<int>((std::int64_t{height - lowest} * scale.height + range / 2) / range) -
                 scale.seaDepth;
    }

    constexpr int bedrock = 8;
    constexpr int roomToBuild = World::maxHeight - HeightmapScale::mostHeight - bedrock;
    World world({{0, -scale.seaDepth - bedrock, 0},
                 {raster->width - 1, std::max(scale.height - scale.seaDepth, 0) + roomToBuild - 1,
                  raster->height - 1}},
                scale.seaDepth > 0 ? World::Surroundings::Sea : World::Surroundings::Sky);
    raiseLand(world, heights, progress.part("raising the land", 0.05F, 0.4F));
    return world;
}

} // namespace echelon
