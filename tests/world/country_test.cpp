#include "support/player.hpp"

#include "echelon/world/country.hpp"

#include <nlohmann/json.hpp>

namespace echelon::test {
namespace {

/// A skirmish, and the walk between the ground before its two keeps.
class Country : public Player {
public:
    Country(int seed, std::string_view landform)
    {
        say(fmt::format("scenario skirmish seed={} landform={}; pause on", seed, landform));
        for (UnitIndex unit = 0; unit < state().units.size(); ++unit) {
            if (state().typeOf(unit).isKeep) {
                keeps.push_back(state().units.positions.flat(unit));
            }
        }
    }

    nlohmann::json pathBetween(Vec2 from, Vec2 to)
    {
        return nlohmann::json::parse(ask(fmt::format("path {} {} {} {}", from.x.toDouble(), from.z.toDouble(),
                                                     to.x.toDouble(), to.z.toDouble()))
                                         .json);
    }
    Vec2 doorOf(std::size_t keep) const
    {
        return keeps[keep] + withLength(keeps[1 - keep] - keeps[keep], 8_fx);
    }
    nlohmann::json walk() { return pathBetween(doorOf(0), doorOf(1)); }
    double detour() { return walk()["length"].get<double>() / distance(doorOf(0), doorOf(1)); }

    std::vector<Vec2> keeps;
};

} // namespace

TEST_CASE("Every kind of country has a long way round and a second one and a short one to be made", "[slow]")
{
    const int seed = GENERATE(range(1, 1 + seedCount(1)));
    const std::string_view landform = GENERATE(from_range(landformNames.begin() + 1, landformNames.end()));
    CAPTURE(seed, landform);
    Country country(seed, landform);
    REQUIRE(country.walk()["reached"] == true);
    const double detour = country.detour();
    CHECK(detour >= 1.25);

    // The way is blocked where it strays furthest from the straight line, which is at the crossing.
    const Vec2 aside = rightOf(normalised(country.keeps[1] - country.keeps[0]));
    Vec2 crossing = country.keeps[0];
    const nlohmann::json first = country.walk();
    for (const auto& point : first["points"]) {
        const Vec2 here = at(point[0].get<double>(), point[2].get<double>());
        crossing = abs(dot(here - country.keeps[0], aside)) > abs(dot(crossing - country.keeps[0], aside))
                       ? here
                       : crossing;
    }
    country.say(fmt::format("fill {} -6 {} {} 40 {} crag", crossing.x.floor() - 24, crossing.z.floor() - 24,
                            crossing.x.floor() + 24, crossing.z.floor() + 24));
    CHECK(country.walk()["reached"] == true);
    CHECK(country.detour() < detour * 1.2);

    // A causeway and a cutting, as sappers would make them, from the level ground of each camp.
    const auto footAt = [&](Fixed share) {
        const Vec2 point = mix(country.keeps[0], country.keeps[1], share);
        return BlockPos{point.x.floor(), country.state().world.groundAt(point.x.floor(), point.z.floor()),
                        point.z.floor()};
    };
    for (const BlockPos start : {footAt(0.14_fx), footAt(0.86_fx)}) {
        const BlockPos halfway{footAt(0.5_fx).x, start.y, footAt(0.5_fx).z};
        const Job road = must(layOut(country.state().world, Work::Ramp, start, halfway));
        must(country.session().apply(SetBlocks{road.changesIn(country.state().world)}));
    }
    CHECK(country.detour() < detour * 0.9);
}

TEST_CASE("A country is the same from both camps and other for another seed")
{
    const auto heightsOf = [](std::uint64_t seed) {
        std::vector<int> heights;
        for (const CountrySpot& spot :
             sketchCountry({.seed = seed, .camps = {at(-80, 58), at(80, -58)}}, 64)) {
            heights.push_back(spot.height);
        }
        return heights;
    };
    const std::vector<int> heights = heightsOf(GENERATE(1, 2, 3));
    int difference = 0;
    for (std::size_t spot = 0; spot < heights.size(); ++spot) {
        difference += std::abs(heights[spot] - heights[heights.size() - 1 - spot]);
    }
    CHECK(difference < std::ssize(heights) / 2);
    CHECK((heights != heightsOf(9)));
}

} // namespace echelon::test
