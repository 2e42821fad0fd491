// What a player of version 0.2.0 has stored goes on working. The fixtures are never to be made again.
#include "support/answers.hpp"
#include "support/player.hpp"
#include "support/remote.hpp"

namespace echelon::test {
namespace {

std::string frozenFile(const std::string& name)
{
    return (sourceFolder() / "tests/fixtures/format-2" / name).string();
}

/// The file holds each query with its answer.
void checkAnswersAsThen(Remote& game, const std::string& name)
{
    const Json then = Json::parse(contentsOf(frozenFile(name + ".json")));
    for (const auto& query : then.items()) {
        const std::string loss = firstLoss(query.value(), game.say(query.key()), query.key());
        CAPTURE(loss);
        CHECK(loss.empty());
    }
}

} // namespace

TEST_CASE("A save of format 2 gives the answers that it gave then, and plays on")
{
    const std::string name = GENERATE("skirmish", "scripted", "tutorial");
    CAPTURE(name);
    Remote game({"--headless", "--load", frozenFile(name + ".save")}, {});
    checkAnswersAsThen(game, name);
    const int tick = game.say("status").at("tick");
    CHECK(game.say("tick 100; status").at("tick") == tick + 100);
}

TEST_CASE("The script in a save of format 2 goes on with its variables, timers and handlers")
{
    Remote game({"--headless", "--load", frozenFile("scripted.save")}, {});
    const Json story = game.say("spawn archer 1 30 0 count=40; tick 400; objectives");
    CHECK(story.at("fault").is_null());
    CHECK(story.at("verdict") == "Held for 30 s, and lost 2");
}

TEST_CASE("A replay of format 2 is watched to its end")
{
    Remote game({"--headless", "--replay", frozenFile("scripted.replay")}, {});
    game.say("watch all; tick 300");
    checkAnswersAsThen(game, "scripted");
}

TEST_CASE("A battle that the editor of format 2 saved is played, edited, and known to be won")
{
    const TempFolder home;
    std::filesystem::copy(frozenFile("player"), home.path(), std::filesystem::copy_options::recursive);
    Player player({.scenario = "the-ford"}, home.path(), home.path() / "custom");
    CHECK(player.state().units.size() == 24);
    CHECK(player.state().world.at({-20, 0, 0}) == Material::Wood);
    CHECK(player.state().story.objectives.size() == 1);
    CHECK(must(player.game().library().victories()).at("the-ford") == 600);
    player.say("edit the-ford");
    CHECK(player.state().units.size() == 24);
}

} // namespace echelon::test
