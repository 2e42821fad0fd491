// Play over a network: rights, sharing an army, and how it feels.
#include "gathering.hpp"

#include <glm/geometric.hpp>

namespace echelon::test {

TEST_CASE("A guest's console has his rights and sight and answers when the command has been carried out")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    const nlohmann::json units = party.say(bob, "units")["units"];
    CHECK(std::ranges::all_of(units, [](const nlohmann::json& unit) { return unit["team"] == 1; }));

    const int group =
        party.say(bob, fmt::format("group {} {}", units[2]["id"].dump(), units[3]["id"].dump()))["group"];
    CHECK(bob.state().groups.find(group));
    CHECK(ann.state().groups.find(group));
    CHECK(mentions(party.refusalOf(bob, fmt::format("subgroup {} {} {}", group, units[2]["id"].dump(),
                                                    units[3]["id"].dump())),
                   "all"));

    for (Machine* each : {&ann, &bob}) {
        for (const char* line : {"spawn archer 1 0 0", "seat 1", "ally 0 1", "set crowd.nonsense 1",
                                 "as 2 units", "tick 1", "watch all"}) {
            CAPTURE(line);
            CHECK_FALSE(party.ask(*each, line).isOk);
        }
        CHECK(party.say(*each, "status")["hash"].is_null());
        CHECK_FALSE(each->game->setTunable(SimTunables::tunables()[0].info().name,
                                           SimTunables::tunables()[0].info().high));
    }
    const Command theirs = OrderGroup{groupNamed(bob, "Van", 0).handle, {OrderKind::Hold}};
    CHECK(party.refusalOf(bob, request::Submit{{theirs}}) != "no error");
    party.checkInStep(ann, {&bob});
}

TEST_CASE("Games whose ticks run beside their frames play in step and let a latecomer in", "[threads]")
{
    Gathering party;
    party.slowTick = Seconds{};
    Machine& ann = party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    const Serial van = idOfGroup(bob, "Van", 1);
    party.say(bob, fmt::format("order {} move 0 0", van));
    party.runFor(2s);
    Machine& cid = party.join("Cid");
    party.runFor(2s);
    CHECK(groupNamed(cid, "Van", 1).hasOrders());
    party.checkInStep(ann, {&bob, &cid});
    CHECK(bob.network().resyncs() + cid.network().resyncs() == 0);
}

TEST_CASE("In a sandbox the host may do anything and a guest still only what is his")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1}, {.match = {.scenario = "flat", .size = 64}});
    Machine& bob = party.join("Bob");
    party.say(ann, "spawn archer 1 0 0 count=4");
    party.say(ann, "fill 5 0 5 8 2 8 brick");
    party.say(ann, fmt::format("set {} {}", SimTunables::tunables()[0].info().name,
                               SimTunables::tunables()[0].info().high));
    party.checkInStep(ann, {&bob});
    party.say(bob, "group 1 2 3 4");
    CHECK(mentions(party.refusalOf(bob, "kill 1"), "only the host of a sandbox"));
    party.checkInStep(ann, {&bob});
}

TEST_CASE("An observer and a player who has lost cannot order or pause or change the speed")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    Machine& di = party.join("Di", {.observes = true});
    party.say(ann, fmt::format("possess {}", ann.state().units.idOf(groupNamed(ann, "Van", 0).leader.unit)));
    party.say(bob, "resign");
    const std::uint32_t resignedBy = bob.tick();
    for (Machine* each : {&bob, &di}) {
        for (const std::string& line :
             {fmt::format("order {} hold", idOfGroup(ann, "Van", 1)), std::string("pause on"),
              std::string("set game.speed 2"), std::string("resign")}) {
            CHECK(mentions(party.refusalOf(*each, line), "can only watch"));
        }
        CHECK(mentions(party.refusalOf(*each, request::Submit{{Steer{{.forward = 1}}}}), "can only watch"));
        party.say(*each, "say well played");
    }
    CHECK(party.say(di, "units")["units"].size() == di.state().units.size());
    CHECK(party.say(di, "status")["view"] == "command");

    for (const char* line : {"camera 9 9 30", "set camera.pan-speed 2", "press f2", "cutaway 3"}) {
        party.say(bob, line);
    }
    party.checkInStep(ann, {&bob, &di});
    CHECK(bob.game->client().endedAt() <= resignedBy);
}

TEST_CASE("Pause and speed are everyone's and follow the host's rules and orders go through a pause")
{
    Gathering party;
    Machine& ann =
        party.host({.startsWith = 1}, {.match = {.scenario = ""}, .tunables = {{"network.pauses", 1}}});
    Machine& bob = party.join("Bob");
    party.say(bob, "pause on");
    const std::uint32_t pausedAt = ann.tick();
    CHECK(party.say(bob, "status")["paused"] == true);
    party.say(bob, fmt::format("rename {} Levy", idOfGroup(bob, "Van", 1)));
    Machine& cy = party.join("Cy");
    CHECK(std::vector{ann.tick(), bob.tick(), cy.tick()} == std::vector(3, pausedAt));
    CHECK(groupNamed(cy, "Levy", 1).members.size() == 8);

    party.say(bob, "pause off");
    CHECK(mentions(party.refusalOf(bob, "pause on"), "no pauses left"));
    party.say(ann, "set network.pauses 0");
    party.say(ann, "pause on");
    party.runFor(1200ms);
    party.say(bob, "pause off");
    party.say(bob, "set game.speed 4");
    const std::uint32_t before = ann.tick();
    party.runFor(1s);
    CHECK(ann.tick() - before == 80);
    CHECK(party.say(cy, "get game.speed")["value"] == 4);

    party.say(ann, "set network.guests-set-speed off");
    party.runFor(1200ms);
    CHECK(mentions(party.refusalOf(bob, "set game.speed 1"), "only the host"));
    party.checkInStep(ann, {&bob, &cy});
}

TEST_CASE("A branch goes back to the general and a team to the opponent until their players return")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    Machine& cy = party.join("Cy", {.team = Team{0}});
    const std::string order = fmt::format("order {} move -50 9", idOfGroup(ann, "Bows", 0));
    CHECK(mentions(party.refusalOf(cy, order), "another player's"));
    party.say(ann, fmt::format("grant {} 8", idOfGroup(ann, "Bows", 0)));
    party.say(cy, order);
    CHECK(cy.network().chat().back().line.text == "Cy now commands Bows");
    CHECK(bob.network().chat().back().line.text == "Cy has joined");
    party.say(cy, fmt::format("possess {}", ann.state().units.idOf(groupNamed(ann, "Bows", 0).leader.unit)));
    CHECK(mentions(party.refusalOf(ann, order), "another player's"));

    cy.network().leave();
    party.crash(bob);
    REQUIRE(party.runUntil([&] { return memberNamed(ann, "Bob").isAway(); }, 40s));
    party.say(ann, order);
    CHECK(ann.state().avatars.empty());
    CHECK(ann.game->session().opponentOf(Team{1}));
    CHECK(party.say(ann, "players")["players"][1]["connected"] == false);

    CHECK(mentions(party.endingOf(party.call("Cy", {}, "impostor")), "another player's"));
    CHECK(party.join("Eve", {.team = Team{1}}).network().self()->player == PlayerId{9});
    Machine& cyAgain = party.join("Cy");
    Machine& bobAgain = party.join("Bob");
    party.say(cyAgain, order);
    CHECK(bobAgain.network().self()->player == PlayerId{1});
    CHECK_FALSE(ann.game->session().opponentOf(Team{1}));
    party.checkInStep(ann, {&bobAgain, &cyAgain});
}

TEST_CASE("A click shows its marker and sounds in its own frame and the men move a round trip later")
{
    Gathering party;
    party.quality = {150ms, 15ms};
    party.host({.startsWith = 2});
    Machine& bob = party.join("Bob");
    party.runFor(4s);
    PlayerControls& controls = bob.game->client().controls();
    const UnitGroup& van = groupNamed(bob, "Van", 1);
    const UnitHandle leader = van.leader.unit;
    const Vec3 start = bob.state().units.position(leader);
    controls.selecting().select(van.members);
    controls.sounds().take(bob.game->time(), false);

    const auto clickedAt = party.now();
    controls.orderTo(start.flat() - Vec2{20_fx, 0_fx});
    CHECK(controls.ordering().markers().size() == 1);
    CHECK(controls.sounds()
              .take(bob.game->time(), false)[static_cast<std::size_t>(Sound::Acknowledge)]
              .loudness > 0);
    REQUIRE(party.runUntil([&] { return bob.state().units.position(leader) != start; }));
    CHECK(party.now() - clickedAt >= 120ms);
    CHECK(party.now() - clickedAt <= 300ms);
}

TEST_CASE("On foot a guest's steps begin at once and end where the host says without a jump")
{
    Gathering party;
    party.quality = {200ms, 10ms};
    Machine& ann = party.host({.startsWith = 1}, {.match = {.scenario = "flat", .size = 64}});
    party.awaitPlay(ann);
    party.say(ann, "spawn spearman 1 0 0");
    Machine& bob = party.add({.name = "Bob"}, {.interpolates = true});
    party.awaitPlay(bob);
    party.say(bob, "possess 1");
    party.runFor(3s);
    const auto eye = [&] { return bob.game->client().controls().scene().view.eye; };
    const glm::vec3 start = eye();

    party.say(bob, "press w");
    party.runFor(120ms);
    CHECK(start.z - eye().z > 0.1F);
    CHECK(bob.state().units.positions.flat(0) == ann.state().units.positions.flat(0));
    float longestStep = 0;
    float longestBack = 0;
    for (int frame = 0; frame < 300; ++frame) {
        if (frame == 150) {
            party.say(bob, "release w");
        }
        const glm::vec3 before = eye();
        party.step();
        longestStep = std::max(longestStep, glm::distance(before, eye()));
        longestBack = std::max(longestBack, eye().z - before.z);
    }
    CHECK(longestStep < 0.12F);
    CHECK(longestBack < 0.03F);
    CHECK(eye().z == Approx(ann.state().units.positions.flat(0).z.toFloat()).margin(0.01));
    CHECK(start.z - eye().z > 3);
}

TEST_CASE("A guest's delay grows with the jitter and shrinks when it has passed")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1}, {.match = {.scenario = "flat", .size = 32}});
    party.quality = {200ms};
    Machine& bob = party.join("Bob");
    const auto ticksBehind = [&](std::chrono::milliseconds jitter) {
        constexpr int frames = 200;
        bob.link->quality.jitter = jitter;
        party.runFor(5s);
        double sum = 0;
        for (int frame = 0; frame < frames; ++frame) {
            party.step();
            sum += ann.tick() - bob.tick();
        }
        return sum / frames;
    };
    const double calm = ticksBehind(0ms);
    CHECK(calm < 2.5);
    CHECK(ticksBehind(70ms) > calm + 0.4);
    CHECK(ticksBehind(0ms) < calm + 0.25);
}

} // namespace echelon::test
