#include "gathering.hpp"
#include "support/studio.hpp"

namespace echelon::test {

TEST_CASE("A host sets up a full lobby through its page at 1024 by 600 and starts the match", "[opengl]")
{
    Studio studio;
    std::chrono::milliseconds now{};
    const auto clock = [&] { return now; };
    must(studio.game().openNetwork(
        {.address = BadLink::loopback(), .isHost = true, .name = "Ann", .clock = clock}));
    const NetworkMatch& network = *studio.game().network();
    const TempFolder folder;
    must(studio.game().start({.scenario = folder.write("war.toml", smallWar).string()}));
    std::vector<std::unique_ptr<Game>> guests;
    for (const char* name : {"Bob", "%s##Cy", "Di"}) {
        guests.push_back(must(Game::create(
            {.assets = studio.game().assets(),
             .match = {.scenario = "flat", .size = 32},
             .network = {{.address = network.address(), .name = name, .team = Team{1}, .clock = clock}}})));
    }
    const auto settle = [&] {
        for (const auto end = now + 200ms; now < end; now += 10ms) {
            std::ranges::for_each(guests, [](const auto& guest) { guest->runFrame(10ms); });
            studio.host.runFrame(10ms, true);
        }
        std::string labels;
        for (const Widget& widget : studio.host.interface().widgets()) {
            CAPTURE(std::string_view(widget.label));
            CHECK_FALSE(widget.isCut);
            CHECK((widget.kind != Widget::Kind::Panel ||
                   (widget.area.low.y >= 0 && widget.area.high.y <= 600 && widget.area.high.x <= 1024)));
            labels += fmt::format("{}|", std::string_view(widget.label));
        }
        return labels;
    };
    CHECK(mentions(settle(), "|Bob, general|"));
    CHECK(mentions(settle(), "|%s##Cy|"));
    CHECK(mentions(settle(), "Waiting for everyone"));

    studio.say("click Remove");
    settle();
    CHECK(mentions(guests[0]->network()->ending().value_or(""), "removed you"));
    studio.say("click Side of 2; click Opponent of 2");
    CHECK(network.lobby().find(Team{2})->alliance == Team{0});
    CHECK(network.lobby().find(Team{2})->opponent == Difficulty::Hard);
    studio.say("click Team 2");
    CHECK(network.self()->team == Team{2});
    std::ranges::for_each(guests, [](const auto& guest) { guest->network()->attempt(request::SetReady{}); });
    settle();
    studio.say("click Start the match");

    CHECK(mentions(settle(), "|Order of battle|"));
    CHECK(studio.client().look().team == Team{2});
    CHECK(studio.client().look().isFriendly(Team{0}));
    CHECK(guests[1]->client().look().owner.player == PlayerId{1});
    studio.game().network()->leave(); // Before the clock goes.
}

} // namespace echelon::test
