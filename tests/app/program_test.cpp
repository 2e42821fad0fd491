// The real program, from outside: flags, exit status and messages.
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include "echelon/base/text.hpp"

namespace echelon::test {
namespace {

void checkRefusal(const Process::Ending& ending, int status, std::string_view message)
{
    CHECK(ending.status == status);
    CHECK(ending.output.empty());
    CHECK(mentions(ending.errors, message));
    CHECK(std::ranges::count_if(splitLines(ending.errors),
                                [](std::string_view line) { return line.starts_with("echelon: "); }) == 1);
}

} // namespace

TEST_CASE("Help and version exit with 0")
{
    CHECK(mentions(runGame({"--help"}).output, "--scenario NAME_OR_FILE"));
    const auto version = runGame({"--version"});
    CHECK(version.status == 0);
    CHECK(version.output.starts_with("Echelon 0."));
}

TEST_CASE("Wrong flags exit with 2 and one message")
{
    checkRefusal(runGame({"--frobnicate"}), 2, "--frobnicate");
    checkRefusal(runGame({"--size", "big"}), 2, "--size must be like 1280x720");
    checkRefusal(runGame({"--size", "0x0"}), 2, "--size");
    checkRefusal(runGame({"--seed", "-1"}), 2, "--seed");
    checkRefusal(runGame({"--threads", "0"}), 2, "--threads");
    checkRefusal(runGame({"--script"}), 2, "--script");
    checkRefusal(runGame({"--set", "game.sped=2"}), 2, "did you mean 'game.speed'");
    checkRefusal(runGame({"--set", "game.speed=fast"}), 2, "game.speed must be a number");
    checkRefusal(runGame({"--headless", "--offscreen"}), 2, "--headless");
}

TEST_CASE("A file that cannot be used exits with 1 and one message")
{
    const TempFolder folder;
    checkRefusal(runGame({"--headless", "--script", "none.txt"}), 1, "none.txt: cannot be read");
    checkRefusal(runGame({"--headless", "--scenario", "none"}), 1, "no scenario or file 'none'");
    checkRefusal(runGame({"--headless", "--map", folder.write("bad.map", "hello").string()}), 1, "bad.map:1");
    checkRefusal(runGame({"--headless", "--data", folder.path().string()}), 1,
                 "the game's files are not there");
}

TEST_CASE("A missing or broken asset or shader is named")
{
    const std::string file = GENERATE("shaders/unit.frag", "shaders/common.glsl", "assets/models/archer.toml",
                                      "assets/palette.toml", "assets/rules/units.toml", "assets/keys.toml");
    const TempFolder folder;
    for (const char* part : {"assets", "shaders"}) {
        std::filesystem::copy(sourceFolder() / part, folder.path() / part,
                              std::filesystem::copy_options::recursive);
    }
    const std::vector<std::string> flags{"--offscreen", "--scenario",          "flat", "--script", "-",
                                         "--data",      folder.path().string()};
    std::filesystem::remove(folder.path() / file);
    checkRefusal(runGame(flags, "status"), 1, file);
    folder.write(file, "nonsense");
    checkRefusal(runGame(flags, "status"), 1, file);
}

TEST_CASE("Without a display or OpenGL 3.3 it says so and does not run unseen")
{
    const TempFolder home;
    checkRefusal(runGame({"--scenario", "flat"}, {}, {"XDG_DATA_HOME=" + home.path().string()}), 1,
                 "no display");
    checkRefusal(runGame({"--offscreen", "--scenario", "flat"}, {},
                         {"MESA_GL_VERSION_OVERRIDE=3.1", "LIBGL_ALWAYS_SOFTWARE=1"}),
                 1, "OpenGL 3.3 is not available");
}

TEST_CASE("A script answers each command and goes on after a failure and then exits with 1")
{
    const TempFolder folder;
    const std::string script =
        "\xEF\xBB\xBF# a comment\r\n\r\n  get game.speed  \r\nnonsense\r\nget select.exact\r\nquit\r\nstatus";
    const std::string source = GENERATE("-", "file");
    const auto ending = runGame({"--headless", "--set", "game.speed=2", "--set", "select.exact=on",
                                 "--script", source == "-" ? source : folder.write("s.txt", script).string()},
                                script);
    const auto lines = splitLines(ending.output);
    REQUIRE(lines.size() == 4);
    CHECK(lines[0] == R"({"ok":true,"value":2.0})");
    CHECK(lines[1].starts_with(R"({"ok":false,"error":")"));
    CHECK(lines[2] == R"({"ok":true,"value":true})");
    CHECK(mentions(ending.errors, ":4: there is no command 'nonsense'"));
    CHECK(ending.status == 1);
}

TEST_CASE("A map alone gives an empty sandbox and the seed shapes the island")
{
    const TempFolder folder;
    const auto map = folder.write("m.map", "height 1\nwidth 2\nmap\n.@\n");
    const auto ending = runGame({"--headless", "--map", map.string(), "--script", "-"}, "units\nblock 1 0 0");
    CHECK(ending.output == "{\"ok\":true,\"units\":[]}\n{\"ok\":true,\"material\":\"crag\"}\n");
    CHECK(ending.status == 0);

    const auto statusWith = [](const char* seed, const char* threads) {
        return runGame({"--headless", "--seed", seed, "--threads", threads, "--script", "-"},
                       "order 1 move 0 0\ntick 50\nstatus")
            .output;
    };
    CHECK(statusWith("5", "1") == statusWith("5", "2"));
    CHECK(statusWith("5", "1") != statusWith("6", "1"));
}

} // namespace echelon::test
