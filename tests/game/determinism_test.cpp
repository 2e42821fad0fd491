#include "support/files.hpp"
#include "support/player.hpp"
#include "support/process.hpp"

#include "echelon/base/text.hpp"

#include <nlohmann/json.hpp>

namespace echelon::test {

namespace {

// Any change to how the simulation behaves, or to the shipped rules, changes this. Take the new one from the
// failure, and have .ci/full confirm it with the other compiler, build types and systems.
constexpr std::string_view pinnedHash = "19aa228e344d1384";

/// `meanwhile` is console lines that are run twice on the way.
std::string statusAfterBattle(const char* display, const char* threads, const std::string& meanwhile = {})
{
    const std::filesystem::path fixtures = sourceFolder() / "tests/fixtures";
    const std::string lines = contentsOf(fixtures / "pinned-battle.txt");
    std::string script;
    for (const std::string_view line : splitLines(lines)) {
        script += fmt::format("{}\n", line == "# meanwhile" ? meanwhile : line);
    }
    const auto ending = runGame({display, "--threads", threads, "--scenario",
                                 (fixtures / "pinned-battle.toml").string(), "--script", "-"},
                                script);
    INFO(ending.errors);
    REQUIRE(ending.status == 0);
    return ending.output.substr(ending.output.rfind('{'));
}

} // namespace

TEST_CASE("A battle with terrain edits ends on the pinned hash with any number of threads", "[threads]")
{
    CHECK(mentions(statusAfterBattle("--headless", GENERATE("1", "2", "3", "4")), pinnedHash));
}

TEST_CASE("Drawing and the camera and the selection never change the hash")
{
    const TempFolder folder;
    CHECK(mentions(statusAfterBattle("--offscreen", "2",
                                     "camera 9 9 70 yaw=40\npress f2\nmouse 300 200\npress mouse-left\nmouse "
                                     "900 500\ntick 0\npath 0 0 40 40 units=50\nscreenshot " +
                                         (folder.path() / "a.png").string()),
                   pinnedHash));
}

TEST_CASE("The console tells what each stage of a tick and each pass of a picture took")
{
    const TempFolder folder;
    const auto ending =
        runGame({"--offscreen", "--scenario", "skirmish", "--script", "-"},
                fmt::format("tick 3\ntimings\nscreenshot {}\ntimings\n", (folder.path() / "a.png").string()));
    const std::vector<std::string_view> lines = splitLines(ending.output);
    REQUIRE(lines.size() >= 4);
    const auto before = nlohmann::json::parse(lines[1]);
    CHECK(before["stages"].size() == tickPhaseNames.size());
    CHECK(before["stages"]["guidance"].is_number());
    CHECK(before["passes"].is_null());
    const auto after = nlohmann::json::parse(lines[3]);
    CHECK(after["passes"].size() == renderPassNames.size());
    CHECK(after["passes"]["terrain"] >= 0);
}

TEST_CASE("A fight large enough to be shared among threads ends as it does on one", "[threads]")
{
    const TempFolder folder;
    const std::string scenario = folder.write("field.toml", "title = 'Field'").string();
    // Men asleep among their enemies, so that each thread wakes some whom the others are looking at.
    const auto statusWith = [&](const char* threads) {
        const auto ending =
            runGame({"--headless", "--threads", threads, "--scenario", scenario, "--script", "-"},
                    "spawn spearman 0 0 16 count=700\nspawn archer 0 0 44 count=400\n"
                    "spawn tower 0 22 0\ntick 40\n"
                    "spawn spearman 1 0 -16 count=700 facing=180\n"
                    "spawn archer 1 30 22 count=400\nspawn cavalry 1 -24 16 count=200\n"
                    "tick 400\nstatus");
        INFO(ending.errors);
        REQUIRE(ending.status == 0);
        return nlohmann::json::parse(ending.output.substr(ending.output.rfind('{')));
    };
    const auto shared = statusWith("4");
    CHECK(shared["units"] < 2300);
    CHECK(shared["hash"] == statusWith("1")["hash"]);
}

} // namespace echelon::test
