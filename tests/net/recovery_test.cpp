// Leaving, stalling, straying and coming back.
#include "gathering.hpp"

namespace echelon::test {
namespace {

/// The last one that he recorded, which must play as it was played.
Verdict verifiedReplayIn(const std::filesystem::path& folder)
{
    Replay replay = must(Replay::open(
        must(RecordFile::read(Library(folder).list(FileKind::Replay).at(0).path, FileKind::Replay))));
    CHECK(replay.isComplete());
    Verdict verdict = must(verify(replay, Workers()));
    CHECK(verdict.difference.empty());
    CHECK_FALSE(verdict.firstTickThatDiffers);
    return verdict;
}

void giveRandomOrder(Machine& machine, Random& random)
{
    Client& client = machine.game->client();
    const PlayerView& known = client.look();
    OrderUnits order{
        {},
        Order::to(random.oneIn(4) ? OrderKind::AttackMove : OrderKind::Move,
                  {{Fixed::fromInt(random.between(-60, 60)), Fixed::fromInt(random.between(-60, 60))}})};
    for (UnitIndex unit = 0; unit < known.units.size(); ++unit) {
        if (known.controls(known.units.handleAt(unit)) && !known.units.states[unit].isBuilding() &&
            random.oneIn(2)) {
            order.units.push_back(known.units.handleAt(unit));
        }
    }
    if (!order.units.empty() && random.oneIn(6)) {
        client.submit(Grant{known.units.profile(order.units[0]).group, static_cast<PlayerId>(teamCount)});
        client.submit(Possess{order.units[0]});
    }
    client.submit(order);
}

} // namespace

TEST_CASE("Whenever a player leaves nobody hangs and his seat can be taken again")
{
    const std::string moment = GENERATE("lobby", "loading", "snapshot", "paused");
    const bool crashes = GENERATE(false, true);
    CAPTURE(moment, crashes);
    Gathering party;
    Machine& ann = party.host({.startsWith = moment == "lobby" ? 0U : 1U});
    Machine& cy = party.join("Cy", {.team = Team{2}, .isReady = true});
    party.quality = {100ms, 40ms};
    Machine& bob = party.call("Bob");
    const NetworkMatch& his = bob.network();
    REQUIRE(party.runUntil([&] {
        return moment == "snapshot" ? his.bytesReceived() > 0
                                    : (moment == "paused" ? his.isInPlay() : his.self() != nullptr);
    }));
    if (moment == "paused") {
        party.say(bob, "pause on");
    }
    crashes ? party.crash(bob) : bob.network().leave();

    REQUIRE(party.runUntil(
        [&] {
            const Member* holder = cy.network().lobby().holderOf(PlayerId{1});
            return holder == nullptr || (holder->isAway() && !cy.network().lobby().isPaused);
        },
        40s));
    Machine& again = party.join("Bob", {.isReady = true});
    CHECK(again.network().self()->player == PlayerId{1});
    if (moment == "lobby") {
        CHECK(party.refusalOf(ann, request::Start{}) == "no error");
        party.awaitPlay(cy);
        party.awaitPlay(again);
    }
    party.checkInStep(ann, {&cy, &again});
}

TEST_CASE("After a crash a player is back in his seat before he has been missed")
{
    Gathering party;
    party.quality = {100ms};
    Machine& ann = party.host({.startsWith = 1});
    const std::string name = GENERATE("Bob", "");
    party.crash(party.join(name, {}, "his"));
    const auto crashedAt = party.now();
    Machine& bob = party.join(name, {}, "his");
    CHECK(party.now() - crashedAt < (name.empty() ? 3s : 1s));
    CHECK(bob.network().self()->player == PlayerId{1});
    CHECK(ann.network().lobby().members.size() == 2);
    party.checkInStep(ann, {&bob});
}

TEST_CASE("While a machine stalls for twenty seconds the others play on and then it catches up")
{
    const bool losesPackets = GENERATE(false, true);
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    Machine& cy = party.join("Cy");
    const std::uint32_t before = ann.tick();
    bob.isFrozen = true;
    bob.link->isCut = losesPackets;
    party.runFor(20s);
    CHECK(ann.tick() - before == 20 * ticksPerSecond);
    CHECK(ann.tick() - cy.tick() <= 2);
    CHECK(memberNamed(cy, "Bob").presence == Presence::Silent);

    bob.isFrozen = bob.link->isCut = false;
    CHECK(party.runUntil([&] { return ann.tick() - bob.tick() <= 2; }, 3s));
    CHECK(party.runUntil([&] { return memberNamed(cy, "Bob").presence == Presence::Present; }, 3s));
    CHECK(bob.network().resyncs() == 0);
    party.checkInStep(ann, {&bob, &cy});
}

TEST_CASE("A guest who falls a minute behind takes a snapshot and passes over the turns")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1}, {.match = {.scenario = "flat", .size = 32}});
    Machine& bob = party.join("Bob");
    const int clientsBefore = bob.game->clientsMade();
    bool wasShownBehind = false;
    for (int frame = 0; frame < 40; ++frame) {
        bob.isFrozen = true;
        party.runFor(3s);
        bob.isFrozen = false;
        party.step();
        wasShownBehind = wasShownBehind || memberNamed(ann, "Bob").ticksBehind > 50 * ticksPerSecond;
    }
    CHECK(wasShownBehind);
    CHECK(bob.game->clientsMade() == clientsBefore + 1);
    CHECK(ann.tick() - bob.tick() < 30 * ticksPerSecond);
    CHECK(bob.network().resyncs() == 0);
    party.checkInStep(ann, {&bob});
}

TEST_CASE("When the host goes each guest is told and has a save and a replay that open")
{
    const bool vanishes = GENERATE(false, true);
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    party.say(bob, fmt::format("order {} move 0 0", idOfGroup(bob, "Van", 1)));
    party.runFor(2s);
    const std::uint64_t lastHash = ann.game->session().simulation().hash();
    vanishes ? party.crash(ann) : void(must(ann.game->close()));

    CHECK(mentions(party.endingOf(bob), vanishes ? "the host is gone" : "the host has left"));
    CHECK(mentions(bob.game->takeWarnings().at(0), "the host"));
    CHECK(mentions(party.refusalOf(bob, "until 9000"), "ended before tick 9000"));
    const std::uint64_t hash = bob.game->session().simulation().hash();
    CHECK(verifiedReplayIn(party.folderOf("Bob")).hash == hash);
    if (!vanishes) {
        CHECK(hash == lastHash);
        CHECK(verifiedReplayIn(party.folderOf("Ann")).hash == hash);
    }

    must(bob.game->load(bob.game->library().pathFor(FileKind::Save, Library::networkSaveName)));
    CHECK(bob.game->session().simulation().hash() == hash);
    CHECK(bob.game->client().look().team == Team{1});
    CHECK(bob.game->session().opponentOf(Team{0}));
    CHECK_FALSE(bob.game->session().opponentOf(Team{1}));
    party.say(bob, "tick 5");
}

TEST_CASE("A differing hash is written down and mended by a snapshot and the replay still plays true")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    party.say(bob, "camera 7 8 33");
    party.say(bob, "until 597"); // The recorder's own snapshot comes while he has strayed.
    const_cast<SimState&>(bob.state()).units.profiles[3].health -= 1;

    REQUIRE(party.runUntil([&] { return bob.network().resyncs() == 1; }, 3s));
    const std::string written = contentsOf(party.folderOf("Bob") / "differences.txt");
    CHECK(mentions(written, "at tick 598"));
    CHECK(mentions(written, "unit 4 (spearman), units.profiles[3].health"));
    CHECK(bob.game->client().controls().camera().distance() == 33);
    party.say(bob, fmt::format("order {} move 0 0", idOfGroup(bob, "Van", 1)));
    party.checkInStep(ann, {&bob});
    CHECK(party.say(bob, "status")["resyncs"] == 1);

    must(bob.game->close());
    CHECK(Library(party.folderOf("Bob")).list(FileKind::Replay).size() == 1);
    CHECK(verifiedReplayIn(party.folderOf("Bob")).hash == bob.game->session().simulation().hash());
}

TEST_CASE("Through lost and late and repeated packets and random crashes everyone ends with one hash")
{
    const int seed = GENERATE(range(1, 1 + seedCount(2)));
    CAPTURE(seed);
    Random random(seed);
    Gathering party;
    party.seed = seed;
    party.quality = {std::chrono::milliseconds(random.between(100, 300)), 50ms, random.between(5, 20), 10};
    Machine& ann = party.host({.startsWith = 1});
    const std::array<std::string, 3> names{"Bob", "Cy", "Di"};
    const auto call = [&](std::size_t i) { return &party.call(names[i], {.team = static_cast<Team>(i)}); };
    std::array guests{call(0), call(1), call(2)};

    constexpr int rounds = 200;
    for (int round = 0; round < rounds; ++round) {
        const auto victim = static_cast<std::size_t>(random.between(0, 2));
        CHECK(guests[victim]->network().resyncs() == 0);
        REQUIRE(guests[victim]->network().ending().value_or("it goes on") == "it goes on");
        if (random.oneIn(20)) {
            random.oneIn(2) ? party.crash(*guests[victim]) : guests[victim]->network().leave();
            party.runFor(random.oneIn(2) ? 0ms : 1000ms);
            guests[victim]->link->isCut = true;
            guests[victim]->game.reset();
            guests[victim] = call(victim);
        }
        for (Machine* each : {&ann, guests[0], guests[1], guests[2]}) {
            if (each->network().isInPlay() && random.oneIn(3)) {
                giveRandomOrder(*each, random);
            }
        }
        party.runFor(200ms);
    }
    CHECK(ann.tick() >= (party.now() - 1100ms) / Clock::tickLength);
    for (Machine* guest : guests) {
        party.awaitPlay(*guest);
    }
    party.checkInStep(ann, {guests[0], guests[1], guests[2]});
    must(validate(ann.state()));
    for (std::size_t i = 0; i < guests.size(); ++i) {
        CHECK(guests[i]->network().resyncs() == 0);
        must(guests[i]->game->close());
        CHECK(verifiedReplayIn(party.folderOf(names[i])).tick == guests[i]->tick());
    }
}

} // namespace echelon::test
