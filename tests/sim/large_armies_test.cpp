// What is done differently for thousands of men, and what must not differ with the processor.
#include "support/arena.hpp"

namespace echelon::test {

TEST_CASE("A crowd and a battle come out the same with and without vector code")
{
    const auto hashWith = [](Instructions instructions) {
        const Field model(makeIsland({}));
        Simulation simulation(model.state().rules, model.state().world, Workers(1, instructions));
        for (const auto& [team, x, z] : {std::tuple{0, -20, 0}, {0, 20, 1}, {0, 0, 25}, {1, 0, -30}}) {
            const Men men =
                must(simulation.apply(Spawn{.team = static_cast<Team>(team), .at = {at(x, z)}, .count = 300}))
                    .units;
            must(simulation.apply(OrderUnits{men, Order::to(OrderKind::AttackMove, {at(-x, -z)})}));
        }
        for (int tick = 0; tick < 20 * ticksPerSecond; ++tick) {
            simulation.tick();
        }
        CHECK(simulation.state().units.deaths() > 0);
        return simulation.hash();
    };
    const std::uint64_t plain = hashWith(Instructions::Plain);
    for (const Instructions instructions : {Instructions::Avx2, Instructions::Avx512}) {
        CHECK(hashWith(std::min(instructions, bestInstructions())) == plain);
    }
}

TEST_CASE("A host is given its places over several ticks and forms up as a company does", "[slow]")
{
    Field field(makeFlatWorld(384));
    const Men men = field.spawn(at(0, 60), 8000);
    const GroupHandle host = field.group(men);
    field.move(host, at(20, -60));
    field.run(0.1);
    REQUIRE(field[host].march);
    CHECK(field[host].march->isFallingIn);
    CHECK(field.centreOf(men).z < 60_fx);

    Simulation copy = must(Simulation::resume(field.state()));
    for (int tick = 0; tick < 5 * ticksPerSecond; ++tick) {
        field.simulation.tick();
        copy.tick();
    }
    CHECK_FALSE(field[host].march->isFallingIn);
    CHECK(copy.hash() == field.simulation.hash());

    field.settle(90);
    CHECK(distance(field.centreOf(men), at(20, -60)) < 1);
    CHECK(field.furthestFrom(at(20, -60), men) < 80);
}

TEST_CASE("No part of a host is given ground behind a wall that it would take minutes to walk round",
          "[slow]")
{
    Field field(makeFlatWorld(512));
    field.wall(30, -256, 30, 240);
    Men men;
    for (int company = 0; company < 70; ++company) {
        const int row = company / 7;
        const int column = company % 7;
        const Men more = field.spawn(at(column * 15 - 100, row * 15 - 60), 100);
        field.group(more);
        men = joined(men, more);
    }
    field.move(men, at(15, -150));
    field.run(10);
    const Units& units = field.state().units;
    CHECK(std::ranges::count_if(units.posts, [](Vec3 post) { return post.z < 0_fx; }) == 7000);
    CHECK(std::ranges::count_if(units.posts, [](Vec3 post) { return post.x > 30_fx; }) == 0);
}

TEST_CASE("In a host a leader who is cut off does not keep his men from their goal")
{
    Field field(makeFlatWorld(512));
    field.wall(-4, 16, 4, 24);
    field.fill({-3, 0, 17}, {3, 2, 23}, Material::Air);
    const Men trapped = field.spawn(at(0, 20), 1, "spearman", 5);
    Men men = field.spawn(at(0, 35), 100);
    const GroupHandle his = field.group(joined(trapped, men));
    const bool commandsAll = GENERATE(false, true);
    for (int company = 0; company < 69; ++company) {
        const int row = company / 7;
        const int column = company % 7;
        const Men more = field.spawn(at(column * 15 - 45, row * 15 + 50), 100);
        const GroupHandle other = field.group(more);
        if (commandsAll) {
            field.apply(Attach{{other}, his});
        }
        men = joined(men, more);
    }
    field.move(joined(trapped, men), at(0, -150));
    field.run(3);
    const Units& units = field.state().units;
    CHECK(std::ranges::count_if(units.posts, [](Vec3 post) { return post.z < -50_fx; }) == 7000);
}

TEST_CASE("One team's great order does not hold up another's plans")
{
    Arena field(false);
    std::vector<GroupHandle> many;
    for (int z = 10; z < 120; z += 14) {
        for (int x = -100; x < 100; x += 14) {
            many.push_back(field.group(field.raise(0, at(x, z), 100)));
        }
    }
    const GroupHandle other = field.group(field.raise(1, at(0, -100), 100));
    for (const GroupHandle group : many) {
        field.move(group, field.centreOf(field[group].members) - at(0, 20));
    }
    field.move(other, at(40, -100));
    field.run(0.1);
    CHECK(field[other].march);
    CHECK_FALSE(field[many.back()].march);
}

TEST_CASE("A line of companies too wide to plan at once still forms up where it was sent", "[slow]")
{
    Field field(makeFlatWorld(512));
    field.spawn(at(0, 200), 6000);
    const Men men = field.spawn(at(0, 40), 1200);
    const GroupHandle army = field.apply(Organise{men}).group;
    field.apply(OrderGroup{army, {.goal = {at(0, -20)}, .facing = Angle{}, .front = 300_fx}});
    field.settle(150);
    CHECK(field.extentOf(men).first > 200);
    CHECK(distance(field.centreOf(men), at(0, -20)) < 15);
    CHECK(field.closestPair(men) > 0.75);
}

TEST_CASE("An army too large for the widest front deploys in several lines", "[slow]")
{
    Field field(makeFlatWorld(768));
    const GroupHandle army = field.apply(Organise{field.spawn(at(0, 150), 24'000)}).group;
    field.apply(OrderGroup{army, Order::to(OrderKind::Defend, {at(0, 140)})});
    field.run(5);
    REQUIRE(field[army].mission->plan.stage.isDeployed());
    std::vector<GroupHandle> supports = field.state().groups.treeOf(army);
    std::erase_if(supports, [&](GroupHandle group) { return !field[group].part->isInSupport; });
    const std::size_t inSupport = field.state().groups.membersOf(supports).size();
    CHECK(inSupport > 8000);
    CHECK(inSupport < 16'000);
}

} // namespace echelon::test
