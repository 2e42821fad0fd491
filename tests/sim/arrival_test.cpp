#include "support/catch.hpp"
#include "support/field.hpp"
#include "support/files.hpp"
#include "support/grid_scenarios.hpp"
#include "support/trip.hpp"

#include "echelon/base/assets.hpp"
#include "echelon/world/generators.hpp"
#include "echelon/world/grid_map.hpp"

namespace echelon::test {
namespace {

std::vector<Event> eventsOf(Field& field, Event::Kind kind)
{
    std::vector<Event> events = field.simulation.takeEvents();
    std::erase_if(events, [&](const Event& event) { return event.kind != kind; });
    return events;
}

void checkTrip(int seed)
{
    constexpr int worlds = 10; ///< The eight published maps, and islands of two sizes.
    const auto folder = gridMapFolder();
    const std::size_t map = seed % worlds;
    const bool isIsland = map >= gridMapNames.size() || folder.empty();
    Trip trip(must(loadRules({sourceFolder() / "assets"})),
              isIsland ? makeIsland({static_cast<std::uint64_t>(seed), seed % 2 == 0 ? 256 : 384})
                       : must(loadGridMap(folder / (std::string(gridMapNames[map]) + ".map"))),
              seed);
    const SimState& state = trip.simulation.state();
    CAPTURE(seed, isIsland ? "island" : gridMapNames[map], trip.describe());
    // Long enough for all of them to go in single file.
    const std::uint32_t limit = (600 + state.units.size() * 2 / 3) * ticksPerSecond;
    while (!trip.isOver() && state.tick < limit) {
        trip.tick();
        if (state.tick % 500 == 0) {
            must(validate(state));
        }
    }
    REQUIRE(trip.isOver());
    const std::string faults = trip.faults();
    INFO(faults);
    CHECK(faults.empty());
}

} // namespace

TEST_CASE("Armies of any make-up arrive wherever they are sent while the ground changes", "[slow]")
{
    checkTrip(GENERATE(1, 2, 3, 6, 7, 8, 9, 11, 12, 13, 22, 28, 35, 42, 47, 48, 80, 139, 268, 334, 343, 473));
}

TEST_CASE("Five hundred such armies arrive", "[.][long][trips]")
{
    checkTrip(GENERATE(range(0, 500)));
}

TEST_CASE("Twenty groups sent with one click across gardenofwar all arrive", "[slow]")
{
    if (const auto folder = gridMapFolder(); !folder.empty()) {
        Field field(must(loadGridMap(folder / "gardenofwar.map")));
        const Men men = field.spawn(at(132, 150), 2000);
        for (std::size_t first = 0; first < men.size(); first += 100) {
            field.group(slice(men, first, 100));
        }
        field.move(men, at(84, 314));
        field.settle(500);
        CHECK(field.furthestFrom(at(84, 314), men) < 90);
        CHECK(eventsOf(field, Event::Kind::LeftBehind).empty());
    }
}

TEST_CASE("A thousand in one group get through a maze of rooms", "[slow]")
{
    if (const auto folder = gridMapFolder(); !folder.empty()) {
        Field field(must(loadGridMap(folder / "16room_000.map")));
        const Men men = field.spawn(at(56, 56), 1000);
        field.move(field.group(men), at(216, 216));
        field.settle(900);
        CHECK(field.furthestFrom(at(216, 216), men) < 50);
        CHECK(field.closestPair(men) > 0.75);
    }
}

TEST_CASE("The leader says who is cut off and they follow when a way is opened")
{
    Field field;
    const Men rest = field.spawn(at(20, 40), 20);
    field.wall(-4, 36, 4, 44);
    field.fill({-3, 0, 37}, {3, 2, 43}, Material::Air);
    const Men trapped = field.spawn(at(0, 40), 3);
    const GroupHandle group = field.group(joined(rest, trapped));
    field.move(group, at(20, -40));
    field.settle(40);
    const std::vector<Event> reports = eventsOf(field, Event::Kind::LeftBehind);
    REQUIRE(reports.size() == 1);
    CHECK((reports[0].group == group && reports[0].count == 3 && reports[0].hindrance == Hindrance::NoWay));

    field.fill({-1, 0, 44}, {0, 2, 44}, Material::Air);
    field.settle(60);
    CHECK(field.furthestFrom(at(20, -40), joined(rest, trapped)) < 5);
    CHECK(eventsOf(field, Event::Kind::LeftBehind).empty());
}

TEST_CASE("A catapult that no door admits does not keep the spearmen out")
{
    Field field;
    field.wall(-128, 0, 127, 0);
    field.fill({0, 0, 0}, {1, 2, 0}, Material::Air);
    const Men foot = field.spawn(at(0, 30), 30);
    const Men engines = field.spawn(at(10, 30), 2, "catapult");
    const GroupHandle group = field.group(joined(foot, engines));
    if (GENERATE(false, true)) {
        field.split(group, engines);
    }
    field.move(group, at(0, -40));
    field.settle(90);
    CHECK(field.furthestFrom(at(0, -40), foot) < 10);
    const std::vector<Event> reports = eventsOf(field, Event::Kind::LeftBehind);
    REQUIRE(reports.size() == 1);
    CHECK((reports[0].count == 2 && reports[0].hindrance == Hindrance::TooLarge));
}

TEST_CASE("Men whom an enemy bars give up in the end and say so")
{
    Field field;
    field.wall(-128, 0, 127, 6);
    field.fill({0, 0, 0}, {0, 2, 6}, Material::Air);
    Men guards;
    for (int z = 0; z <= 6; ++z) {
        guards = joined(guards, field.spawn(at(0.5, z + 0.5), 1, "spearman", 0, 1));
    }
    const GroupHandle enemy = field.group(guards);
    field.apply(OrderGroup{enemy, {.kind = OrderKind::Hold}});
    const Men men = field.spawn(at(0, 20), 2);
    field.move(field.group(men), at(0, -20));
    field.settle(150);
    int barred = 0;
    for (const Event& report : eventsOf(field, Event::Kind::LeftBehind)) {
        CHECK(report.hindrance == Hindrance::Blocked);
        barred += report.count;
    }
    CHECK(barred == std::ranges::count_if(men, [&](UnitHandle man) { return field.where(man).z > 0_fx; }));
    CHECK(barred > 0);
}

TEST_CASE("An order to a place with no way to it is taken up when one opens")
{
    Field field;
    field.wall(-128, 0, 127, 0);
    const Men men = field.spawn(at(0, 60), 16);
    field.move(men, at(0, -30));
    field.run(4);
    field.fill({20, 0, 0}, {25, 2, 0}, Material::Air);
    field.settle(60);
    CHECK(field.furthestFrom(at(0, -30), men) < 4);
}

TEST_CASE(
    "A move that ended at a wall goes on if the wall opens within a minute and nothing else was ordered")
{
    const auto [wait, isStopped] = GENERATE(std::pair(20, false), std::pair(20, true), std::pair(70, false));
    Field field;
    field.wall(-128, 0, 127, 0);
    const Men men = field.spawn(at(0, 20), 16);
    const GroupHandle group = field.group(men);
    field.move(group, at(0, -30));
    field.settle(30);
    REQUIRE(field[group].orders.empty());
    if (isStopped) {
        field.apply(OrderGroup{group, {.kind = OrderKind::Stop}});
    }
    field.run(wait);
    field.fill({20, 0, 0}, {25, 2, 0}, Material::Air);
    field.settle(60);
    CHECK((field.furthestFrom(at(0, -30), men) < 4) == (wait < 60 && !isStopped));
}

} // namespace echelon::test
