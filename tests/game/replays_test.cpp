#include "support/files.hpp"
#include "support/player.hpp"

namespace echelon::test {
namespace {

/// A minute and a half of a skirmish, with the hash that it had at some ticks.
struct Recorded {
    Recorded()
    {
        Player player({.scenario = "skirmish"}, home.path());
        const auto play = [&](std::string_view lines) {
            player.say(lines);
            hashes[player.state().tick] = player.session().simulation().hash();
        };
        play("spawn catapult 0 -60 40; tick 100");
        play("order 3 attack-move 0 0; fill -50 3 30 -40 5 31 brick; tick 250");
        play("possess 5; press w; tick 400");
        play("release w; possess none; set combat.lethality 1.5; tick 1060");
        const Units& units = player.state().units;
        play(fmt::format("kill {}", units.idOf(units.handleAt(units.size() - 1))));
        must(player.game().close());
        path = player.game().library().list(FileKind::Replay).at(0).path;
    }

    Verdict verdictOf(const std::string& bytes) const
    {
        Replay replay = must(Replay::open(must(RecordFile::parse(bytes, FileKind::Replay, "test"))));
        return must(verify(replay, Workers()));
    }

    /// As a version would have recorded it in which the order of tick 100 had another goal.
    std::string ofAnotherVersion() const
    {
        const RecordFile file = must(RecordFile::read(path, FileKind::Replay));
        std::string bytes = fileHeader(FileKind::Replay);
        for (const Record& record : file.records()) {
            Bytes contents = must(file.unpack(record));
            if (record.kind == RecordKind::Turns && record.tick == 120) {
                std::vector<Turn> turns;
                const auto traversal = [&](Archive& archive) { archive.field("turns", turns); };
                must(loadState(contents, traversal));
                commandAs<OrderGroup>(turns.front().commands.front().command)->order.goal.point = at(-90, 20);
                contents = saveState(traversal);
            }
            bytes += must(packRecord(record.kind, record.tick, contents));
        }
        return bytes;
    }

    TempFolder home;
    std::filesystem::path path;
    std::map<std::uint32_t, std::uint64_t> hashes;
};

} // namespace

TEST_CASE("Every match is recorded and its replay verifies and plays and seeks to the same states", "[slow]")
{
    const Recorded recorded;
    const Verdict verdict = recorded.verdictOf(contentsOf(recorded.path));
    CHECK_FALSE(verdict.firstTickThatDiffers);
    CHECK(verdict.hash == recorded.hashes.at(1810));

    Player viewer;
    viewer.say("replay " + recorded.path.string() + "; camera 5 5 77; tick 750");
    CHECK(viewer.session().simulation().hash() == recorded.hashes.at(750));
    CHECK(viewer.controls().viewMode() == ViewMode::Overhead);
    CHECK(mentions(viewer.ask("kill 5").error, "can only be watched"));
    for (const std::uint32_t tick : {1810U, 100U, 750U, 350U}) {
        viewer.say(fmt::format("seek {}", tick));
        CHECK(viewer.session().simulation().hash() == recorded.hashes.at(tick));
    }
    CHECK(viewer.controls().camera().distance() == 77);
    viewer.say("tick 5000");
    CHECK(viewer.session().simulation().hash() == recorded.hashes.at(1810));
    CHECK_FALSE(viewer.game().playback()->firstTickThatDiffers);

    const auto teamsInView = [&](const char* eyes) {
        viewer.say(fmt::format("seek 0; camera 0 0 500; watch {}; wait 10", eyes));
        unsigned teams = 0;
        for (const UnitIndex unit : viewer.controls().scene().objectsOnScreen) {
            teams |= bitOf(viewer.client().look().units.profiles[unit].team);
        }
        return teams;
    };
    CHECK(teamsInView("0") == 1);
    CHECK(teamsInView("1") == 2);
    CHECK(teamsInView("all") == 3);
}

TEST_CASE("A replay cut short plays as far as it got and a damaged one is refused")
{
    const Recorded recorded;
    const std::string whole = contentsOf(recorded.path);
    const Verdict verdict = recorded.verdictOf(whole.substr(0, whole.size() / 2));
    CHECK(verdict.tick == 1200);
    CHECK_FALSE(verdict.firstTickThatDiffers);

    const RecordFile file = must(RecordFile::read(recorded.path, FileKind::Replay));
    const Record fifth = file.records().at(6);
    Player viewer;
    must(viewer.game().watch(recorded.home.write("cut.replay", whole.substr(0, fifth.offset + fifth.size) +
                                                                   std::string(4096, '\0'))));
    CHECK(mentions(viewer.lastNotice(), "cut short"));
    viewer.say("tick 500");
    CHECK(viewer.session().simulation().hash() == recorded.hashes.at(100));

    std::string damaged = whole;
    damaged[whole.size() / 2] ^= 1;
    CHECK(mentions(errorOf(viewer.game().watch(recorded.home.write("bad.replay", damaged))),
                   "bad.replay: the file is damaged"));
    CHECK(viewer.state().tick == 100);
}

TEST_CASE("A replay that is no longer reproduced says from which tick and carries on from the next snapshot")
{
    const Recorded recorded;
    const std::string bytes = recorded.ofAnotherVersion();
    const Verdict verdict = recorded.verdictOf(bytes);
    CHECK(verdict.firstTickThatDiffers == 101);
    CHECK(verdict.tick == 600);
    CHECK(mentions(verdict.difference, "unit "));

    Player viewer;
    must(viewer.game().watch(recorded.home.write("old.replay", bytes)));
    viewer.say("tick 350");
    CHECK(mentions(viewer.game().takeWarnings().at(0), "old.replay: from tick 101"));
    CHECK(viewer.session().simulation().hash() != recorded.hashes.at(350));
    viewer.say("tick 400");
    CHECK(viewer.session().simulation().hash() == recorded.hashes.at(750));
}

TEST_CASE("The match under way can be watched to its last tick")
{
    const TempFolder home;
    Player player({.scenario = "flat", .size = 32}, home.path());
    player.say("spawn archer 0 0 0; tick 33");
    must(player.game().watch(player.game().recording()));
    CHECK(player.game().playback()->replay.isComplete());
    CHECK(player.game().playback()->replay.lastTick() == 33);
}

TEST_CASE("The oldest automatic recordings are pruned and other files are left")
{
    const TempFolder home;
    std::filesystem::create_directory(home.path() / "replays");
    const std::string contents(400 << 10, 'x');
    for (const char* name :
         {"auto-00000000000001", "auto-00000000000002", "auto-00000000000003", "auto-mine", "best"}) {
        home.write(fmt::format("replays/{}.replay", name), contents);
    }
    Player player({.scenario = "flat", .size = 32}, home.path());
    player.say("set save.replay-room 1; tick 1");
    CHECK(player.game().library().list(FileKind::Replay).size() == 5);
    CHECK_FALSE(exists(home.path() / "replays/auto-00000000000001.replay"));
}

} // namespace echelon::test
