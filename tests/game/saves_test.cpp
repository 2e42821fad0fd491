#include "support/files.hpp"
#include "support/player.hpp"

#include "echelon/base/varint.hpp"

#include <nlohmann/json.hpp>

namespace echelon::test {
namespace {

struct Keeper : Player {
    using Player::Player;

    std::string file() const { return (folder.path() / "a match.save").string(); }
    void save() { say("save " + file()); }
    void loadFrom(const Keeper& other) { say("load " + other.file()); }
    std::string differenceFrom(const Player& other) const
    {
        return describeDifference(state(), other.state()).value_or("none");
    }
    std::string errorOfLoading(std::string_view bytes)
    {
        return ask("load " + folder.write("bad.save", bytes).string()).error;
    }

    TempFolder folder;
};

/// Those in the table that a stored state begins with.
std::vector<std::string_view> fieldNamesIn(std::span<const std::uint8_t> stored)
{
    std::vector<std::string_view> names(takeVarint(stored).value_or(0));
    for (std::string_view& name : names) {
        const std::size_t length = takeVarint(stored).value_or(0);
        name = {reinterpret_cast<const char*>(stored.data()), length};
        stored = stored.subspan(length);
    }
    return names;
}

Result<> loadStored(Game& game, const Bytes& stored)
{
    const std::string file =
        must(Summary().beginFile(FileKind::Save)) + must(packRecord(RecordKind::Match, 0, stored));
    return game.load(must(RecordFile::parse(file, FileKind::Save, "a.save")));
}

} // namespace

TEST_CASE(
    "A save in mid-march after edits keeps terrain and hierarchy and orders and is the same 1000 ticks later")
{
    Keeper original({.scenario = "skirmish"});
    original.say("tick 400; fill -50 3 30 -30 6 31 brick; fill -64 0 44 -60 2 46 air; subgroup 1 5 6 7 8; "
                 "order 1 attack-move 0 0; order 1 patrol -40 40 queue; work 7 trench -70 3 36 -60 3 36; "
                 "recruit 3 archer; tick 90");
    original.save();
    Keeper loaded;
    loaded.loadFrom(original);
    for (const char* query : {"tick 0", "groups", "units", "status", "block -40 4 30", "block -62 1 45"}) {
        CHECK(loaded.ask(query).json == original.ask(query).json);
    }
    original.say("tick 1000");
    loaded.say("tick 1000");
    CHECK(loaded.differenceFrom(original) == "none");
    CHECK(saveState(reading(loaded.session().info())) == saveState(reading(original.session().info())));
}

TEST_CASE("Saving and loading at every tick of a small scene changes nothing", "[slow]")
{
    const char* scene = GENERATE(
        "spawn spearman 0 0 14 count=16; spawn archer 1 0 -14 count=9; spawn catapult 1 12 -20; group 1 2 3 "
        "4 5 6 7 8 9 10 11 12 13 14 15 16; "
        "group 17 18 19 20 21 22 23 24 25 26; order 1 flank 20; order 2 attack 1",
        "fill -24 0 0 -2 2 1 stone; fill 1 0 0 23 2 1 stone; spawn cavalry 0 5 12 count=9; group 1 2 3 4 5 6 "
        "7 8 9; order 1 patrol -8 -12",
        "spawn sapper 0 0 6 count=4; group 1 2 3 4; work 1 wall -3 0 0 3 0 0; order 1 erect tower 9 9 queue",
        "spawn spearman 0 0 6 count=5; group 1 2 3 4 5; possess 1; look 30 10; press w; press space; wait "
        "10");
    CAPTURE(scene);
    Keeper unsaved({.scenario = "flat", .size = 48});
    Keeper saved({.scenario = "flat", .size = 48});
    unsaved.say(scene);
    saved.say(scene);
    for (int tick = 0; tick < 240; ++tick) {
        CAPTURE(tick);
        const SavedMatch copy = saved.session().copy();
        must(saved.game().load(must(RecordFile::parse(
            must(Summary().beginFile(FileKind::Save)) + must(copy.packed()), FileKind::Save, "copy"))));
        if (!saved.state().avatars.empty()) {
            saved.say("press w; press space; wait 1");
        }
        saved.say("tick 1");
        unsaved.say("tick 1");
        REQUIRE(saved.differenceFrom(unsaved) == "none");
    }
}

TEST_CASE("A save of twenty thousand in battle goes on as the match that was never saved", "[slow]")
{
    Keeper original({.scenario = "grand-battle"});
    original.say("tick 820");
    original.save();
    Keeper loaded;
    loaded.loadFrom(original);
    original.say("tick 40");
    loaded.say("tick 40");
    CHECK(loaded.differenceFrom(original) == "none");
    CHECK(loaded.state().units.deaths() > 0);
}

TEST_CASE("A save keeps the selection and control groups and camera and its own rules and tunables")
{
    Keeper original;
    original.say("spawn spearman 0 0 0 count=4; set formation.spacing 1.7; press f2; wait 10");
    original.tap("ctrl+3");
    const Men archers = original.spawn(20, 0, 2, "archer");
    original.controls().selecting().select(archers);
    original.say("camera 11 -7 33 yaw=71 pitch=28; cutaway 5");
    SavedMatch changed = original.session().copy();
    changed.state.rules.types.front().label = "Pikeman";
    must(writeSave(original.file(), "x", changed));

    Keeper loaded({.scenario = "tutorial"});
    loaded.loadFrom(original);
    for (const char* query : {"selection", "project 3 1 4", "get formation.spacing"}) {
        CHECK(loaded.ask(query).json == original.ask(query).json);
    }
    CHECK(loaded.controls().cutaway() == 5);
    CHECK(loaded.state().rules.types.front().label == "Pikeman");
    CHECK(loaded.session().info().isSandbox);
    loaded.tap("3");
    CHECK(loaded.ask("selection").json == R"({"ok":true,"ids":[1,2,3,4]})");
}

TEST_CASE("A mismatch names the unit and the field")
{
    Keeper player;
    player.say("spawn spearman 0 0 0; spawn archer 0 5 0; kill 1; spawn sapper 0 9 0");
    SavedMatch changed = player.session().copy();
    changed.state.units.profiles[1].health = 7;
    must(writeSave(player.file(), "x", changed));
    CHECK(
        mentions(player.ask("compare " + player.file()).json, "unit 3 (sapper), units.profiles[1].health: "));
    player.save();
    CHECK(player.ask("compare " + player.file()).json == R"({"ok":true,"difference":null})");
}

TEST_CASE(
    "A truncated or damaged or foreign or newer save is refused with the cause and the match is untouched")
{
    Keeper player({.scenario = "flat", .size = 32});
    player.say("spawn spearman 0 0 0 count=4; group 1 2; order 1 move 9 9; tick 5");
    player.save();
    const std::string whole = contentsOf(player.file());
    player.say("tick 5");
    const Session* session = &player.session();
    const std::uint64_t hash = session->simulation().hash();

    for (std::size_t i = 1; i < whole.size(); i += i < 100 ? 1 : 7) {
        CAPTURE(i);
        CHECK(mentions(player.errorOfLoading(whole.substr(0, i)), "bad.save: the file is cut short"));
        std::string flipped = whole;
        flipped[i] ^= 0x10;
        CHECK(mentions(player.errorOfLoading(flipped),
                       i < 12 ? "bad.save: this" : "bad.save: the file is damaged: the checksum"));
    }
    CHECK(mentions(player.errorOfLoading(""), "the file is empty"));
    CHECK(mentions(player.errorOfLoading("title = 'A scenario'\n"), "this is not an Echelon save"));
    CHECK(mentions(player.errorOfLoading(whole + "more"), "damaged"));
    CHECK(mentions(player.errorOfLoading(fileHeader(FileKind::Replay)), "this is a replay, not a save"));
    CHECK(mentions(player.errorOfLoading(std::string(whole).replace(8, 1, 1, '\x63')),
                   "from a newer Echelon (format 99"));
    CHECK(mentions(player.ask("load " + player.folder.path().string()).error, "a folder"));
    CHECK(&player.session() == session);
    CHECK(session->simulation().hash() == hash);
}

TEST_CASE("A save that is wrong behind its checksum is refused with the place")
{
    using Change = void (*)(MatchState&);
    const auto [change, expected] = GENERATE(table<Change, const char*>({
        {[](MatchState& state) { state.units.profiles[0].team = Team{8}; },
         "units.profiles[0].team: it is out of range"},
        {[](MatchState& state) { state.units.profiles[1].type = TypeId{99}; },
         "unit 2: there is no such type"},
        {[](MatchState& state) { state.units.positions.x[0] = 900_fx; }, "unit 1: he is outside the world"},
        {[](MatchState& state) { state.units.assignments[0].trail = 5; }, "unit 1: his trail"},
        {[](MatchState& state) { state.units.posts.pop_back(); }, "differ in length"},
        {[](MatchState& state) { state.groups.all()[0].members[1].slot = 777; }, "group 1: a member is dead"},
        {[](MatchState& state) { state.groups.all()[0].parent = state.groups.all()[0].handle; },
         "group 1: its parent"},
        {[](MatchState& state) { state.groups.all()[0].march->trails.clear(); },
         "group 1: its march has no route"},
        {[](MatchState& state) { state.rules.types[0].model = "../../x"; }, "rules.types[0]: a name"},
        {[](MatchState& state) { state.tunables.trainingRate = 0_fx; },
         "tunables.supply.training-rate: it is out of range"},
        {[](MatchState& state) { state.rules.types[0].weapon.reload = 0_fx; },
         "weapon.reload: it is out of range"},
        {[](MatchState& state) { state.sides.pop_back(); }, "the teams' maps"},
    }));
    Keeper player({.scenario = "flat", .size = 32});
    player.say("spawn spearman 0 0 0 count=4; group 1 2; order 1 move 9 9; tick 5");
    SavedMatch changed = player.session().copy();
    change(changed.state);
    must(writeSave(player.file(), "x", changed));
    CHECK(mentions(player.ask("load " + player.file()).error, expected));
}

TEST_CASE("A save that lacks any one field is refused or else plays on and can be saved again")
{
    // Men would give away much that is missing, such as their types or the ground under them.
    const bool hasMen = GENERATE(false, true);
    Player player({.scenario = "flat", .size = 32});
    if (hasMen) {
        player.say("spawn spearman 0 0 0 count=4; group 1 2; order 1 move 9 9; tick 5");
    }
    player.moveTo(player.groundAt(0, 0));
    const Bytes whole = saveState(reading(player.session().copy()));
    const std::vector<std::string_view> names = fieldNamesIn(whole);
    REQUIRE(std::ranges::count(names, "rules") == 1);

    for (const std::string_view name : names) {
        CAPTURE(hasMen, name);
        Bytes lacking = whole;
        lacking[name.data() - reinterpret_cast<const char*>(whole.data())] = '?';
        const Result<> loaded = loadStored(player.game(), lacking);
        if (name == "rules" || name == "world") {
            CHECK(mentions(errorOf(loaded), std::string(name) + ": it is missing"));
        } else if (loaded) {
            player.say("tick 2; wait 10");
            CHECK(errorOf(loadStored(player.game(), saveState(reading(player.session().copy())))) ==
                  "no error");
        }
    }
}

TEST_CASE("The files of format 1 still open whole")
{
    const std::filesystem::path folder = sourceFolder() / "tests/fixtures/format-1";
    Player player({.scenario = "flat", .map = folder / "hill.terrain"});
    CHECK(player.state().world.at({3, 2, 3}) == Material::Brick);

    must(player.game().load(folder / "battle.save"));
    for (const char* query : {"units", "groups", "selection"}) {
        // Later versions may answer with more fields, but must keep these.
        const auto then = nlohmann::json::parse(contentsOf(folder / fmt::format("battle-{}.json", query)));
        const auto now = nlohmann::json::parse(player.ask(query).json);
        for (const auto& change : nlohmann::json::diff(then, now)) {
            CHECK(change["op"] == "add");
        }
    }
    CHECK(player.state().productionQueues.at(0).batches.size() == 1);
    player.say("tick 200");
    CHECK(errorOf(validate(player.state())) == "no error");

    must(player.game().watch(folder / "battle.replay"));
    player.say("tick 100");
    CHECK(player.state().tick == 40);
    CHECK(player.state().units.size() == 10);
}

TEST_CASE("Quick save and load and rotating autosaves and names that are not paths")
{
    const TempFolder home;
    Player player({.scenario = "flat", .size = 32}, home.path());
    const Library& library = player.game().library();
    player.tap("f9");
    CHECK(player.lastNotice() == "There is no quick save yet");
    player.say("spawn spearman 0 0 0");
    player.tap("f5");
    player.say("kill 1");
    player.tap("f9");
    CHECK(player.state().units.size() == 1);

    player.say("set save.autosave 1");
    for (int minute = 0; minute < 5; ++minute) {
        player.say("tick 1200");
        player.game().finishWriting();
    }
    const auto saves = library.list(FileKind::Save);
    REQUIRE(saves.size() == 4);
    CHECK(saves[0].summary.tick / 1200 == 5);
    CHECK(saves[2].summary.tick / 1200 == 3);
    CHECK(saves[3].summary.name == "Quick save");

    for (const char* name : {"../../évasion", "CON", "con", "a/b %s {}"}) {
        const auto path = must(library.prepare(FileKind::Save, name));
        CHECK(path.parent_path() == home.path() / "saves");
        must(player.game().save(path, name));
    }
    CHECK(library.list(FileKind::Save).size() == 8);
}

TEST_CASE("The player is told of a save that fails in the background")
{
    const TempFolder home;
    Player player({.scenario = "flat", .size = 32}, home.path());
    std::filesystem::create_directories(
        player.game().library().pathFor(FileKind::Save, Library::quickSaveName));
    player.tap("f5");
    player.game().finishWriting();
    CHECK(mentions(player.lastNotice(), "Not saved: "));
    CHECK(mentions(player.lastNotice(), "cannot be written"));
}

TEST_CASE("A sandbox saved as a map is the ground of a skirmish")
{
    Keeper builder({.scenario = "island"});
    builder.say("fill 0 30 0 2 31 2 brick; save-map " + builder.file());
    Player player({.scenario = "skirmish", .map = builder.file()});
    CHECK(player.state().world.at({1, 31, 1}) == Material::Brick);
    CHECK(player.state().world.surroundings() == World::Surroundings::Sea);
    CHECK(player.state().flags.size() > 2);
    CHECK(mentions(player.ask("save-map " + builder.file()).error, "only a sandbox"));
}

} // namespace echelon::test
