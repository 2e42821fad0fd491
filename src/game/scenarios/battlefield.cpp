#include "battlefield.hpp"

#include "echelon/nav/route_finder.hpp"
#include "echelon/sim/sides.hpp"

#include <map>

namespace echelon {
namespace {

constexpr BlockBox everywhere = BlockBox{}.grownBy(furthestBlock);

bool isFitForFlag(BlockPos block, const Place& place)
{
    constexpr int leastClearance = 3;
    return place.clearance >= leastClearance && block.y >= 0;
}

std::optional<Fixed> walkBetween(RouteFinder& finder, const NavLayer& layer, Vec2 from, Vec2 to)
{
    const auto start = nearestPlace(layer, {from});
    const auto end = nearestPlace(layer, {to});
    if (!start || !end || layer.componentAt(*start) != layer.componentAt(*end)) {
        return std::nullopt;
    }
    return finder.find(layer, {footOf(*start), Destination::at(footOf(*end))}).length();
}

} // namespace

Vec2 roomNear(const NavLayer& layer, Vec2 wanted)
{
    std::map<Component, int> areas;
    layer.forPlacesIn(everywhere, [&](BlockPos, const Place&, Component component) { ++areas[component]; });

    std::tuple<int, std::int64_t> best{0, std::numeric_limits<std::int64_t>::min()};
    Vec2 found = wanted;
    layer.forPlacesIn(everywhere, [&](BlockPos block, const Place& place, Component component) {
        constexpr int metresPerBlockOfRoom = 10;
        // Room that a place lacks is worth a walk.
        const Fixed cost = length(footOf(block).flat() - wanted) +
                           Fixed::fromInt(metresPerBlockOfRoom * (maxClearance - place.clearance));
        if (const std::tuple merit{areas[component], -std::int64_t{cost.raw}}; merit > best) {
            best = merit;
            found = footOf(block).flat();
        }
    });
    return found;
}

std::optional<Fixed> walkBetween(const NavLayer& layer, Vec2 from, Vec2 to)
{
    RouteFinder finder;
    return walkBetween(finder, layer, from, to);
}

namespace {

std::vector<Vec3> flagsBetween(const NavLayer& layer, Vec2 first, Vec2 second, int count)
{
    constexpr int leastStep = 8; ///< Metres between the sites that are tried.
    constexpr int stepsBetweenCamps = 24;
    constexpr Fixed furthestShare = 1.1_fx; ///< Of the walk between the camps.
    constexpr Fixed leastApart = 22_fx;     ///< Metres.
    constexpr int flagsBetweenCamps = 4;

    struct Site {
        Vec3 position;
        Vec2 walks; ///< From the first camp and the second.
    };
    RouteFinder finder;
    const Fixed apart = walkBetween(finder, layer, first, second).value_or(0_fx);
    const int step = std::max(leastStep, apart.floor() / stepsBetweenCamps);
    std::vector<Site> sites;
    layer.forPlacesIn(everywhere, [&](BlockPos block, const Place& place, Component) {
        const Vec2 point = footOf(block).flat();
        if (block.x % step == 0 && block.z % step == 0 && isFitForFlag(block, place) &&
            isWithin(point - first, apart * furthestShare)) {
            if (const auto walk = walkBetween(finder, layer, first, point)) {
                sites.push_back(
                    {footOf(block), {*walk, walkBetween(finder, layer, second, point).value_or(0_fx)}});
            }
        }
    });

    // The walks from each camp, as shares of that between them.
    constexpr std::array<Vec2, 9> wanted{{{0.5_fx, 0.5_fx},
                                          {0.66_fx, 0.66_fx},
                                          {0.66_fx, 0.66_fx},
                                          {0.3_fx, 0.82_fx},
                                          {0.82_fx, 0.3_fx},
                                          {0.34_fx, 0.95_fx},
                                          {0.95_fx, 0.34_fx},
                                          {0.5_fx, 0.85_fx},
                                          {0.85_fx, 0.5_fx}}};
    std::vector<Vec3> flags;
    for (const Vec2 shares : std::span(wanted).first(std::min<std::size_t>(count, wanted.size()))) {
        if (sites.empty()) {
            break;
        }
        const Vec3 flag = std::ranges::min(sites, {}, [&](const Site& site) {
                              return squared(site.walks - shares * apart);
                          }).position;
        flags.push_back(flag);
        std::erase_if(sites, [&](const Site& site) {
            return isWithin(site.position.flat() - flag.flat(),
                            std::max(leastApart, apart / flagsBetweenCamps));
        });
    }
    return flags;
}

/// The middle, then one between each camp and the next round it, then one on each camp's way to the middle.
std::vector<Vec3> flagsAmong(const NavLayer& layer, std::vector<Vec2> camps, int count)
{
    constexpr Fixed shareOfWayToMiddle = 0.5_fx;
    MeanPoint mean;
    std::ranges::for_each(camps, [&](Vec2 camp) { mean.add(camp); });
    const Vec2 middle = mean.value();
    std::ranges::stable_sort(camps, {}, [&](Vec2 camp) { return headingOf(camp - middle).raw; });
    std::vector<Vec2> wanted{middle};
    for (std::size_t i = 0; i < camps.size(); ++i) {
        wanted.push_back(mix(camps[i], camps[(i + 1) % camps.size()], 0.5_fx));
    }
    for (const Vec2 camp : camps) {
        wanted.push_back(mix(camp, middle, shareOfWayToMiddle));
    }
    wanted.resize(std::min<std::size_t>(count, wanted.size()));

    const auto home = nearestPlace(layer, {camps.front()});
    std::vector<Vec3> sites;
    layer.forPlacesIn(everywhere, [&](BlockPos block, const Place& place, Component component) {
        if (home && component == layer.componentAt(*home) && isFitForFlag(block, place)) {
            sites.push_back(footOf(block));
        }
    });
    std::vector<Vec3> flags;
    for (const Vec2 point : wanted) {
        if (!sites.empty()) {
            flags.push_back(
                std::ranges::min(sites, {}, [&](Vec3 site) { return squared(site.flat() - point); }));
            std::erase_if(sites, [&](Vec3 site) {
                return isWithin(site.flat() - flags.back().flat(), Flag::radius * 2);
            });
        }
    }
    return flags;
}

} // namespace

std::vector<Vec3> placeFlags(const NavLayer& layer, std::span<const Vec2> camps, int count)
{
    assert(camps.size() >= 2);
    return camps.size() == 2 ? flagsBetween(layer, camps[0], camps[1], count)
                             : flagsAmong(layer, {camps.begin(), camps.end()}, count);
}

} // namespace echelon
