#include "support/files.hpp"
#include "support/player.hpp"

#include "echelon/base/snapshot.hpp"
#include "echelon/world/heightmap.hpp"

#include <png.h>

namespace echelon::test {
namespace {

struct Form {
    int colourType = PNG_COLOR_TYPE_GRAY;
    int depth = 8;
    int interlace = PNG_INTERLACE_NONE;
};

using Rgb = std::array<png_byte, 3>;

/// In a palette, entry n is the grey 255 - n.
std::string pngOf(Form form, int width, int height, const std::function<Rgb(int, int)>& colourAt)
{
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(
        png, &bytes,
        [](png_structp from, png_bytep data, std::size_t count) {
            static_cast<std::string*>(png_get_io_ptr(from))->append(reinterpret_cast<char*>(data), count);
        },
        [](png_structp) {});
    png_set_IHDR(png, info, width, height, form.depth, form.colourType, form.interlace, 0, 0);
    png_set_gAMA(png, info, form.depth == 8 ? 0.45455 : 1.0);
    const bool hasPalette = form.colourType == PNG_COLOR_TYPE_PALETTE;
    if (hasPalette) {
        std::vector<png_color> palette;
        for (int grey = 255; grey >= 0; --grey) {
            palette.push_back(
                {static_cast<png_byte>(grey), static_cast<png_byte>(grey), static_cast<png_byte>(grey)});
        }
        const std::array<png_byte, 2> opacities{0, 100};
        png_set_PLTE(png, info, palette.data(), 256);
        png_set_tRNS(png, info, opacities.data(), 2, nullptr);
    }
    png_write_info(png, info);
    const int channels = (form.colourType & PNG_COLOR_MASK_COLOR) != 0 && !hasPalette ? 3 : 1;
    const int rows = png_set_interlace_handling(png) * height;
    for (int row = 0; row < rows; ++row) {
        std::vector<png_byte> line;
        for (int column = 0; column < width; ++column) {
            const Rgb colour = colourAt(column, row % height);
            for (int channel = 0; channel < channels; ++channel) {
                line.insert(line.end(), form.depth / 8,
                            hasPalette ? static_cast<png_byte>(255 - colour[0]) : colour[channel]);
            }
            line.insert(line.end(), (form.colourType & PNG_COLOR_MASK_ALPHA) != 0 ? form.depth / 8 : 0,
                        static_cast<png_byte>(column));
        }
        png_write_row(png, line.data());
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

Rgb slope(int column, int row)
{
    const auto grey = static_cast<png_byte>(std::min(255, 5 * column + row));
    return {grey, grey, grey};
}

Result<World> load(const std::string& bytes, const HeightmapScale& scale = {})
{
    const TempFolder folder;
    return loadHeightmap(folder.write("hügel.png", bytes), scale);
}

} // namespace

TEST_CASE("A heightmap runs from black to white and the sea covers what is below its level")
{
    const World world = must(load(pngOf({}, 60, 20, slope), {.height = 51, .seaDepth = 4}));
    CHECK(world.bounds().size().x == 60);
    CHECK(world.bounds().size().z == 20);
    CHECK(world.topAt(59, 0) == 47);
    CHECK(world.topAt(10, 15) == 9);
    CHECK(world.at({0, -4, 0}) == Material::Water);
    CHECK(world.at({0, -5, 0}) == Material::Sand);
}

TEST_CASE("The same greys give the same terrain however they are saved")
{
    const Form form =
        GENERATE(Form{PNG_COLOR_TYPE_GRAY, 16}, Form{PNG_COLOR_TYPE_RGB}, Form{PNG_COLOR_TYPE_RGB, 16},
                 Form{PNG_COLOR_TYPE_PALETTE}, Form{PNG_COLOR_TYPE_GRAY_ALPHA}, Form{PNG_COLOR_TYPE_RGBA, 16},
                 Form{PNG_COLOR_TYPE_GRAY, 8, PNG_INTERLACE_ADAM7});
    CAPTURE(form.colourType, form.depth, form.interlace);
    const World plain = must(load(pngOf({}, 60, 20, slope)));
    const World other = must(load(pngOf(form, 60, 20, slope)));
    CHECK(hashState(reading(other)) == hashState(reading(plain)));
}

TEST_CASE("Terrain-RGB needs its setting and other colours are refused with the pixel")
{
    const std::string mountain = pngOf({PNG_COLOR_TYPE_RGB}, 11, 4, [](int column, int) {
        const int tenths = 100'000 + 3000 * column;
        return Rgb{static_cast<png_byte>(tenths >> 16), static_cast<png_byte>(tenths >> 8),
                   static_cast<png_byte>(tenths)};
    });
    CHECK(mentions(errorOf(load(mountain)), "map.terrain-rgb=on"));
    const World world = must(load(mountain, {.height = 30, .isTerrainRgb = true}));
    for (int x = 0; x <= 10; ++x) {
        CHECK(world.topAt(x, 1) == 3 * x);
    }
    const std::string painting = pngOf({PNG_COLOR_TYPE_RGB}, 9, 9, [](int column, int row) {
        return column == 3 && row == 5 ? Rgb{200, 0, 0} : Rgb{};
    });
    CHECK(mentions(errorOf(load(painting, {.isTerrainRgb = GENERATE(false, true)})),
                   "hügel.png: the pixel in column 3 of row 5"));
}

TEST_CASE("Terrarium loads with its switch and each refusal names only the switches that would work")
{
    // From 300 m under the sea to 2,700 m above it.
    const std::string coast = pngOf({PNG_COLOR_TYPE_RGB}, 11, 4, [](int column, int row) {
        const int metres = 32'768 - 300 + 300 * column;
        return Rgb{static_cast<png_byte>(metres >> 8), static_cast<png_byte>(metres),
                   static_cast<png_byte>(row)};
    });
    const World world = must(load(coast, {.height = 30, .isTerrarium = true}));
    for (int x = 0; x <= 10; ++x) {
        CHECK(world.topAt(x, 1) == 3 * x);
    }
    CHECK(errorOf(load(coast)).ends_with("use --set map.terrarium=on"));
    CHECK(errorOf(load(coast, {.isTerrainRgb = true}))
              .ends_with("use --set map.terrain-rgb=off --set map.terrarium=on"));
    CHECK(mentions(errorOf(load(coast, {.isTerrainRgb = true, .isTerrarium = true})), "both on"));
    CHECK(errorOf(load(pngOf({}, 60, 20, slope), {.isTerrarium = true}))
              .ends_with("use --set map.terrarium=off"));

    const std::string rainbow = pngOf({PNG_COLOR_TYPE_RGB}, 256, 2, [](int column, int) {
        return Rgb{static_cast<png_byte>(column), 9, 200};
    });
    for (const HeightmapScale scale : {HeightmapScale{}, {.isTerrainRgb = true}, {.isTerrarium = true}}) {
        CHECK(errorOf(load(rainbow, scale)).ends_with("none of them"));
    }
}

TEST_CASE("Metres kept as 16-bit greys give a notice and then their full height with its switch")
{
    const TempFolder folder;
    std::vector<std::uint16_t> metres(52 * 20);
    for (std::size_t i = 0; i < metres.size(); ++i) {
        metres[i] = static_cast<std::uint16_t>(i % 52 * 20);
    }
    png_image image{.version = PNG_IMAGE_VERSION, .width = 52, .height = 20, .format = PNG_FORMAT_LINEAR_Y};
    const std::string path = (folder.path() / "metres.png").string();
    REQUIRE(png_image_write_to_file(&image, path.c_str(), 0, metres.data(), 0, nullptr) != 0);

    Player player({.scenario = "flat", .map = path});
    CHECK(mentions(player.lastNotice(), "only from 0 to 1020 of 65535"));
    CHECK(mentions(player.game().takeWarnings().at(0), "map.stretch=on"));

    player.say("set map.stretch on; set map.height 51");
    must(player.game().start({.scenario = "flat", .map = path}));
    CHECK(player.game().takeWarnings().empty());
    CHECK(player.state().world.topAt(17, 3) == 17);
    CHECK(player.state().world.topAt(51, 3) == 51);

    const auto usual = folder.write("usual.png", pngOf({}, 60, 20, slope));
    CHECK(Player({.scenario = "flat", .map = usual}).game().takeWarnings().empty());
}

TEST_CASE("A picture that is too large is refused from its header and a damaged one with the cause")
{
    const std::string wide = pngOf({}, 2049, 2, slope);
    CHECK(mentions(errorOf(load(wide.substr(0, wide.find("IDAT") + 4))),
                   "2049 x 2, and a map is at most 2048"));
    const std::string whole = pngOf({}, 60, 20, slope);
    CHECK(mentions(errorOf(load(whole.substr(0, whole.size() - 30))), "ends too soon"));
    CHECK(mentions(errorOf(load("GIF89a, and then some more")), "not a whole PNG"));
    CHECK(mentions(errorOf(loadHeightmap("/no/such.png", {})), "cannot be read"));
}

TEST_CASE("A load reports progress that only goes forward")
{
    const TempFolder folder;
    std::vector<float> shares;
    must(loadHeightmap(folder.write("a.png", pngOf({}, 100, 100, slope)), {},
                       Progress([&](std::string_view, float share) { shares.push_back(share); })));
    CHECK(shares.size() > 3);
    CHECK(std::ranges::is_sorted(shares));
}

} // namespace echelon::test
