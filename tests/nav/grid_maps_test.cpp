#include "support/field.hpp"
#include "support/files.hpp"
#include "support/grid_scenarios.hpp"

#include "echelon/nav/route_finder.hpp"
#include "echelon/world/grid_map.hpp"

namespace echelon::test {
namespace {

/// How near a route comes to any blocked cell, judged from the blocks alone.
bool keepsOffWalls(const World& world, const Route& route)
{
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        const Vec2 leg = route.points[i].flat() - route.points[i - 1].flat();
        for (Fixed along; along < length(leg); along += 0.25_fx) {
            for (int corner = sideCount; corner < directionCount; ++corner) {
                const Vec2 point = route.points[i - 1].flat() + withLength(leg, along) +
                                   Vec2{0.4_fx * stepX[corner], 0.4_fx * stepZ[corner]};
                if (world.at(blockAt(atHeight(point, 0_fx))) != Material::Air ||
                    !isSolid(world.at(blockAt(atHeight(point, -1_fx))))) {
                    return false;
                }
            }
        }
    }
    return true;
}

} // namespace

TEST_CASE("Routes on the published maps are nearly the shortest and clip no corner", "[slow]")
{
    const auto folder = gridMapFolder();
    for (const char* name : folder.empty() ? std::span<const char* const>{} : gridMapNames) {
        const auto path = folder / (std::string(name) + ".map");
        const Field field(must(loadGridMap(path)));
        const std::vector<GridTrip> trips = tripsFor(path, field.state().world);
        REQUIRE(trips.size() > 500);
        RouteFinder finder;
        double ratios = 0;
        for (std::size_t i = 0; i < trips.size(); ++i) {
            const Route route = finder.find(field.state().navigation.layer(),
                                            {footOf(trips[i].from), {footOf(trips[i].to).flat()}});
            CAPTURE(name, i);
            REQUIRE(route.reached);
            CHECK(route.length().toDouble() <= 1.1 * trips[i].shortest + 2);
            REQUIRE((i % 16 != 0 || keepsOffWalls(field.state().world, route)));
            ratios += route.length().toDouble() / trips[i].shortest;
        }
        CAPTURE(name);
        CHECK(ratios / static_cast<double>(trips.size()) <= 1.01);
    }
}

TEST_CASE("Groups of 200 cross each of the published maps and all arrive", "[slow]")
{
    const auto folder = gridMapFolder();
    for (const char* name : folder.empty() ? std::span<const char* const>{} : gridMapNames) {
        for (int attempt = 0; attempt < seedCount(1); ++attempt) {
            const auto path = folder / (std::string(name) + ".map");
            Field field(must(loadGridMap(path)));
            const std::vector<GridTrip> trips = tripsFor(path, field.state().world);
            const GridTrip trip = trips[trips.size() - 1 - std::size_t{37} * attempt % trips.size()];
            Men men = field.spawn(footOf(trip.from).flat(), 200);
            const NavLayer& layer = field.state().navigation.layer();
            std::erase_if(men, [&](UnitHandle man) {
                return layer.componentAt(blockAt(field.state().units.position(man))) !=
                       layer.componentAt(trip.to);
            });
            CAPTURE(name, attempt, men.size());
            field.move(field.group(men), footOf(trip.to).flat());
            field.settle(trip.shortest + 200);
            CHECK(field.furthestFrom(footOf(trip.to).flat(), men) < 40);
            CHECK(field.closestPair(men) > 0.75);
            CHECK(field.state().searches == 1);
            CHECK(field.state().rescues <= 10);
        }
    }
}

} // namespace echelon::test
