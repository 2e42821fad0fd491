// Tuning and rewinding, over a network.
#include "gathering.hpp"

namespace echelon::test {

TEST_CASE("Nobody changes a rule or rewinds in a network war and nobody reads the opponent's mind")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    party.say(ann, "until 100");
    for (Machine* each : {&ann, &bob}) {
        for (const char* line : {"rule archer speed 5", "rewind 50", "reload"}) {
            CHECK(mentions(party.refusalOf(*each, line), "only the host of a sandbox"));
        }
        CHECK(party.say(*each, "rule archer speed")["value"] == 4);
        CHECK(each->game->opponents().empty());
        CHECK_FALSE(party.ask(*each, "step 1").isOk);
    }
    CHECK_FALSE(party.ask(bob, "inspect 1").isOk);
}

TEST_CASE("The host of a sandbox changes rules and rewinds and his guest follows")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1}, {.match = {.scenario = "flat"}});
    Machine& bob = party.join("Bob");
    for (const char* line : {"spawn archer 0 0 0 count=4", "group 1 2 3 4", "order 1 move 50 0"}) {
        party.say(ann, line);
    }
    const std::uint32_t then = ann.tick() + 20;
    const nlohmann::json hash = party.say(ann, fmt::format("until {}", then))["hash"];
    party.say(ann, "rule archer speed 9");
    party.checkInStep(ann, {&bob});
    CHECK(party.say(bob, "rule archer speed")["value"] == 9);
    party.say(ann, "reload");
    party.say(ann, "kill 2");
    party.say(bob, fmt::format("until {}", then + 200));
    CHECK(mentions(party.refusalOf(bob, "rule archer speed 5"), "only the host"));
    CHECK(mentions(party.refusalOf(bob, fmt::format("rewind {}", then)), "only the host"));

    party.say(ann, fmt::format("rewind {}", then));
    CHECK(party.say(ann, "status")["hash"] == hash);
    REQUIRE(party.runUntil([&] { return bob.tick() < then + 200; }));
    party.checkInStep(ann, {&bob});
    CHECK(party.ask(bob, "units 2").isOk);
    CHECK(party.say(bob, "status")["resyncs"] == 0);
    // Before he came there was no seat for him.
    CHECK(mentions(party.refusalOf(ann, "rewind 0"), "the timeline holds"));
}

} // namespace echelon::test
