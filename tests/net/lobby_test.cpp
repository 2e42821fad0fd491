#include "gathering.hpp"

#include "echelon/base/text.hpp"
#include "echelon/game/game_finder.hpp"

namespace echelon::test {

TEST_CASE("Guests take the next teams and choose seats and the host starts when they are ready")
{
    Gathering party;
    Machine& ann = party.host();
    Machine& bob = party.join("Bob");
    Machine& cy = party.join("Cy");
    Machine& di = party.join("Di", {.observes = true});
    CHECK(bob.network().self()->team == Team{1});
    CHECK(cy.network().self()->team == Team{2});
    CHECK(di.network().preview().title == "Small war");
    CHECK(di.network().lobby().teams.at(0).camp.value().x < 0.3_fx);

    CHECK(party.refusalOf(cy, request::TakeSeat{cy.network().self()->id, Team{0}}) == "no error");
    CHECK(mentions(party.refusalOf(cy, request::TakeSeat{cy.network().self()->id, Team{5}}), "no part"));
    CHECK(
        mentions(party.refusalOf(cy, request::TakeSeat{bob.network().self()->id, Team{0}}), "only the host"));
    CHECK(party.refusalOf(ann, request::SetUpTeam{Team{2}, Team{1}, Difficulty::Hard}) == "no error");
    CHECK(mentions(party.refusalOf(ann, request::SetUpTeam{Team{0}, Team{1}}), "no enemy"));
    CHECK(party.refusalOf(bob, request::SetReady{}) == "no error");
    CHECK(mentions(party.refusalOf(ann, request::Start{}), "not everyone"));
    CHECK(party.refusalOf(cy, request::SetReady{}) == "no error");
    CHECK(ann.tick() == 0);
    CHECK(party.refusalOf(ann, request::Start{}) == "no error");

    for (Machine* each : {&bob, &cy, &di}) {
        party.awaitPlay(*each);
    }
    CHECK(party.say(di, "players")["players"] == nlohmann::json::parse(R"([
        {"id": 0, "name": "Ann", "team": 0, "alliance": 0, "kind": "human", "connected": true},
        {"id": 1, "name": "Bob", "team": 1, "alliance": 1, "kind": "human", "connected": true},
        {"id": 2, "name": "Player 2", "team": 2, "alliance": 1, "kind": "ai", "connected": true},
        {"id": 8, "name": "Cy", "team": 0, "alliance": 0, "kind": "human", "connected": true}])"));
    CHECK(ann.game->session().opponentOf(Team{2}) == Difficulty::Hard);
    CHECK_FALSE(ann.game->session().opponentOf(Team{1}));
    CHECK(party.say(cy, "status")["player"] == 8);
    CHECK(party.say(di, "status")["player"].is_null());
    CHECK(party.say(bob, "until 0")["hash"] == party.say(ann, "until 0")["hash"]);
    party.checkInStep(ann, {&bob, &cy, &di});
}

TEST_CASE("A lobby holds eight players and says why it turns one away")
{
    Gathering party;
    party.host({.password = "plover"});
    CHECK(party.endingOf(party.call("Bob", {.password = "plower"})) == "the password is not the host's");
    CHECK(mentions(party.endingOf(party.call("Ann", {.password = "plover"}, "other")), "another player's"));
    CHECK(mentions(party.endingOf(party.call("Bob", {.password = "plover", .team = Team{6}})),
                   "team 6 has no part in Small war"));
    for (int i = 0; i < 7; ++i) {
        CHECK(party.join("", {.password = "plover"}, "shared").network().self()->name ==
              fmt::format("Player {}", i + 1));
    }
    CHECK(mentions(party.endingOf(party.call("Bob", {.password = "plover"})),
                   "all 8 places for players are taken"));
    party.join("Bob", {.password = "plover", .observes = true});

    Machine& lost = party.call("Cy");
    lost.link->isCut = true;
    CHECK(mentions(party.endingOf(lost), "no game answers at 127.0.0.1:"));
}

TEST_CASE("A joiner plays with the host's rules and map and is told of no path")
{
    Gathering party;
    const std::filesystem::path custom = sourceFolder() / "examples/custom";
    const std::filesystem::path map = party.files.path() / "own.terrain";
    must(writeMap(map, "own", makeFlatWorld(200)));
    Machine& ann = party.host(
        {.startsWith = 2}, {.assets = {.custom = custom},
                            .match = {.scenario = (custom / "scenarios/ogres.toml").string(), .map = map}});
    Machine& bob = party.call("Bob");
    party.awaitPlay(bob);
    CHECK(bob.state().rules.findType("ogre"));
    CHECK(bob.state().world.bounds().size().x == 200);
    CHECK(bob.game->choice().scenario.empty());
    CHECK(bob.game->choice().map.empty());
    party.checkInStep(ann, {&bob});
}

TEST_CASE("The host may choose another match for his lobby and nobody may once it has begun")
{
    Gathering party;
    Machine& ann = party.host({}, {.match = {.scenario = "flat", .size = 32}});
    Machine& bob = party.join("Bob", {.team = Team{6}, .isReady = true});
    must(ann.game->start({.scenario = party.files.write("war.toml", smallWar).string()}));
    party.runFor(200ms);
    CHECK(bob.network().preview().title == "Small war");
    CHECK(bob.network().self()->team == Team{1});

    party.refusalOf(ann, request::Start{});
    party.awaitPlay(bob);
    CHECK(mentions(party.refusalOf(ann, "scenario flat"), "leave the network match first"));
    CHECK(mentions(party.refusalOf(bob, "scenario flat"), "leave the network match first"));
}

TEST_CASE("A saved network match gives each his seat and branch again or goes on for one person")
{
    const TempFolder folder;
    const std::filesystem::path save = folder.path() / "shared.save";
    {
        Gathering party;
        Machine& ann = party.host({.startsWith = 1});
        party.join("Bob");
        party.join("Di", {.team = Team{0}});
        party.join("Cy", {.team = Team{0}});
        party.say(ann, fmt::format("grant {} 9", idOfGroup(ann, "Bows", 0)));
        must(ann.game->save(save, "shared"));
    }
    Gathering party;
    Machine& ann = party.host({.startsWith = GENERATE(1U, 3U)}, {.load = save}); // Late, or in the lobby.
    Machine& cy = party.join("Cy");
    Machine& bob = party.call("Bob");
    party.awaitPlay(bob);
    party.awaitPlay(cy);
    CHECK(party.say(cy, "status")["player"] == 9);
    CHECK(party.say(bob, "status")["player"] == 1);
    party.say(cy, fmt::format("order {} move 0 0", idOfGroup(cy, "Bows", 0)));
    party.checkInStep(ann, {&bob, &cy});

    const Machine alone{{}, must(Game::create({.assets = {sourceFolder() / "assets"}, .load = save}))};
    CHECK_FALSE(groupNamed(alone, "Bows", 0).controller);
    CHECK_FALSE(alone.game->session().opponentOf(Team{0}));
    CHECK(alone.game->session().opponentOf(Team{1}));
}

TEST_CASE("A newcomer is not put in a team that has lost")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    party.say(party.join("Bob"), "resign");
    party.say(ann, "remove 1");
    CHECK(party.join("Cy").network().self()->team == Team{2});
}

TEST_CASE("Names and chat stay one line of text within their limits and allies' talk stays theirs")
{
    Gathering party;
    Machine& ann = party.host({.startsWith = 1});
    Machine& odd = party.join("%s##{}\n" + std::string(10'000, 'x'), {}, "odd");
    Machine& cy = party.join("Cy", {.team = Team{1}});
    const std::string name = "%s##{} " + std::string(25, 'x');
    CHECK(party.say(ann, "players")["players"][1]["name"] == name);

    std::string speech = "100%n\r\n##\xff ";
    for (int i = 0; i < 10'000; ++i) {
        speech += "é";
    }
    CHECK(party.refusalOf(odd, request::Say{speech}) == "no error");
    party.say(odd, "say-to-allies \"at #dawn\"");
    party.say(odd, "mark 3 4");
    party.runFor(200ms);
    const ChatLine& heard = ann.network().chat().back().line;
    CHECK(heard.speaker == name);
    CHECK(heard.text.starts_with("100%n  ##? é"));
    CHECK(heard.text.size() <= maxChatBytes);
    CHECK(isPrintable(heard.text));
    CHECK(party.say(cy, "chat")["lines"].back()["text"] == "at #dawn");
    CHECK(cy.game->client().controls().marks().size() == 1);
    CHECK(ann.game->client().controls().marks().empty());
}

TEST_CASE("A game on the local network is found and is forgotten when it has gone")
{
    Gathering party;
    Machine& ann = party.host({.password = "plover"});
    GameFinder finder(must(net::Scout::open(party.hostsAddress())));
    const auto isListed = [&] {
        finder.update(party.now());
        return std::ranges::count(finder.games(), party.hostsAddress(), &GameFinder::Found::address) == 1;
    };
    REQUIRE(party.runUntil(isListed));
    const HostNotice notice =
        std::ranges::find(finder.games(), party.hostsAddress(), &GameFinder::Found::address)->notice;
    CHECK(notice.host == "Ann");
    CHECK(notice.title == "Small war");
    CHECK(notice.hasPassword);

    ann.network().leave();
    CHECK(party.runUntil([&] { return !isListed(); }));
}

} // namespace echelon::test
