#include "battlefield.hpp"

#include "echelon/nav/route_finder.hpp"

#include <map>

namespace echelon {
namespace {

constexpr BlockBox everywhere = BlockBox{}.grownBy(furthestBlock);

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
        // Each block of room that a place lacks is worth a walk of ten.
        const Fixed cost =
            length(footOf(block).flat() - wanted) + Fixed::fromInt(10 * (maxClearance - place.clearance));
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

std::vector<Vec3> placeFlags(const NavLayer& layer, Vec2 first, Vec2 second, int count)
{
    struct Site {
        Vec3 position;
        Vec2 walks; ///< From the first camp and the second.
    };
    RouteFinder finder;
    const Fixed apart = walkBetween(finder, layer, first, second).value_or(0_fx);
    const int step = std::max(8, apart.floor() / 24);
    std::vector<Site> sites;
    layer.forPlacesIn(everywhere, [&](BlockPos block, const Place& place, Component) {
        const Vec2 point = footOf(block).flat();
        if (block.x % step == 0 && block.z % step == 0 && place.clearance >= 3 && block.y >= 0 &&
            isWithin(point - first, apart * 1.1_fx)) {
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
            return isWithin(site.position.flat() - flag.flat(), std::max(22_fx, apart / 4));
        });
    }
    return flags;
}

} // namespace echelon
