// Ticks that run beside the frames. Here every tick counts as slow.
#include "support/files.hpp"
#include "support/player.hpp"

namespace echelon::test {
namespace {

constexpr Seconds aFrame{0.01};

std::unique_ptr<Game> gameWithSlowTicks(GameOptions options)
{
    options.assets = {sourceFolder() / "assets"};
    options.slowTick = Seconds{};
    return must(Game::create(std::move(options)));
}

void runUntilTicking(Game& game)
{
    for (int frame = 0; !game.isTicking(); ++frame) {
        REQUIRE(frame < 100);
        game.runFrame(aFrame);
    }
}

} // namespace

TEST_CASE("While a tick runs the player sees the match as it was and his order waits", "[threads]")
{
    const auto game = gameWithSlowTicks({.match = {.scenario = GENERATE("flat", "skirmish")}});
    game->clock().setPaused(false);
    const Men men = must(game->session().apply(Spawn{.at = {at(0, 0)}, .count = 30})).units;
    runUntilTicking(*game);
    const std::uint32_t shown = game->client().look().tick;
    const Vec3 where = game->client().look().units.position(men.front());

    bool isAnswered = false;
    game->client().submit({{OrderUnits{men, Order::to(OrderKind::Move, {at(0, -20)})}},
                           [&](const Result<Outcome>& outcome) { isAnswered = static_cast<bool>(outcome); }});
    game->client().controls().refreshScene();
    CHECK(game->isTicking());
    CHECK_FALSE(isAnswered);
    CHECK(game->client().look().tick == shown);
    CHECK(game->client().look().units.position(men.front()) == where);

    CHECK(game->session().state().tick == shown + 1);
    CHECK(isAnswered);
    CHECK(game->client().look().tick == shown + 1);
}

TEST_CASE("The scene lets go of the true state as soon as a tick starts", "[threads]")
{
    const auto game = gameWithSlowTicks({.match = {.scenario = "flat"}});
    Session& session = game->session();
    const Scene& scene = game->client().controls().scene();
    const Units* truth = &session.state().units;
    REQUIRE(&scene.known.units == truth);

    session.startTick();
    CHECK(&scene.known.units != truth);
    session.finishTick();
    CHECK(&scene.known.units == truth);
}

TEST_CASE("The ground that is shown during a tick has every earlier edit", "[threads]")
{
    const auto game = gameWithSlowTicks({.match = {.scenario = "flat"}});
    for (const int x : {3, 40}) {
        must(game->session().apply(Fill{{{x, 0, 0}, {x, 1, 0}}, Material::Stone}));
        runUntilTicking(*game);
        CHECK(game->client().look().world.at({x, 1, 0}) == Material::Stone);
        CHECK(game->client().look().ground().topPlace(x, 0)->y == 2);
    }
}

TEST_CASE("A match ends the same with slow ticks and so does its replay", "[threads]")
{
    constexpr std::uint32_t length = 200;
    const TempFolder folder;
    const std::filesystem::path replay = folder.path() / "match.replay";
    const MatchChoice choice{.scenario = "skirmish", .isSpectated = true};
    Player usual(choice);
    usual.say(fmt::format("tick {}", length));

    const auto hashAtTheEnd = [&](GameOptions options) {
        const auto game = gameWithSlowTicks(std::move(options));
        for (int frame = 0; game->client().look().tick + (game->isTicking() ? 1 : 0) < length; ++frame) {
            REQUIRE(frame < 100'000);
            game->runFrame(aFrame);
        }
        must(game->close());
        return game->session().simulation().hash();
    };
    CHECK(hashAtTheEnd({.match = choice, .record = replay}) == usual.session().simulation().hash());
    CHECK(hashAtTheEnd({.replay = replay}) == usual.session().simulation().hash());
}

TEST_CASE("A match can be saved or replaced while a tick runs", "[threads]")
{
    const TempFolder folder;
    const auto game = gameWithSlowTicks({.match = {.scenario = "flat"}});
    must(game->session().apply(Spawn{.at = {at(0, 0)}, .count = 30}));
    runUntilTicking(*game);
    must(game->save(folder.path() / "a.save", "a"));
    const std::uint64_t saved = game->session().simulation().hash();
    runUntilTicking(*game);
    must(game->load(folder.path() / "a.save"));
    CHECK(game->session().simulation().hash() == saved);
}

} // namespace echelon::test
