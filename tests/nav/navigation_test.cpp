#include "support/field.hpp"

#include "echelon/base/random.hpp"
#include "echelon/nav/route_finder.hpp"
#include "echelon/nav/walk.hpp"
#include "echelon/world/generators.hpp"

#include <set>

namespace echelon::test {
namespace {

constexpr BlockBox roughBounds{{-20, -4, -27}, {27, 11, 12}};

BlockBox randomBox(Random& random)
{
    const BlockPos low{random.between(-20, 27), random.between(-3, 8), random.between(-27, 12)};
    return BlockBox{low, low + BlockPos{random.between(0, 9), random.between(0, 2), random.between(0, 9)}}
        .clippedTo(roughBounds);
}

Material randomMaterial(Random& random)
{
    constexpr std::array materials{Material::Stone, Material::Stone, Material::Stone, Material::Air,
                                   Material::Air,   Material::Water, Material::Leaves};
    return materials[random.between(0, materials.size() - 1)];
}

/// The rules of walking, stated as plainly as possible, straight from the blocks.
struct PlainRules {
    const World& world;

    bool hasRoom(BlockPos block, int height) const
    {
        return height == 0 || (!isSolid(world.at(block)) && hasRoom(block + BlockPos{0, 1, 0}, height - 1));
    }

    bool canStand(BlockPos block) const
    {
        return givesFooting(world.at(block - BlockPos{0, 1, 0})) && hasRoom(block, 2) &&
               world.at(block + BlockPos{0, 1, 0}) != Material::Water;
    }

    std::map<BlockPos, int> floodAll() const
    {
        std::map<BlockPos, int> labels;
        for (int z = roughBounds.low.z; z <= roughBounds.high.z; ++z) {
            for (int x = roughBounds.low.x; x <= roughBounds.high.x; ++x) {
                for (int y = roughBounds.low.y; y <= roughBounds.high.y + 1; ++y) {
                    flood({x, y, z}, static_cast<int>(labels.size()), labels);
                }
            }
        }
        return labels;
    }

    void flood(BlockPos seed, int label, std::map<BlockPos, int>& labels) const
    {
        for (std::vector<BlockPos> open{seed}; !open.empty();) {
            const BlockPos here = open.back();
            open.pop_back();
            if (!canStand(here) || !labels.try_emplace(here, label).second) {
                continue;
            }
            for (int side = 0; side < sideCount; ++side) {
                for (int rise = -1; rise <= 1; ++rise) {
                    const BlockPos next = here + BlockPos{stepX[side], rise, stepZ[side]};
                    if (hasRoom(rise < 0 ? next : here, 2 + std::abs(rise))) {
                        open.push_back(next);
                    }
                }
            }
        }
    }
};

/// Walks a route in small steps, as a soldier would, and returns where that ends.
Vec3 walkAlong(const NavLayer& layer, const Route& route)
{
    Vec3 position = route.points.front();
    for (const Vec3 point : route.points) {
        for (int steps = 0; steps < 5000 && !isWithin(point.flat() - position.flat(), 0.01_fx); ++steps) {
            position = slide(layer, position, limited(point.flat() - position.flat(), 0.2_fx), 0.4_fx);
        }
    }
    return position;
}

Route routeOn(const Field& field, Vec2 from, const Destination& to, int walkers = 1, BodySize body = {})
{
    return RouteFinder().find(field.state().navigation.layer(body), {atHeight(from, 0_fx), to, walkers});
}

/// Where a route crosses z = 0.
double crossingOf(const Route& route)
{
    const auto before =
        std::ranges::adjacent_find(route.points, [](Vec3 a, Vec3 b) { return (a.z < 0_fx) != (b.z < 0_fx); });
    REQUIRE(before != route.points.end());
    return mix(before[0].flat(), before[1].flat(), before[0].z / (before[0].z - before[1].z)).x.toDouble();
}

} // namespace

TEST_CASE("After random edits reachability equals a plain flood fill and repair equals a rebuild")
{
    const int seed = GENERATE(range(0, seedCount(8)));
    CAPTURE(seed);
    Random random(seed);
    World world(roughBounds);
    world.fill({roughBounds.low, {27, -1, 12}}, Material::Stone);
    const std::array<BodySize, 3> bodies{{{0, 2}, {0, 3}, {2, 3}}};
    Navigation repaired(world, {}, Workers());
    repaired.require(world, bodies.back());
    for (int edit = 0; edit < 10 + seed % 8 * 15; ++edit) {
        std::vector<BlockBox> boxes(random.between(1, 3));
        for (BlockBox& box : boxes) {
            box = randomBox(random);
            world.fill(box, randomMaterial(random));
        }
        repaired.repair(world, boxes);
    }
    Navigation rebuilt(world, {}, Workers(2));
    rebuilt.require(world, bodies.back());
    for (const BodySize body : bodies) {
        REQUIRE((repaired.layer(body) == rebuilt.layer(body)));
    }

    const NavLayer& layer = repaired.layer();
    const std::map<BlockPos, int> labels = PlainRules{world}.floodAll();
    std::set<std::pair<int, Component>> pairings;
    std::set<int> floods;
    std::set<Component> components;
    std::vector<BlockPos> places;
    for (const auto& [block, label] : labels) {
        pairings.emplace(label, layer.componentAt(block));
        floods.insert(label);
        components.insert(layer.componentAt(block));
        places.push_back(block);
    }
    REQUIRE(*components.begin() >= 0);
    REQUIRE(pairings.size() == floods.size());
    REQUIRE(pairings.size() == components.size());

    RouteFinder finder;
    for (int i = 0; i < 150; ++i) {
        const BlockPos from = places[random.between(0, static_cast<int>(places.size()) - 1)];
        const BlockPos to = places[random.between(0, static_cast<int>(places.size()) - 1)];
        const Route route =
            finder.find(layer, {footOf(from), Destination::at(footOf(to)), i % 3 == 0 ? 60 : 1});
        CAPTURE(i);
        REQUIRE(route.reached == (labels.at(from) == labels.at(to)));
        REQUIRE(route.reached == (route.points.back() == footOf(to)));
        REQUIRE(blockAt(walkAlong(layer, route)) == blockAt(route.points.back()));
    }
}

TEST_CASE("One who stands at a corner of a route can walk straight to the next")
{
    const std::uint64_t seed = GENERATE(range(0, seedCount(3)));
    const BodySize body = GENERATE(BodySize{0, 2}, BodySize{1, 3});
    const World world = makeIsland({seed, 256});
    Navigation navigation(world, {}, Workers());
    navigation.require(world, body);
    const NavLayer& layer = navigation.layer(body);
    std::vector<Vec3> places;
    layer.forPlacesIn(world.bounds(),
                      [&](BlockPos block, const Place&, Component) { places.push_back(footOf(block)); });
    Random random(seed);
    const auto anywhere = [&] { return places[random.between(0, static_cast<int>(places.size()) - 1)]; };
    RouteFinder finder;
    for (int trip = 0; trip < 300; ++trip) {
        const Route route =
            finder.find(layer, {anywhere(), Destination::at(anywhere()), trip % 3 == 0 ? 60 : 1});
        for (std::size_t leg = 1; leg < route.points.size(); ++leg) {
            CAPTURE(seed, body.margin, trip, leg);
            REQUIRE(canScrapeThrough(layer, route.points[leg - 1], route.points[leg]));
        }
    }
}

TEST_CASE("A route is straight in the open and keeps off a corner")
{
    Field field;
    CHECK(routeOn(field, at(-100.5, 3.25), {at(90, -70)}).points.size() == 2);

    field.wall(-128, 0, 10, 0);
    const Route route = routeOn(field, at(0.5, 20.5), {at(0.5, -19.5)});
    CHECK(route.reached);
    CHECK(crossingOf(route) > 11.4);
    CHECK(route.length().toDouble() < 1.03 * 2 * std::hypot(11, 20));
}

TEST_CASE("A hundred take a wide gap that is 15 percent further and one man takes the narrow one")
{
    const int half = GENERATE(20, 45, 110);
    const int thickness = GENERATE(1, 6);
    const int shift = GENERATE(0, 7);
    CAPTURE(half, thickness, shift);
    const int wide = shift + static_cast<int>(half * std::sqrt(1.15 * 1.15 - 1));
    Field field;
    field.wall(-128, 0, 127, thickness - 1);
    field.fill({shift - 1, 0, 0}, {shift, 2, thickness - 1}, Material::Air);
    const Vec2 from = at(shift, half);
    const Destination to{at(shift, -half)};
    CHECK(crossingOf(routeOn(field, from, to, 100)) == Approx(shift).margin(1));

    field.fill({wide - 8, 0, 0}, {wide + 7, 2, thickness - 1}, Material::Air);
    CHECK(crossingOf(routeOn(field, from, to, 1)) == Approx(shift).margin(1));
    CHECK(crossingOf(routeOn(field, from, to, 100)) == Approx(wide).margin(5));
}

TEST_CASE("A body's size is a ban")
{
    Field field;
    const BodySize wagon = field.state().typeOf(field.spawn(at(0, 50), 1, "wagon").front()).body();
    field.fill({-128, 0, 0}, {127, 5, 1}, Material::Crag);
    field.fill({0, 0, 0}, {1, 4, 1}, Material::Air);
    field.fill({20, 0, 0}, {29, 1, 1}, Material::Air);
    CHECK(routeOn(field, at(1, 10), {at(1, -10)}).reached);
    CHECK_FALSE(routeOn(field, at(1, 10), {at(1, -10)}, 1, wagon).reached);

    field.fill({50, 0, 0}, {52, 2, 1}, Material::Air);
    CHECK(crossingOf(routeOn(field, at(1, 10), {at(1, -10)}, 1, wagon)) == Approx(51.5).margin(0.3));
}

TEST_CASE("One column serves a bridge and the ground under it")
{
    Field field;
    field.fill({-10, 3, 0}, {10, 3, 1}, Material::Planks);
    CHECK(routeOn(field, at(0.5, 8), {at(0.5, 1), 0_fx}).points.size() == 2);
    CHECK_FALSE(routeOn(field, at(0.5, 8), {at(0.5, 1)}).reached);

    for (int step = 0; step < 3; ++step) {
        field.fill({-13 + step, 0, 0}, {-13 + step, step, 1}, Material::Stone);
    }
    const Route over = routeOn(field, at(0.5, 8), {at(0.5, 1)});
    CHECK(over.reached);
    CHECK(over.points.back().y == 4_fx);
    CHECK(over.length() > 26_fx);
}

TEST_CASE("Deep water blocks and shallow water is waded")
{
    Field field;
    field.fill({-128, -2, 0}, {127, -1, 3}, Material::Water);
    const Route blocked = routeOn(field, at(0.5, 20), {at(0.5, -20)});
    CHECK_FALSE(blocked.reached);
    CHECK(distance(blocked.points.back().flat(), at(0.5, 4.5)) < 0.1);

    field.fill({30, -2, 0}, {30, -2, 3}, Material::Sand);
    CHECK(routeOn(field, at(0.5, 20), {at(0.5, -20)}).reached);
}

} // namespace echelon::test
