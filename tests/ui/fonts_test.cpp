#include "app/system_fonts.hpp"
#include "support/studio.hpp"

namespace echelon::test {
namespace {

/// The whole picture, with a group of this name in the order of battle.
std::vector<std::uint8_t> pictureWithName(Studio& studio, std::string_view name)
{
    studio.say(fmt::format("rename 1 {}; wait 50", name));
    return studio.picture();
}

} // namespace

TEST_CASE("A name is drawn with its own letters where the game or the system has a font for them", "[opengl]")
{
    if (!findSystemFont(U'第')) {
        noteSkipped("this needs a font with Chinese letters");
        return;
    }
    Studio studio;
    studio.say("spawn spearman 0 0 0 count=2; group 1 2; pause on; wait 5000");
    // Letters that are missing all look alike, as does one that no font can have.
    const auto missing = pictureWithName(studio, "\uFDD0\uFDD0");
    const auto first = pictureWithName(studio, "第一");
    CHECK((pictureWithName(studio, "\uFDD1\uFDD2") == missing));
    CHECK((first != missing));
    CHECK((pictureWithName(studio, "第二") != first));
    CHECK((pictureWithName(studio, "一第") != first));
    CHECK((pictureWithName(studio, "ΩЖ") != missing));
    CHECK((pictureWithName(studio, "第一") == first));
}

TEST_CASE("At a scale that is no whole number a word is as sharp on one row as on the next", "[opengl]")
{
    const float scale = GENERATE(1.25F, 1.5F);
    constexpr int rows = 4;
    Studio studio;
    studio.say(fmt::format("set display.scale {}; spawn spearman 0 0 0 count={}", scale, 2 * rows));
    for (int row = 1; row <= rows; ++row) {
        studio.say(fmt::format("group {0} {1}; rename {0} HEFT", row, row + rows));
    }
    studio.say("pause on; wait 5000");
    studio.drawFrame(Seconds(0.6));
    const Picture picture = studio.host.renderer().readPicture();

    std::vector<int> solidPixelsByRow;
    for (const Widget& widget : studio.host.interface().widgets()) {
        if (std::string_view(widget.label) != "HEFT" || widget.kind != Widget::Kind::Text) {
            continue;
        }
        constexpr int redOfSolidText = 235;
        int& solid = solidPixelsByRow.emplace_back();
        const glm::ivec2 low = widget.area.low * scale;
        const glm::ivec2 high = widget.area.high * scale;
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                const int pixel = (picture.size.y - 1 - y) * picture.size.x + x;
                solid += picture.rowsFromBottom[std::size_t{3} * pixel] >= redOfSolidText ? 1 : 0;
            }
        }
    }
    CAPTURE(scale, solidPixelsByRow);
    REQUIRE(solidPixelsByRow.size() == rows);
    CHECK(std::ranges::min(solidPixelsByRow) * 10 > std::ranges::max(solidPixelsByRow) * 9);
}

TEST_CASE("The panels are drawn as before when their scale has changed and changed back", "[opengl]")
{
    Studio studio;
    studio.say("pause on; wait 5000");
    const auto before = studio.picture();
    studio.say("set display.scale 1.5");
    studio.picture();
    studio.say("set display.scale 1; wait 50");
    CHECK((studio.picture() == before));
}

} // namespace echelon::test
