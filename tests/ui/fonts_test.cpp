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
