#include "support/files.hpp"
#include "support/player.hpp"
#include "support/process.hpp"

namespace echelon::test {

namespace {

// Any change to how the simulation behaves, or to the shipped rules, changes this. Take the new one from the
// failure, and have .ci/full confirm it with the other compiler, build types and instruction paths.
constexpr std::string_view pinnedHash = "3bce580a4c9d7237";

/// `meanwhile` is console lines that are run twice on the way.
std::string statusAfterBattle(const char* display, const char* threads, const std::string& meanwhile = {})
{
    const auto ending =
        runGame({display, "--threads", threads, "--scenario",
                 (sourceFolder() / "tests/fixtures/pinned-battle.toml").string(), "--script", "-"},
                fmt::format("work 1 trench -6 3 34 6 3 34\ntick 120\n{0}\nfill -20 3 -3 -8 5 -2 stone\nfill "
                            "8 0 -4 14 2 4 air\ntick 200\n{0}\ntick 180\nstatus",
                            meanwhile),
                {"ASAN_OPTIONS=detect_leaks=0"});
    INFO(ending.errors);
    REQUIRE(ending.status == 0);
    return ending.output.substr(ending.output.rfind('{'));
}

} // namespace

TEST_CASE("A battle with terrain edits ends on the pinned hash with any number of threads", "[threads]")
{
    CHECK(mentions(statusAfterBattle("--headless", GENERATE("1", "2", "4")), pinnedHash));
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

} // namespace echelon::test
