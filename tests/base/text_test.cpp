#include "support/catch.hpp"
#include "support/files.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/phrase.hpp"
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
    for (const char* wrong : {"", "1,5", "1.5m", "nan", "inf", "1e999", "+-1", " 1", "0x10", "1e"}) {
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

TEST_CASE("UTF-16 opens with letters of two units and when it is cut short or has half a letter")
{
    using namespace std::string_view_literals;
    const TempFolder folder;
    const auto textOf = [&](std::string_view bytes) {
        return must(readTextFile(folder.write("file", bytes), mebibyte));
    };
    CHECK(textOf("\xFF\xFE\x2C\x7B\x42\xD8\xB7\xDF"sv) == "第𠮷");
    CHECK(textOf("\xFE\xFF\x7B\x2C\xD8\x42\xDF\xB7"sv) == "第𠮷");
    CHECK(textOf("\xFF\xFE"sv).empty());
    CHECK(textOf("\xFF\xFEx\0y"sv) == "x");
    CHECK(textOf("\xFF\xFEx\0\x42\xD8"sv).starts_with('x'));
    CHECK(textOf("\xFF\xFE#\0\xB7\xDF\n\0x\0"sv).ends_with("\nx"));
    CHECK(textOf("# caf\xE9\nx"sv) == "# caf\xE9\nx");
}

TEST_CASE("Text is cut between letters and only well-formed text is printable")
{
    std::string letters;
    for (int i = 0; i < 200; ++i) {
        letters += "第";
    }
    CHECK(std::string_view(Phrase("{}", letters)) == letters.substr(0, 510));
    CHECK(inQuotes("x" + letters) == "'x" + letters.substr(0, 57) + "...'");
    CHECK(isPrintable("Légion 第一 𠮷"));
    for (const char* wrong : {"a\tb", "\x7f", "caf\xE9", "\xE7\xAC", "\xC0\xAF", "\xED\xA0\x80"}) {
        CHECK_FALSE(isPrintable(wrong));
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

TEST_CASE("A tunable is read from TOML under its former name, and the present one wins")
{
    const TunableInfo info{.name = "march.hurry", .high = 9, .formerly = "walk.haste"};
    const auto outcomeOf = [&](std::string_view text) {
        const TomlFile file = must(TomlFile::parse(text, "preset.toml"));
        const auto value = file.root().tunable(info);
        return file.finish() ? fmt::format("{}", value.value_or(-1)) : errorOf(file.finish());
    };
    CHECK(outcomeOf("") == "-1");
    CHECK(outcomeOf("march.hurry = 2") == "2");
    CHECK(outcomeOf("walk.haste = 3") == "3");
    CHECK(outcomeOf("'walk.haste' = 3") == "3");
    CHECK(outcomeOf("march.hurry = 2\nwalk.haste = 3") == "2");
    CHECK(mentions(outcomeOf("\nwalk.haste = 30"), "preset.toml:2: 'haste'"));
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
