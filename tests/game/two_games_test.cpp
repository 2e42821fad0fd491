// The player's files, when a second game is running or he has made one read-only.
#include "support/files.hpp"
#include "support/player.hpp"
#include "support/process.hpp"

#include <future>
#include <latch>

namespace echelon::test {
namespace {

namespace fs = std::filesystem;

void makeReadOnly(const fs::path& file)
{
    fs::permissions(file, fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
}

std::ptrdiff_t countFilesIn(const fs::path& folder)
{
    return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

/// Runs `work(0)` and `work(1)` at one moment.
void together(const std::function<void(int)>& work)
{
    std::latch start(2);
    const auto run = [&](int which) {
        start.arrive_and_wait();
        work(which);
    };
    auto other = std::async(std::launch::async, run, 1);
    run(0);
    other.get();
}

} // namespace

TEST_CASE("Two games that save under one name at one moment all succeed and leave a whole file")
{
    const TempFolder folder;
    const fs::path save = folder.path() / "both.save";
    const std::vector<std::string> command{ECHELON_PROGRAM, "--headless", "--scenario",
                                           "flat",          "--script",   "-"};
    std::array<Process, 2> games{Process(command), Process(command)};
    games[1].writeLine("spawn spearman 0 0 0 count=500");
    games[1].readLine();
    int saved = 0;
    int whole = 0;
    for (int round = 0; round < 200; ++round) {
        for (Process& game : games) {
            game.writeLine("save " + save.string());
        }
        for (Process& game : games) {
            saved += game.readLine() == R"({"ok":true})" ? 1 : 0;
            const auto file = RecordFile::read(save, FileKind::Save);
            whole += file && file->expect({RecordKind::Summary, RecordKind::Match}) ? 1 : 0;
        }
    }
    CHECK(saved == 400);
    CHECK(whole == 400);
    CHECK(countFilesIn(folder.path()) == 1);
}

TEST_CASE("A file that the player made read-only is kept and he is told")
{
    const std::string command = GENERATE("save", "save-map", "preset save");
    const TempFolder folder;
    const fs::path file = folder.write("mine", "precious");
    makeReadOnly(file);
    Player player;
    CHECK(mentions(player.ask(command + ' ' + file.string()).error, "mine: the file is read-only"));
    CHECK(mentions(runGame({"--headless", "--record", file.string()}).errors, "mine: the file is read-only"));
    CHECK((contentsOf(file) == "precious"));
    CHECK(countFilesIn(folder.path()) == 1);
}

TEST_CASE("A quick save that is read-only is refused on the screen and autosaves go round one")
{
    const TempFolder home;
    Player player({.scenario = "flat", .size = 32}, home.path());
    const auto keep = [&](std::string_view name) {
        const fs::path path = must(player.game().library().prepare(FileKind::Save, name));
        must(player.game().save(path, name));
        makeReadOnly(path);
    };
    keep("Autosave 1");
    for (int turn = 0; turn < 2 * Library::autosaveCount; ++turn) {
        player.say("tick 1");
        player.game().autosave();
        player.game().finishWriting();
    }
    CHECK(player.game().takeWarnings().empty());

    keep(Library::quickSaveName);
    player.tap("f5");
    player.game().finishWriting();
    CHECK(mentions(player.lastNotice(), "read-only"));
    for (const Library::Entry& entry : player.game().library().list(FileKind::Save)) {
        const bool wasKept = entry.summary.name == "Autosave 1";
        CHECK((entry.summary.tick == 0) == wasKept);
    }
}

TEST_CASE("A save that only its owner may read stays so when it is replaced")
{
    const TempFolder folder;
    const fs::path file = folder.write("mine", "old");
    constexpr fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, ownerOnly);
    Player().say("save " + file.string());
    CHECK(fs::status(file).permissions() == ownerOnly);
}

TEST_CASE("A second game is refused the file that the first is recording to")
{
    const TempFolder folder;
    const std::string replay = (folder.path() / "a.replay").string();
    Process first({ECHELON_PROGRAM, "--headless", "--scenario", "flat", "--record", replay, "--script", "-"});
    first.writeLine("tick 50");
    first.readLine();
    const auto second = runGame({"--headless", "--scenario", "flat", "--record", replay});
    CHECK(second.status == 1);
    CHECK(mentions(second.errors, "a.replay: another game is writing this file"));
    CHECK(first.finish().status == 0);
    CHECK(mentions(runGame({"--headless", "--replay", replay}).output, R"("tick":50,)"));
}

TEST_CASE("Two games that start at one moment each get a recording of their own")
{
    constexpr int rounds = 30;
    const TempFolder home;
    const MatchChoice small{.scenario = "flat", .size = 32};
    const std::array<Player, 2> players{Player(small, home.path()), Player(small, home.path())};
    for (int round = 0; round < rounds; ++round) {
        together([&](int which) { players[which].game().tick(); });
        for (const Player& player : players) {
            must(player.game().start(small));
            CHECK(player.game().takeWarnings().empty());
        }
    }
    CHECK(countFilesIn(home.path() / "replays") == 2 * rounds);
}

TEST_CASE("Pruning leaves a recording that another game is making or that is read-only")
{
    const TempFolder home;
    Player other({.scenario = "flat", .size = 32}, home.path());
    other.say("tick 30");
    other.game().finishWriting();
    const fs::path kept = home.write("replays/auto-00000000000001.replay", "old");
    const fs::path pruned = home.write("replays/auto-00000000000002.replay", "old");
    home.write("replays/auto-99999999999999.replay", "the newest");
    makeReadOnly(kept);
    Library(home.path()).pruneRecordings(1);
    CHECK(exists(other.game().recording()));
    CHECK(exists(kept));
    CHECK_FALSE(exists(pruned));
}

TEST_CASE("Two games keep each other's changes to the settings")
{
    const TempFolder home;
    const MatchChoice small{.scenario = "flat", .size = 32};
    std::array<Player, 2> players{Player(small, home.path()), Player(small, home.path())};
    const std::array names{"sound.volume", "display.haze"};
    const std::array actions{Action::Stop, Action::Hold};
    const std::array chords{must(Chord::parse("alt+f5")), must(Chord::parse("alt+f6"))};
    for (int round = 1; round <= 8; ++round) {
        const double value = round / 8.0;
        together([&](int which) {
            Game& game = players[which].game();
            KeyBindings keys = game.settings().keys;
            keys.bind(actions[which], {chords[which]});
            game.setKeys(keys);
            must(game.setTunable(names[which], value));
            game.remember(names[which]);
        });
        const Player next(small, home.path());
        for (int which = 0; which < 2; ++which) {
            CHECK(must(next.game().tunable(names[which])).value == value);
            CHECK((next.game().settings().keys.chordsOf(actions[which]) == std::vector{chords[which]}));
        }
    }
}

TEST_CASE("Settings that are damaged while the game runs are not written over")
{
    const TempFolder home;
    Player player({.scenario = "flat", .size = 32}, home.path());
    const fs::path file = home.write("settings.toml", "[keys]\nstop = half typed");
    player.game().remember("sound.volume");
    CHECK(mentions(player.lastNotice(), "settings.toml:2"));
    CHECK(contentsOf(file) == "[keys]\nstop = half typed");
}

} // namespace echelon::test
