#include "support/catch.hpp"
#include "support/files.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"
#include "echelon/base/toml.hpp"

namespace echelon::test {
namespace {

std::string problemWith(std::string_view text)
{
    const auto file = TomlFile::parse(text, "unit.toml");
    if (!file) {
        return file.error().message;
    }
    file->root().number("speed", {1, 10});
    file->root().table("look").text("colour", "red");
    return errorOf(file->finish());
}

} // namespace

TEST_CASE("A number must be all of its text")
{
    CHECK(parseNumber("+1.5") == 1.5);
    CHECK(parseNumber("-2e2") == -200.0);
    for (const char* wrong : {"", "1,5", "1.5m", "nan", "inf", "1e999", "+-1"}) {
        CHECK_FALSE(parseNumber(wrong));
    }
}

TEST_CASE("Text files read the same whatever their marks and line ends")
{
    using namespace std::string_view_literals;
    const TempFolder folder;
    for (const std::string_view bytes : {"é\nb"sv, "\xEF\xBB\xBFé\r\nb\r\n"sv, "é\rb\r"sv,
                                         "\xFF\xFE\xE9\0\n\0b\0"sv, "\xFE\xFF\0\xE9\0\n\0b"sv}) {
        const std::string text = must(readTextFile(folder.write("file", bytes), mebibyte));
        CHECK(splitLines(text) == std::vector<std::string_view>{"é", "b"});
    }
}

TEST_CASE("A file that cannot be used is named with the cause")
{
    const TempFolder folder;
    CHECK(mentions(errorOf(readTextFile(folder.path() / "none", mebibyte)),
                   "none: cannot be read: No such file"));
    CHECK(mentions(errorOf(readTextFile(folder.path(), mebibyte)), "folder"));
    CHECK(mentions(errorOf(readTextFile("/dev/zero", mebibyte)), "limit of 1 MiB"));
    CHECK(mentions(errorOf(replaceFile(folder.path() / "no" / "file", "x")), "cannot be written"));
}

TEST_CASE("Mistakes in TOML are reported with their line")
{
    CHECK(problemWith("speed = 4") == "no error");
    CHECK(problemWith("\nspead = 4") == "unit.toml:2: unknown key 'spead'; did you mean 'speed'?");
    CHECK(problemWith("speed = 4\n[look]\ncolor = 'x'") ==
          "unit.toml:3: unknown key 'color'; did you mean 'colour'?");
    CHECK(problemWith("speed = 40") == "unit.toml:1: 'speed': must be a number from 1 to 10");
    CHECK(problemWith("speed = nan") == "unit.toml:1: 'speed': must be a number from 1 to 10");
    CHECK(problemWith("") == "unit.toml:1: 'speed' is missing");
    CHECK(mentions(problemWith("\n\nspeed = = 4"), "unit.toml:3:"));
}

TEST_CASE("TOML nested beyond reason is refused and does not overflow the stack")
{
    std::string dotted = "a";
    for (int i = 0; i < 100'000; ++i) {
        dotted += ".a";
    }
    CHECK(mentions(problemWith(dotted + " = 1"), "unit.toml:1"));
    CHECK(mentions(problemWith("speed = " + std::string(100'000, '[')), "unit.toml:1"));
}

TEST_CASE("The player's text is shortened and made printable in messages")
{
    CHECK(inQuotes("Légion") == "'Légion'");
    CHECK(inQuotes("a\x1b[2J\xff") == "'a?[2J?'");
    CHECK(inQuotes(std::string(1000, 'x')).size() < 70);
}

} // namespace echelon::test
