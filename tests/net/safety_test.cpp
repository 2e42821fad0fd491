// Peers that break the rules, and what an eavesdropper gets.
#include "game/network/messages.hpp"
#include "gathering.hpp"

namespace echelon::test {
namespace {

/// A guest that sends whatever it is told to.
class Rogue {
public:
    explicit Rogue(Gathering& party, const std::string& version = wire::version(),
                   const std::string& password = {})
        : party_(party), endpoint_(must(net::Endpoint::connect(
                             party.hostsAddress(), {{version, password}, wire::limitsOnHost, party.clock()})))
    {
        party.runUntil([&] { return listen() || host_; });
    }

    void send(const Bytes& bytes) { endpoint_->send(host_.value(), bytes); }
    void send(wire::GuestMessage message) { send(wire::encode(std::move(message))); }

    std::string fate()
    {
        party_.runUntil([&] { return listen(); }, 35s);
        return fate_.value_or("he stays");
    }

    std::vector<std::string> refusals;

private:
    bool listen()
    {
        for (const net::Arrival& arrival : endpoint_->poll()) {
            if (arrival.kind == net::Arrival::Kind::Opened) {
                host_ = arrival.peer;
            } else if (arrival.kind == net::Arrival::Kind::Closed) {
                fate_ = fate_.value_or(arrival.reason);
            } else {
                hear(must(wire::decodeFromHost(arrival.message)));
            }
        }
        return fate_.has_value();
    }

    void hear(const wire::HostMessage& message)
    {
        if (const auto* farewell = std::get_if<wire::Farewell>(&message)) {
            fate_ = farewell->reason;
        } else if (const auto* turn = std::get_if<wire::Turn>(&message)) {
            for (const wire::Answer& answer : turn->answers) {
                refusals.push_back(answer.refusal.value_or("granted"));
            }
        }
    }

    Gathering& party_;
    std::unique_ptr<net::Endpoint> endpoint_;
    std::optional<net::PeerId> host_;
    std::optional<std::string> fate_;
};

/// What a guest makes of a host who sends him these after his welcome.
std::string endingAfter(const std::function<std::vector<Bytes>(SavedMatch&)>& compose)
{
    std::chrono::milliseconds now{};
    const auto clock = [&] { return now; };
    const auto host =
        must(net::Endpoint::listen(BadLink::loopback(), {{wire::version()}, wire::limitsOnGuest, clock}));
    const auto guest =
        must(Game::create({.assets = {sourceFolder() / "assets"},
                           .match = {.scenario = "flat", .size = 32},
                           .network = {{.address = BadLink::loopback(host->port()), .clock = clock}}}));
    SavedMatch match = guest->session().copy();
    const Lobby lobby{.members = {{MemberId{1}, "Bob", Team{1}, PlayerId{1}}}, .hasStarted = true};
    for (; now < 1s; now += 10ms) {
        for (const net::Arrival& arrival : host->poll()) {
            if (arrival.kind == net::Arrival::Kind::Opened) {
                host->send(arrival.peer, wire::encode(wire::Welcome{MemberId{1}}));
                host->send(arrival.peer, wire::encode(lobby));
                std::ranges::for_each(compose(match),
                                      [&](const Bytes& bytes) { host->send(arrival.peer, bytes); });
            }
        }
        guest->runFrame(10ms);
    }
    CHECK(guest->choice().map.empty());
    return guest->network()->ending().value_or("he plays " + guest->choice().scenario);
}

Bytes snapshotOf(const SavedMatch& match)
{
    return wire::encode(wire::Snapshot{must(bytesOfSave({}, match))});
}

} // namespace

TEST_CASE("Neither the password nor a name nor chat can be read off the wire")
{
    Gathering party;
    Machine& ann = party.host({.password = "correct horse", .startsWith = 1});
    Machine& bob = party.call("Bartholomew", {.password = "correct horse"});
    bob.link->overheard.emplace();
    party.awaitPlay(bob);
    party.say(bob, "say attack at dawn");
    REQUIRE(ann.network().chat().back().line.text == "attack at dawn");
    REQUIRE(mentions(*bob.link->overheard, wire::version()));
    for (const char* secret : {"correct horse", "Bartholomew", "at dawn", "ECHELONS"}) {
        CHECK(bob.link->overheard->find(secret) == std::string::npos);
    }
}

TEST_CASE("Another version is told what each has and guessing passwords is slowed")
{
    Gathering party;
    party.host({.password = "plover"});
    CHECK(Rogue(party, "Echelon 9.9").fate() ==
          "the host has " + wire::version() + ", and this is Echelon 9.9");
    for (int guess = 0; guess < 10; ++guess) {
        CHECK(mentions(Rogue(party, wire::version(), "no").fate(), "password is not"));
    }
    CHECK(mentions(Rogue(party, wire::version(), "plover").fate(), "too many wrong passwords"));
    party.runFor(5s);
    party.join("Bob", {.password = "plover"});
}

TEST_CASE("A peer who breaks a limit is dropped with the reason and play goes on")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    const auto fateOf = [&](const std::function<void(Rogue&)>& misbehave) {
        Rogue rogue(party);
        rogue.send(wire::Hello{});
        misbehave(rogue);
        return rogue.fate();
    };
    const auto repeating = [](const wire::GuestMessage& message, int times) {
        return [=](Rogue& rogue) {
            for (int i = 0; i < times; ++i) {
                rogue.send(message);
            }
        };
    };
    CHECK(mentions(fateOf([](Rogue& rogue) { rogue.send(Bytes{0, 99}); }), "out of range"));
    CHECK(mentions(fateOf([](Rogue& rogue) { rogue.send(Bytes{0, 2, 0, 4, 1, '\n', 0}); }), "not one line"));
    CHECK(mentions(fateOf([](Rogue& rogue) { rogue.send(Bytes(2 * mebibyte)); }), "limit of size"));
    CHECK(mentions(fateOf(repeating(wire::Hello{}, 1)), "out of turn"));
    CHECK(mentions(fateOf(repeating(wire::Ask{0, request::Say{"spam"}}, 200)), "faster"));
    const OrderUnits vast{std::vector<UnitHandle>(700'000)};
    CHECK(mentions(fateOf(repeating(wire::Ask{0, request::Submit{{vast}}}, 1)), "at most 1024 KiB"));
    const OrderUnits large{std::vector<UnitHandle>(500'000)};
    CHECK(mentions(fateOf(repeating(wire::Ask{0, request::Submit{{large}, true}}, 12)), "faster"));
    CHECK(mentions(Rogue(party).fate(), "never said who"));
    CHECK(mentions(bob.network().chat().back().line.text, "is gone: messages came faster"));

    party.checkInStep(ann, {&bob});
    CHECK(ann.network().lobby().members.size() == 2);
}

TEST_CASE("The host refuses what a changed client asks for beyond its rights")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    party.awaitPlay(ann);
    const UnitHandle leader = groupNamed(ann, "Van", 0).leader.unit;
    party.say(ann, fmt::format("possess {}", ann.state().units.idOf(leader)));
    const bool observes = GENERATE(false, true);
    Rogue rogue(party);
    rogue.send(wire::Hello{.observes = observes});
    const std::vector<Request> asked{request::Submit{{Kill{{leader}}}},
                                     request::Submit{{OrderUnits{{leader}, {OrderKind::Hold}}}, true},
                                     request::Submit{{Possess{leader}}},
                                     request::Submit{{Steer{{.forward = 1}}}},
                                     request::TakeSeat{MemberId{1}, Team{0}},
                                     request::Remove{MemberId{1}},
                                     request::Start{}};
    for (const Request& each : asked) {
        rogue.send(wire::Ask{0, each});
    }
    CHECK(rogue.fate() == "he stays");
    CHECK(rogue.refusals.size() == asked.size());
    CHECK(std::ranges::count(rogue.refusals, "granted") == 0);
}

TEST_CASE("An honest guest is held back before the host would drop him")
{
    Gathering party;
    party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    for (int i = 0; i < 2000; ++i) {
        bob.network().attempt(request::Say{"again"});
        bob.network().attempt(request::Submit{});
    }
    CHECK(mentions(bob.game->client().notices().back().text, "wait a moment"));
    party.runFor(2s);
    party.say(bob, "say sorry");
}

TEST_CASE("A player whom the host has removed stays out under any name and his seat is free")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    Machine& bob = party.join("Bob");
    CHECK(mentions(party.refusalOf(bob, "remove 0"), "only the host"));
    party.say(ann, "remove 1");
    CHECK(mentions(party.endingOf(bob), "removed you"));
    CHECK(mentions(party.endingOf(party.call("Robert", {}, "Bob")), "removed you"));
    CHECK(party.join("Cy").network().self()->player == PlayerId{1});
}

TEST_CASE("What a host sends is checked like a file and any path in it is dropped")
{
    using Messages = std::vector<Bytes>;
    CHECK(endingAfter([](SavedMatch& match) {
              match.info.choice = {.scenario = "../../secret.toml", .map = "/secret.png"};
              return Messages{snapshotOf(match)};
          }) == "he plays ");
    CHECK(mentions(endingAfter([](SavedMatch& match) {
                       match.state.rules.types[0].model = "../../secret";
                       return Messages{snapshotOf(match)};
                   }),
                   "damaged"));
    CHECK(mentions(endingAfter([](SavedMatch&) { return Messages{wire::encode(wire::Snapshot{"junk"})}; }),
                   "not an Echelon save"));
    CHECK(mentions(endingAfter([](SavedMatch&) { return Messages{wire::encode(wire::Turn{.hash = 1})}; }),
                   "before the match"));
    CHECK(
        mentions(endingAfter([](SavedMatch&) { return Messages{wire::encode(Lobby{})}; }), "lacks this one"));
    CHECK(mentions(endingAfter([](SavedMatch&) { return Messages{wire::encode(MapPreview{})}; }),
                   "no picture"));
}

} // namespace echelon::test
