// The five battles. Each is won by a plan in tests/fixtures/battles, with no more than a player's rights.
#include "net/gathering.hpp"
#include "support/player.hpp"

#include "echelon/base/text.hpp"
#include "echelon/game/catalogue.hpp"

#include <glm/trigonometric.hpp>

namespace echelon::test {
namespace {

constexpr std::uint32_t ticksInAMinute = 60 * ticksPerSecond;

/// A plan is console lines, in which `{NAME}` stands for the group of that name, and these: `at M:SS`, `rest
/// SECONDS` and `await OBJECTIVE` wait, `lead NAME` steps into a leader, `walk X Z` walks him there, and
/// `look` and `tap` are his eyes and keys.
class PlannedBattle : public Player {
public:
    explicit PlannedBattle(std::string_view name) : Player({.scenario = std::string(name)}) {}

    void follow(std::string_view line)
    {
        const std::vector<std::string_view> words = splitWords(line);
        if (words.empty() || words[0] == "#" || state().isOver()) {
            return;
        }
        if (words[0] == "at") {
            const std::size_t colon = words[1].find(':');
            runTo(*parseInteger(words[1].substr(0, colon)) * ticksInAMinute +
                  *parseInteger(words[1].substr(colon + 1)) * ticksPerSecond);
        } else if (words[0] == "rest") {
            runTo(state().tick + *parseInteger(words[1]) * ticksPerSecond);
        } else if (words[0] == "await") {
            while (goesOn() && std::ranges::count(state().story.objectives, words[1], &Objective::key) == 0) {
                say("tick 20");
            }
        } else if (words[0] == "lead") {
            say(fmt::format("as 0 possess {}", state().units.idOf(named(words[1]).leader.unit)));
        } else if (words[0] == "walk") {
            walkTo(at(*parseNumber(words[1]), *parseNumber(words[2])));
        } else if (words[0] == "tap") {
            say(fmt::format("press {0}; release {0}; tick 10", words[1]));
        } else if (words[0] == "look") {
            say(line);
        } else {
            const std::size_t open = line.find('{');
            const std::size_t close = line.find('}');
            say(fmt::format("as 0 {}{}{}", line.substr(0, open),
                            state().groups.idOf(named(line.substr(open + 1, close - open - 1)).handle),
                            line.substr(close + 1)));
        }
    }

    void runTo(std::int64_t tick)
    {
        while (state().tick < tick && !state().isOver()) {
            say(fmt::format("tick {}", std::min<std::int64_t>(tick - state().tick, 5 * ticksPerSecond)));
        }
    }

    /// Returns whether it is won. It must have been decided, by a script that has made no mistake.
    bool playOut()
    {
        runTo(20 * ticksInAMinute);
        CHECK(state().story.fault.empty());
        REQUIRE(state().winner);
        UNSCOPED_INFO(state().story.verdict << " after " << state().tick / ticksPerSecond << " s");
        return state().winner == defaultTeam;
    }

private:
    bool goesOn() const { return !state().isOver() && state().tick < 20 * ticksInAMinute; }

    const UnitGroup& named(std::string_view name) const
    {
        for (const UnitGroup& group : state().groups.all()) {
            if (group.name == name && group.team == defaultTeam) {
                return group;
            }
        }
        throw std::runtime_error(fmt::format("there is no group {}", name));
    }

    /// He steps aside from a tree, and slows down when his men fall behind.
    void walkTo(Vec2 goal)
    {
        constexpr double furthestAhead = 20; ///< Metres.
        say("press w");
        for (Vec2 before; goesOn() && !state().avatars.empty();) {
            const UnitHandle leader = state().avatars.front().unit;
            const Vec2 here = where(leader);
            if (distance(here, goal) < 2) {
                break;
            }
            const Vec2 way =
                distance(std::exchange(before, here), here) < 0.5 ? rightOf(goal - here) : goal - here;
            const Men company = state().groups.followersOf(state().units.profile(leader).group);
            const bool isAhead = distance(here, state().units.centreOf(company)) > furthestAhead;
            say(fmt::format("look {:.0f} 0; tick 10{}",
                            std::remainder(glm::degrees(headingOf(way).toRadians()), 360),
                            isAhead ? "; release w; tick 0; tick 10; press w; tick 0" : ""));
        }
        say("release w; tick 1");
    }
};

void checkIsWonAsIntended(std::string_view name)
{
    PlannedBattle battle(name);
    const std::string plan =
        contentsOf(sourceFolder() / "tests/fixtures/battles" / fmt::format("{}.txt", name));
    for (const std::string_view line : splitLines(plan)) {
        battle.follow(line);
    }
    CHECK(battle.playOut());
    CHECK(battle.state().tick >= 10 * ticksInAMinute);
    CHECK(std::ranges::count(battle.state().story.objectives, Objective::State::Done, &Objective::state) ==
          std::ssize(battle.state().story.objectives));
}

/// Doing nothing, and one attack-move with everything to each of these places.
void checkIsLostWithoutAPlan(std::string_view name, std::initializer_list<Vec2> goals)
{
    CHECK_FALSE(PlannedBattle(name).playOut());
    for (const Vec2 goal : goals) {
        CAPTURE(goal.x.floor(), goal.z.floor());
        PlannedBattle battle(name);
        battle.tap("f2");
        must(battle.session().apply(
            OrderUnits{battle.controls().selecting().soldiers(), Order::to(OrderKind::AttackMove, {goal})},
            {firstPlayerOf(defaultTeam), Rights::Player}));
        CHECK_FALSE(battle.playOut());
    }
}

} // namespace

TEST_CASE("The Pass is held with a wall, a trench and towers", "[slow]")
{
    checkIsWonAsIntended("the-pass");
}

TEST_CASE("The Pass is lost without a plan", "[slow]")
{
    checkIsLostWithoutAPlan("the-pass", {at(0, 6), at(0, 102), at(0, -120)});
}

TEST_CASE("The Crossing is won by a feint and a bridge", "[slow]")
{
    checkIsWonAsIntended("the-crossing");
}

TEST_CASE("The Crossing is lost without a plan", "[slow]")
{
    checkIsLostWithoutAPlan("the-crossing", {at(60, -138), at(60, -24)});
}

TEST_CASE("The Long Way Home is won on foot", "[slow]")
{
    checkIsWonAsIntended("the-long-way-home");
}

TEST_CASE("The Long Way Home is lost without a plan", "[slow]")
{
    checkIsLostWithoutAPlan("the-long-way-home", {at(172, -172), at(-150, 226)});
}

TEST_CASE("From Below is won through a tunnel", "[slow]")
{
    checkIsWonAsIntended("from-below");
}

TEST_CASE("From Below is lost without a plan", "[slow]")
{
    checkIsLostWithoutAPlan("from-below", {at(8, -70), at(-140, -60)});
}

TEST_CASE("Three Generals is won by two generals against each army", "[slow]")
{
    checkIsWonAsIntended("three-generals");
}

TEST_CASE("Three Generals is lost without a plan", "[slow]")
{
    checkIsLostWithoutAPlan("three-generals", {at(0, -250)});
}

TEST_CASE("In each battle a friend joins the host's side, and has men to command", "[slow]")
{
    const std::string name(GENERATE(from_range(battleNames)));
    CAPTURE(name);
    Gathering gathering;
    Machine& ann = gathering.host({.startsWith = 2}, {.match = {.scenario = name}});
    Machine& bob = gathering.join("Bob");
    gathering.awaitPlay(bob);
    gathering.say(ann, "pause off");
    gathering.say(bob, "until 20");
    CHECK(bob.network().self()->team == defaultTeam);
    CHECK(std::ranges::count(bob.state().groups.all(), bob.network().self()->player, &UnitGroup::controller) >
          0);
    CHECK(gathering.say(bob, "objectives") == gathering.say(ann, "objectives"));
    gathering.checkInStep(ann, {&bob});
}

TEST_CASE("The best time of a victory is remembered, and a damaged file of them is left alone")
{
    const TempFolder home;
    const Library library(home.path());
    for (const std::uint32_t ticks : {900U, 600U, 800U}) {
        must(library.noteVictory("the-pass", ticks));
    }
    must(library.noteVictory("à \"moi\".2", 20));
    CHECK(must(library.victories()) == Library::Victories{{"the-pass", 600}, {"à \"moi\".2", 20}});
    home.write("progress.toml", "[won]\nthe-pass = soon");
    CHECK(mentions(errorOf(library.noteVictory("a", 1)), "progress.toml:2"));
    CHECK(mentions(contentsOf(home.path() / "progress.toml"), "soon"));
}

} // namespace echelon::test
