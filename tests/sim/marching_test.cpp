#include "support/field.hpp"

#include "echelon/base/random.hpp"

namespace echelon::test {
namespace {

/// A flat field and a seeded source of layouts.
struct Drill : Field {
    explicit Drill(int seed) : random(seed) {}

    Random random;

    int between(int low, int high) { return random.between(low, high); }

    /// Whether they stand in a box again, centred on the goal.
    bool hasFormedUp(const Men& men, Vec2 goal) const
    {
        const double radius = 0.85 * std::sqrt(men.size()) + 1;
        UNSCOPED_INFO("furthest " << furthestFrom(goal, men) << ", closest pair " << closestPair(men));
        return furthestFrom(goal, men) < radius && closestPair(men) > 1.1;
    }
};

} // namespace

TEST_CASE("A leader at the closed end of a corridor gets out behind his twenty men")
{
    const int seed = GENERATE(range(0, seedCount(6)));
    CAPTURE(seed);
    Drill drill(seed);
    const int width = 1 + seed % 3;
    const int x = drill.between(-20, 20);
    drill.wall(x - 3, -3, x + width + 2, 25);
    drill.fill({x, 0, 0}, {x + width - 1, 2, 25}, Material::Air);
    Men men = drill.spawn(at(x + 0.5, 0.5), 1, "spearman", 5);
    for (int i = 0; i < 20; ++i) {
        const int row = 1 + i / width;
        men = joined(men,
                     drill.spawn(at(x + 0.5 + i % width, row + 0.5), 1, i % 3 == 0 ? "archer" : "spearman"));
    }
    const Vec2 goal = at(x + drill.between(12, 40), drill.between(-30, 50));
    drill.move(drill.group(men), goal);
    drill.settle(60);
    CHECK(drill.hasFormedUp(men, goal));
}

TEST_CASE("A hundred cross a bridge two wide and form up again even against another hundred")
{
    const int seed = GENERATE(range(0, seedCount(4)));
    const bool isHeadOn = GENERATE(false, true);
    CAPTURE(seed, isHeadOn);
    Drill drill(seed);
    const int x = drill.between(-110, -95);
    const int span = drill.between(4, 16);
    drill.fill({-128, -3, 0}, {120, -1, span}, Material::Water);
    drill.fill({x, -1, 0}, {x + 1, -1, span}, Material::Planks);
    const Vec2 south = at(x + drill.between(-6, 6), span + 18);
    const Vec2 north = at(x + drill.between(-6, 6), -18);
    const Men first = drill.spawn(south, 100);
    const Men second = isHeadOn ? drill.spawn(north, 100) : Men{};
    drill.move(drill.group(first), north);
    if (isHeadOn) {
        drill.move(drill.group(second), south);
    }
    drill.settle(isHeadOn ? 150 : 70);
    CHECK(drill.hasFormedUp(first, north));
    CHECK((!isHeadOn || drill.hasFormedUp(second, south)));
    CHECK(drill.state().rescues <= 2);
}

TEST_CASE("Three queued moves have no pause and all are still within three seconds of arriving")
{
    const int seed = GENERATE(range(0, seedCount(8)));
    CAPTURE(seed);
    Drill drill(seed);
    const Men men = drill.spawn(at(0, 0), drill.between(1, 80));
    const GroupHandle group = drill.group(men);
    std::vector<Vec2> goals;
    for (Vec2 goal; goals.size() < 3;) {
        goal += directionOf(Angle::fromDegrees(drill.between(0, 359))) * drill.between(20, 36);
        goals.push_back(goal);
        drill.move(group, goal, true);
    }
    std::vector<double> paces;
    std::size_t passed = 0;
    for (int tick = 0; passed < goals.size(); ++tick) {
        REQUIRE(tick < 70 * ticksPerSecond);
        drill.simulation.tick();
        passed += distance(drill.centreOf(men), goals[passed]) < (passed == 2 ? 0.5 : 4) ? 1 : 0;
        double speeds = 0;
        for (const Body& body : drill.state().units.bodies) {
            speeds += length(body.velocity).toDouble() * ticksPerSecond;
        }
        if (tick > ticksPerSecond && (passed < 2 || distance(drill.centreOf(men), goals.back()) > 4)) {
            paces.push_back(speeds / static_cast<double>(men.size()));
        }
    }
    // Turning about passes through a standstill, so a pause is two slow ticks running.
    CHECK(std::ranges::adjacent_find(paces, [](double a, double b) { return a < 1.8 && b < 1.8; }) ==
          paces.end());
    CHECK(drill.closestPair(men) > 0.78);
    drill.settle(3);
    CHECK(drill.hasFormedUp(men, goals.back()));
}

TEST_CASE("Fast and slow arrive together when speeds are matched and not otherwise")
{
    const int seed = GENERATE(range(0, seedCount(3)));
    const bool isMatched = GENERATE(true, false);
    CAPTURE(seed, isMatched);
    Drill drill(seed);
    const Men slow = drill.spawn(at(drill.between(-8, 8), 100), drill.between(5, 30), "archer");
    const Men fast = drill.spawn(at(0, 90), drill.between(5, 30), "rider");
    const GroupHandle group = drill.group(joined(slow, fast));
    drill.apply(SetSpeedMatching{group, isMatched});
    const Vec2 goal = at(drill.between(-50, 50), -60);
    drill.move(group, goal);
    for (int tick = 0; drill.furthestFrom(goal, fast) > 8; ++tick) {
        REQUIRE(tick < 60 * ticksPerSecond);
        drill.simulation.tick();
    }
    CHECK((isMatched ? drill.furthestFrom(goal, slow) < 17 : drill.furthestFrom(goal, slow) > 60));
    drill.settle(30);
}

TEST_CASE("One trapped member does not hold up the rest even if he is the leader")
{
    const int seed = GENERATE(range(0, seedCount(4)));
    CAPTURE(seed);
    Drill drill(seed);
    const Men free = drill.spawn(at(10, 60), drill.between(3, 40));
    const Men trapped = drill.spawn(at(0.5, 60.5), 1, "spearman", seed % 2 * 5);
    const auto trap = [&] {
        const BlockPos block = blockAt(drill.state().units.position(trapped[0]));
        drill.fill(block - BlockPos{0, 1, 0}, block - BlockPos{0, 4, 0}, Material::Air);
    };
    const GroupHandle group = drill.group(joined(free, trapped));
    if (seed % 4 < 2) {
        trap();
    }
    drill.move(group, at(10, -40));
    drill.run(0.5);
    if (seed % 4 >= 2) {
        trap();
    }
    drill.settle(30);
    CHECK(drill.furthestFrom(at(10, -40), free) < 7);
    CHECK(drill.state().units.position(trapped[0]).y == -4_fx);
}

TEST_CASE("Two hundred sent to a sealed plateau stop at the nearest ground after one search")
{
    const int seed = GENERATE(range(0, seedCount(4)));
    CAPTURE(seed);
    Drill drill(seed);
    const int half = drill.between(8, 25);
    drill.fill({-half, 0, -half}, {half, 3, half}, Material::Stone);
    const Men men = drill.spawn(at(drill.between(-60, 60), 80), 200);
    drill.move(men, at(0, half - 5));
    drill.run(0.05);
    const std::vector<Event> events = drill.simulation.takeEvents();
    REQUIRE(events.size() == 1);
    CHECK(events[0].kind == Event::Kind::GoalUnreachable);
    drill.settle(70);
    CHECK(drill.furthestFrom(at(0, half + 1), men) < 18);
    CHECK(drill.state().searches == 1);
    CHECK(drill.state().rescues <= 2);
}

TEST_CASE("Members scattered on both sides of a long wall all arrive")
{
    const int seed = GENERATE(range(0, seedCount(5)));
    CAPTURE(seed);
    Drill drill(seed);
    drill.wall(-drill.between(60, 100), 0, drill.between(60, 100), drill.between(0, 3));
    Men men;
    for (int i = 0; i < 60; ++i) {
        men = joined(men, drill.spawn(at(drill.between(-45, 45), drill.between(-25, 25))));
    }
    const Vec2 goal = at(drill.between(-50, 50), seed % 2 == 0 ? 50 : -50);
    drill.move(drill.group(men), goal);
    drill.settle(120);
    CHECK(drill.hasFormedUp(men, goal));
    CHECK(drill.state().searches == 1);
    CHECK(drill.state().rescues <= 6);
}

TEST_CASE("Men who are cut off along a ragged wall share a search")
{
    Field field;
    for (int step = -30; step <= 30; ++step) {
        field.wall(step - 3, step, step, step);
    }
    const Men leader = field.spawn(at(-12, 0), 1, "spearman", 3);
    Men men = leader;
    for (int step = 0; step < 12; ++step) {
        men = joined(men, field.spawn(at(step + 1.5, step + 0.5)));
    }
    field.move(field.group(men), at(-70, -45));
    field.settle(80);
    CHECK(field.furthestFrom(at(-70, -45), men) < 6);
    CHECK(field.state().rescues == 1);
}

TEST_CASE("Armies cross the island's hills and woods and all arrive")
{
    // The last three have goals on cramped terraces.
    const int seed = GENERATE(range(1, 1 + seedCount(4)), 18, 19, 30);
    CAPTURE(seed);
    Field field(makeIsland({static_cast<std::uint64_t>(seed), 256, {at(0, 0)}}));
    Random random(seed);
    const Men men = joined(field.spawn(at(0, 0), 100), field.spawn(at(0, 12), 50, "archer"));
    const GroupHandle group = field.group(men);
    for (int leg = 0; leg < 5; ++leg) {
        CAPTURE(leg);
        field.apply(SetFormation{group, static_cast<Formation>(leg % 4)});
        field.move(group, at(random.between(-100, 100), random.between(-100, 100)));
        field.run(0.05);
        const Vec2 goal = must(field[group].march).route.back().flat();
        field.settle(220);
        CHECK(field.furthestFrom(goal, men) < 45);
        CHECK(field.closestPair(men) > 0.75);
    }
    CHECK(field.state().rescues <= 25);
}

TEST_CASE("Idle friends step aside and go back to where they stood")
{
    Field field;
    const Men idle = field.spawn(at(0, 0), 144);
    std::vector<Vec2> before;
    std::ranges::transform(idle, std::back_inserter(before),
                           [&](UnitHandle man) { return field.where(man); });
    const Men marchers = field.spawn(at(0.3, 30), GENERATE(1, 36));
    field.move(marchers, at(0, -30));
    field.settle(40);
    CHECK(field.furthestFrom(at(0, -30), marchers) < 5);
    for (std::size_t i = 0; i < idle.size(); ++i) {
        CHECK(distance(field.where(idle[i]), before[i]) < 0.1);
    }
}

TEST_CASE("Columns pass each other without walking through one another")
{
    Field field;
    const Men north = field.spawn(at(0, -40), 100);
    const Men south = field.spawn(at(GENERATE(0.0, 0.6, 3.0), 40), 100);
    const Formation formation = GENERATE(Formation::Column, Formation::Box);
    for (const auto& [men, z] : {std::pair{&north, 40}, {&south, -40}}) {
        const GroupHandle group = field.group(*men);
        field.apply(SetFormation{group, formation});
        field.move(group, at(0, z));
    }
    double closest = 1;
    for (int i = 0; i < 100; ++i) {
        field.run(0.25);
        closest = std::min(closest, field.closestPair(joined(north, south)));
    }
    CHECK(closest > 0.6);
    field.settle(20);
    CHECK(distance(field.centreOf(north), at(0, 40)) < 0.1);
}

TEST_CASE("Nobody is pushed off a cliff and nothing moves at rest")
{
    Field field;
    field.fill({-40, 0, -2}, {40, 4, 1}, Material::Stone);
    Men men;
    for (const int x : {-30, 30}) {
        Men side;
        for (int i = 0; i < 5; ++i) {
            side = joined(side, field.spawn(at(x + (i - 2) * 3.6, 0), 9));
        }
        field.move(side, at(-x, 0));
        men = joined(men, side);
    }
    field.settle(120);
    CHECK(std::ranges::count(field.state().units.positions.y, 5_fx) == 90);
    const std::vector<Fixed> before = field.state().units.positions.x;
    field.run(5);
    CHECK((field.state().units.positions.x == before));
}

TEST_CASE("A route that is walled off is planned again")
{
    Field field;
    const Men men = field.spawn(at(0, 50), 49);
    field.move(men, at(0, -50));
    field.run(3);
    field.wall(60, 0, 90, 0);
    field.run(1);
    CHECK(field.state().searches == 1);
    field.wall(-30, 0, 30, 0);
    field.settle(60);
    CHECK(field.state().searches == 2);
    CHECK(field.furthestFrom(at(0, -50), men) < 7);
}

} // namespace echelon::test
