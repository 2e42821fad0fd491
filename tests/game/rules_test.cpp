// Changing the unit types of a running match.
#include "support/files.hpp"
#include "support/player.hpp"

namespace echelon::test {
namespace {

struct Tuner : TempFolder, Player {
    explicit Tuner(const std::string& scenario = "flat")
        : Player({.scenario = scenario}, {}, path() / "custom")
    {
        std::filesystem::create_directories(path() / "custom/rules");
    }

    double rule(std::string_view typeAndKey) { return query(fmt::format("rule {}", typeAndKey))["value"]; }
    std::string file(std::string_view name) const { return (path() / name).string(); }
    void writeRules(std::string_view text) const { write("custom/rules/units.toml", text); }
};

} // namespace

TEST_CASE("A changed range changes whom archers shoot at")
{
    Tuner tuner;
    CHECK(tuner.rule("archer weapon.range") == 28);
    const double range = GENERATE(28, 40.5);
    CHECK(tuner.rule(fmt::format("archer weapon.range {}", range)) == range);
    tuner.say("spawn archer 0 0 0; group 1; spawn spearman 1 0 -36; order 1 attack-move 0 -60; tick 20");
    CHECK((tuner.query("inspect 1")["state"] == "striking") == (range > 36));
}

TEST_CASE("A wrong type or key or value is refused with its cause and changes nothing")
{
    Tuner tuner;
    tuner.say("spawn sapper 0 0 0");
    const auto [line, cause] = GENERATE(table<const char*, const char*>({
        {"rule archr health 5", "did you mean 'archer'"},
        {"rule archer weapon.rnage 40", "did you mean 'weapon.range'"},
        {"rule archer weapon.against.cavalr 2", "did you mean 'weapon.against.cavalry'"},
        {"rule archer weapon.range 81", "weapon.range must be a number from 0.1 to 80, not '81'"},
        {"rule spearman weapon.range 5", "from 0.1 to 4"},
        {"rule archer health 1.5", "whole number"},
        {"rule archer speed nan", "must be a number"},
        {"rule archer speed 4 5", "5"},
        {"rule keep speed 4", "keep has no number 'speed'"},
        {"rule sapper radius 1", "can dig and build"},
        {"as 0 rule archer speed 5", "only the console itself"},
    }));
    const std::uint64_t before = tuner.session().simulation().hash();
    CHECK(mentions(tuner.ask(line).error, cause));
    CHECK(tuner.session().simulation().hash() == before);
    CHECK_FALSE(tuner.game().ruleEditor().canUndo());
}

TEST_CASE("Men who are there already take a new health and speed and size")
{
    Tuner tuner;
    tuner.say("spawn spearman 0 0 0 count=4; group 1 2 3 4; order 1 move 100 0; tick 40");
    tuner.say("rule spearman health 250; rule spearman speed 8; rule spearman radius 0.9; rule spearman "
              "height 3; tick 40");
    const double before = tuner.query("units 1")["units"][0]["pos"][0];
    tuner.say("tick 40");
    const nlohmann::json man = tuner.query("units 1")["units"][0];
    CHECK(man["health"] == 250);
    CHECK(man["pos"][0].get<double>() - before > 14);
    CHECK(errorOf(validate(tuner.state())) == "no error");
}

TEST_CASE("The widest and the tallest of a group may be of two types")
{
    Tuner tuner;
    tuner.say("rule spearman height 5; spawn spearman 0 0 0; spawn catapult 0 5 0; group 1 2; order 1 "
              "bombard 0 -90; tick 100");
    CHECK(tuner.where(tuner.state().units.find(2)).z < -5_fx);
}

TEST_CASE("A blast makes no engine of one who has no missile")
{
    Tuner tuner;
    tuner.say("rule spearman weapon.blast 2; spawn spearman 0 0 0; spawn catapult 0 5 0; group 1 2; order 1 "
              "bombard 0 -3");
    tuner.say("tick 400");
    CHECK(tuner.state().rules[TypeId{}].arm() == Arm::Foot);
}

TEST_CASE("A save and a player's view in fog keep a changed number")
{
    Tuner tuner("skirmish");
    tuner.say("spawn cavalry 0 0 0; spawn tower 1 0 20; tick 10; kill 293; tick 10");
    tuner.say("rule tower health 10; rule archer weapon.against.cavalry 3; tick 5; save " +
              tuner.file("a.save"));
    CHECK(tuner.query("as 0 rule archer weapon.against.cavalry")["value"] == 3);
    tuner.say("scenario flat");
    CHECK(tuner.rule("tower health") != 10);
    tuner.say("load " + tuner.file("a.save"));
    CHECK(tuner.rule("tower health") == 10);
}

TEST_CASE("A file of rules and a preset hold only the differences and give them back")
{
    Tuner tuner;
    CHECK(mentions(tuner.ask("export rules " + tuner.file("none.toml")).error, "nothing to write"));
    tuner.say("rule archer weapon.range 40; rule archer health 75; rule cavalry weapon.against.archer 0.25");
    tuner.say(fmt::format("export rules {}; preset save {}", tuner.file("custom/rules/units.toml"),
                          tuner.file("p.toml")));
    for (const char* name : {"custom/rules/units.toml", "p.toml"}) {
        const std::string text = contentsOf(tuner.file(name));
        CHECK(mentions(text, "weapon.range = 40"));
        CHECK_FALSE((mentions(text, "speed") || mentions(text, "spearman")));
    }
    const std::uint64_t changed = hashState(reading(tuner.state().rules));
    tuner.say("scenario flat");
    CHECK(hashState(reading(tuner.state().rules)) == changed);
    tuner.say("rule archer speed 5");
    CHECK(
        mentions(tuner.ask("export rules " + tuner.file("custom/rules/units.toml")).error, "would be lost"));

    Tuner other;
    other.say("rule spearman speed 9; preset load " + tuner.file("p.toml"));
    CHECK(hashState(reading(other.state().rules)) == changed);
    const auto misspelt =
        other.write("bad.toml", "[tunables]\ncrowd.sidestep = 0.1\n[rules.archer]\nhelth = 5\n");
    const std::uint64_t before = other.session().simulation().hash();
    CHECK(mentions(other.ask("preset load " + misspelt.string()).error, "bad.toml:"));
    CHECK(other.session().simulation().hash() == before);
}

TEST_CASE("Reloading takes up new numbers and types and can be undone")
{
    Tuner tuner;
    tuner.say("spawn archer 0 0 0; rule cavalry speed 9");
    tuner.writeRules(
        "[archer]\namends = true\nhealth = 30\n[imp]\nrole = 'melee'\nradius = 0.3\nheight = 1\nspeed = 5\n"
        "health = 9\nweapon = { damage = 1, reload = 1, range = 1, against = { archer = 4 } }\n");
    tuner.say("reload; spawn imp 1 5 5; tick 5");
    CHECK(tuner.query("units 1")["units"][0]["health"] == 30);
    CHECK(tuner.rule("cavalry speed") == 7.5);
    must(tuner.game().ruleEditor().undo());
    CHECK(tuner.rule("cavalry speed") == 9);
    CHECK(tuner.rule("archer health") == 60);

    // A type that the files have lost stays, and one that comes before it there comes after it here.
    tuner.writeRules("[elf]\nrole = 'melee'\nradius = 0.3\nheight = 1\nspeed = 5\nhealth = 9\n"
                     "weapon = { damage = 1, reload = 1, range = 1, against = { elf = 2 } }\n");
    tuner.say("reload");
    CHECK(tuner.query("units 2")["units"][0]["type"] == "imp");
    CHECK(tuner.rule("imp weapon.against.archer") == 4);
    CHECK(tuner.rule("elf weapon.against.elf") == 2);
    CHECK(tuner.rule("elf weapon.against.imp") == 1);
}

TEST_CASE("A mistake in a file that is reloaded is named and the match goes on as it was")
{
    Tuner tuner;
    tuner.say("spawn archer 0 0 0; rule archer health 61");
    const auto [text, cause] = GENERATE(table<const char*, const char*>({
        {"[archer]\namends = true\nhealth = -1\n", "units.toml:3"},
        {"[archer]\namends = true\n\nhelth = 5\n", "units.toml:4"},
        {"[archr]\namends = true\n", "no type of this name"},
        {"[archer\n", "units.toml:1"},
        {"[archer]\nrole = 'melee'\nradius = 0.4\nheight = 1\nspeed = 4\nhealth = 5\n",
         "while the match has any"},
        {"[keep]\nrole = 'melee'\nradius = 0.4\nheight = 1\nspeed = 4\nhealth = 5\n", "building and soldier"},
    }));
    tuner.writeRules(text);
    const std::uint64_t before = tuner.session().simulation().hash();
    CHECK(mentions(tuner.ask("reload").error, cause));
    CHECK(tuner.session().simulation().hash() == before);
}

} // namespace echelon::test
