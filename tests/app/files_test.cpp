// What the real program does to files when it is killed or the disk is full.
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <fmt/format.h>

namespace echelon::test {

TEST_CASE("A kill while saving leaves the earlier save whole and the recording playable")
{
    const TempFolder folder;
    const std::string save = (folder.path() / "a.save").string();
    const std::string replay = (folder.path() / "a.replay").string();
    bool wasCaughtWriting = false;
    for (int attempt = 0; attempt < 200 && !wasCaughtWriting; ++attempt) {
        {
            Process game(
                {ECHELON_PROGRAM, "--headless", "--scenario", "flat", "--record", replay, "--script", "-"});
            game.writeLine("spawn spearman 0 0 0 count=3000\ntick 45\nsave " + save);
            for (int answer = 0; answer < 3; ++answer) {
                REQUIRE(game.readLine().starts_with(R"({"ok":true)"));
            }
            for (int again = 0; again < 100; ++again) {
                game.writeLine("save " + save);
            }
            for (int look = 0; look < 300'000 && !std::filesystem::exists(save + ".part"); ++look) {
            }
            game.kill();
        }
        wasCaughtWriting = std::filesystem::exists(save + ".part");
        CHECK(mentions(runGame({"--headless", "--load", save, "--script", "-"}, "status").output,
                       R"("units":3000)"));
    }
    CHECK(wasCaughtWriting);
    const auto verified = runGame({"--headless", "--replay", replay});
    CHECK(verified.status == 0);
    CHECK(mentions(verified.output, R"("tick":40,)"));
    CHECK(mentions(verified.output, R"("complete":false)"));
}

TEST_CASE("A write that runs out of room is reported and leaves the earlier save whole")
{
    const TempFolder folder;
    const std::string save = (folder.path() / "a.save").string();
    REQUIRE(runGame({"--headless", "--scenario", "flat", "--script", "-"}, "save " + save).status == 0);
    const std::string earlier = contentsOf(save);

    Process game({"sh", "-c", R"(ulimit -f 8 && exec "$0" --headless --record "$1" --script -)",
                  ECHELON_PROGRAM, save + ".replay"});
    game.writeLine("tick 1\nsave " + save + "\nstatus");
    const auto ending = game.finish();
    CHECK(ending.status == 1);
    CHECK(mentions(ending.output, "a.save: cannot be written"));
    CHECK(mentions(ending.output, R"("tick":1,)"));
    CHECK(mentions(ending.errors, "The recording has stopped"));
    CHECK(contentsOf(save) == earlier);
    CHECK_FALSE(std::filesystem::exists(save + ".part"));
}

TEST_CASE("The flags for saves and replays give the documented exit status")
{
    const TempFolder folder;
    const std::string replay = (folder.path() / "a.replay").string();
    const std::string played =
        runGame({"--headless", "--record", replay, "--script", "-"}, "tick 50\nkill 7\nstatus").output;
    const auto verified = runGame({"--headless", "--replay", replay});
    CHECK(verified.status == 0);
    CHECK(mentions(verified.output, played.substr(played.find(R"("hash")"), 25)));
    CHECK(runGame({"--headless", "--replay", replay + "x"}).status == 1);
    CHECK(runGame({"--headless", "--load", replay}).status == 1);
    CHECK(runGame({"--headless", "--record", replay + "/x"}).status == 1);
    CHECK(runGame({"--headless", "--load", replay, "--scenario", "flat"}).status == 2);
}

} // namespace echelon::test
