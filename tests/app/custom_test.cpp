// What a tinkerer does: his own files, presets, a program of his own, and the installed game.
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/remote.hpp"

#include "echelon/base/text.hpp"

namespace echelon::test {

TEST_CASE("The example folder adds a type with its model and a scenario and its saves open without it")
{
    const std::string custom = (sourceFolder() / "examples/custom").string();
    CHECK(runGame({"--check", custom}).status == 0);

    const TempFolder folder;
    const std::string save = (folder.path() / "ogres.save").string();
    Remote game({"--offscreen", "--custom", custom}, {"DISPLAY", "WAYLAND_DISPLAY"});
    game.say("press escape; wait 50; click Main menu; click Battles; click Play Ogres; tick 300; save " +
             save);
    CHECK(game.say("units 1")["units"][0]["type"] == "ogre");
    CHECK(game.say("status")["units"] < 65);
    game.screenshot();
    CHECK(game.finish().errors.empty());

    Remote without({"--offscreen", "--load", save}, {"DISPLAY", "WAYLAND_DISPLAY"});
    without.screenshot();
    const auto ending = without.finish();
    CHECK(ending.status == 0);
    CHECK(mentions(ending.errors, "models/ogre.toml"));
}

TEST_CASE("The unit type in the manual works as it stands")
{
    const std::string page = contentsOf(sourceFolder() / "docs/custom.md");
    const std::size_t start = page.find("# rules/units.toml");
    const TempFolder folder;
    std::filesystem::create_directory(folder.path() / "rules");
    folder.write("rules/units.toml", page.substr(start, page.find("```", start) - start));
    const auto ending =
        runGame({"--headless", "--scenario", "flat", "--custom", folder.path().string(), "--script", "-"},
                "spawn barracks 0 0 0\nrecruit 1 pikeman\ntick 400\nstatus");
    CHECK(mentions(ending.output, R"("units":13)"));
}

TEST_CASE("The check reports the mistake in each file with its line")
{
    const TempFolder folder;
    std::filesystem::copy(sourceFolder() / "examples/custom", folder.path(),
                          std::filesystem::copy_options::recursive);
    folder.write("scenarios/ogres.toml", "[[force]]\ntype = 'ogr'\nat = [0, 0]");
    folder.write("units.toml", "");
    folder.write("models/troll.toml", "box = [{ at = [0, 0, 0], size = [1, 1, 1], color = 'team' }]");
    std::filesystem::remove(folder.path() / "models/ogre.toml");
    const auto ending = runGame({"--check", folder.path().string()});
    CHECK(ending.status == 1);
    for (const char* part : {"ogres.toml:2", "did you mean 'ogre'", "units.toml: the game does not read this",
                             "troll.toml:1", "did you mean 'colour'", "models/ogre.toml"}) {
        CHECK(mentions(ending.errors, part));
    }
    CHECK(runGame({"--check", (folder.path() / "nowhere").string()}).status == 1);
}

TEST_CASE("The check reports a scenario with victory on and a side that has no keep")
{
    const TempFolder folder;
    std::filesystem::create_directory(folder.path() / "scenarios");
    folder.write("scenarios/lopsided.toml", R"(
        battle = { victory = true }
        force = [{ type = "keep", team = 0, at = [0, 40] }, { type = "archer", team = 1, at = [0, -40] }]
    )");
    const auto ending = runGame({"--check", folder.path().string()});
    CHECK(ending.status == 1);
    CHECK(mentions(ending.errors, "lopsided.toml: battle.victory is on, but team 1 has no keep"));
}

TEST_CASE("The example bot beats the easy opponent", "[slow]")
{
    if (!isInstalled("python3")) {
        noteSkipped("this needs python3");
        return;
    }
    const int seed = GENERATE(range(1, 1 + seedCount(2)));
    const auto ending = Process({"python3", (sourceFolder() / "examples/bot.py").string(), ECHELON_PROGRAM,
                                 "--headless", "--seed", std::to_string(seed)})
                            .finish();
    CHECK(ending.status == 0);
    CHECK(mentions(ending.output, "The bot has won"));
}

TEST_CASE("The installed game finds its own files under a prefix with spaces and accents")
{
    const TempFolder folder;
    const std::filesystem::path prefix = folder.path() / "mes jeux préférés";
    REQUIRE(Process({ECHELON_CMAKE, "--install", ECHELON_BUILD_FOLDER, "--prefix", prefix.string()})
                .finish()
                .status == 0);
    std::filesystem::rename(prefix / "share/echelon/assets/scenarios/flat.toml",
                            prefix / "share/echelon/assets/scenarios/installed.toml");
    Process game(
        {(prefix / "bin/echelon").string(), "--headless", "--scenario", "installed", "--script", "-"});
    game.writeLine("status");
    CHECK(game.finish().status == 0);
    for (const char* file : {"applications/echelon.desktop", "icons/hicolor/scalable/apps/echelon.svg",
                             "man/man6/echelon.6", "echelon/shaders/common.glsl", "doc/echelon/LICENSE"}) {
        CHECK(exists(prefix / "share" / file));
    }
}

TEST_CASE("The manual page and the docs list every flag")
{
    std::string manual = contentsOf(sourceFolder() / "packaging/echelon.6");
    std::erase(manual, '\\');
    const std::string docs = contentsOf(sourceFolder() / "docs/console.md");
    const std::string help = runGame({"--help"}).output;
    int flags = 0;
    for (std::string_view word : splitWords(help)) {
        if (word = word.substr(0, word.find_first_of(",;")); word.starts_with("--")) {
            CAPTURE(word);
            CHECK(manual.find(word) != std::string::npos);
            CHECK(docs.find('`' + std::string(word)) != std::string::npos);
            ++flags;
        }
    }
    CHECK(flags > 15);
}

} // namespace echelon::test
