#include "remote.hpp"

#include "catch.hpp"
#include "delay.hpp"

#include "echelon/base/text.hpp"

#include <glm/common.hpp>
#include <png.h>

namespace echelon::test {
namespace {

constexpr std::array<std::string_view, 7> looks{"units",  "groups",  "teams",     "block",
                                                "status", "widgets", "screenshot"};

std::vector<std::string> with(std::vector<std::string> first, const std::vector<std::string>& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace

int Screenshot::count(glm::ivec2 low, glm::ivec2 high, glm::ivec3 colour) const
{
    constexpr int tolerance = 30;
    int found = 0;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const glm::ivec3 off = glm::abs(glm::ivec3(pixels.at(y * size.x + x)) - colour);
            found += std::max({off.r, off.g, off.b}) < tolerance ? 1 : 0;
        }
    }
    return found;
}

Remote::Remote(const std::vector<std::string>& flags, std::vector<std::string> environment)
    : process_(
          with({ECHELON_PROGRAM, "--script", "-", "--command-delay", std::to_string(commandDelayOfTests())},
               flags),
          with(std::move(environment),
               {"XDG_DATA_HOME=" + home_.path().string(), "ASAN_OPTIONS=detect_leaks=0"}))
{
}

void Remote::awaitAnswersBefore(std::string_view line)
{
    const std::string_view command = splitWords(line).at(0);
    mayAwaitAnswers_ = mayAwaitAnswers_ || command == "press" || command == "release" || command == "click";
    if (commandDelayOfTests() > 0 && std::ranges::count(looks, command) != 0 &&
        std::exchange(mayAwaitAnswers_, false)) {
        say(fmt::format("wait 10; tick {}; wait 30", commandDelayOfTests()));
    }
}

Json Remote::say(std::string_view lines)
{
    const std::size_t end = lines.find(';');
    awaitAnswersBefore(lines.substr(0, end));
    process_.writeLine(std::string(lines.substr(0, end)));
    const std::string answer = process_.readLine();
    if (!answer.starts_with(R"({"ok":true)")) {
        FAIL(lines.substr(0, end) << ": " << answer << process_.finish().errors);
    }
    return end == std::string_view::npos ? Json::parse(answer) : say(lines.substr(end + 1));
}

void Remote::await(std::string_view query, const std::function<bool(const Json&)>& passes)
{
    constexpr int mostTries = 1200;
    for (int tries = 0; !passes(say(query)); ++tries) {
        if (tries == mostTries) {
            FAIL("gave up waiting: " << say(query).dump());
        }
        say("wait 50");
    }
    SUCCEED();
}

glm::vec2 Remote::project(double x, double y, double z)
{
    const Json screen = say(fmt::format("project {} {} {}", x, y, z))["screen"];
    return {screen[0].get<float>(), screen[1].get<float>()};
}

Screenshot Remote::screenshot()
{
    const std::string path = (home_.path() / "écran 1.png").string();
    say("screenshot " + path);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_file(&image, path.c_str()) != 0);
    image.format = PNG_FORMAT_RGB;
    Screenshot shot{{image.width, image.height},
                    std::vector<glm::u8vec3>(std::size_t{image.width} * image.height)};
    REQUIRE(png_image_finish_read(&image, nullptr, shot.pixels.data(), 0, nullptr) != 0);
    return shot;
}

} // namespace echelon::test
