#include "support/field.hpp"

#include "echelon/base/random.hpp"
#include "echelon/nav/walk.hpp"

namespace echelon::test {
namespace {

class Site : public Field {
public:
    explicit Site(int count = 8, Vec2 start = at(0, 20), World world = makeFlatWorld(128))
        : Field(std::move(world)), sappers(spawn(start, count, "sapper")), crew(group(sappers))
    {
    }

    /// Returns how many blocks the sappers said that they had left.
    int finish(double limit)
    {
        settle(limit);
        int left = 0;
        for (const Event& event : simulation.takeEvents()) {
            left += event.kind == Event::Kind::JobOver ? event.count : 0;
        }
        return left;
    }
    std::size_t leftOf(const Job& job) const { return job.changesIn(state().world).size(); }
    bool canAllReach(BlockPos place) const
    {
        const NavLayer& layer = state().navigation.layer();
        return std::ranges::all_of(sappers, [&](UnitHandle man) {
            return layer.componentAt(blockAt(state().units.position(man))) == layer.componentAt(place);
        });
    }

    Men sappers;
    GroupHandle crew;
};

constexpr BlockPos farCorner{-60, 0, -60};

} // namespace

TEST_CASE("Sappers finish a wall or a trench in any direction and get away from it")
{
    // In 28 to 50 sappers jostle at the steps, and in the rest they push a bystander onto the works.
    const int seed = GENERATE(range(0, seedCount(6)), 28, 31, 50, 54, 108, 172);
    const Work work = GENERATE(Work::Wall, Work::Trench);
    CAPTURE(seed, work);
    Random random(seed);
    Site site(random.between(2, 20), at(random.between(-8, 8), random.between(-8, 8)));
    const Men bystanders = site.spawn(at(0, 0), 4);
    const BlockPos end{random.between(-10, 10), 0, random.between(4, 10)};
    const Job job = must(layOut(site.state().world, work, BlockPos{} - end, end));
    site.work(site.crew, job);
    CHECK(site.finish(200) == 0);
    CHECK(site.leftOf(job) == 0);
    site.sappers = joined(site.sappers, bystanders);
    CHECK(site.canAllReach(farCorner));
    CHECK_FALSE(canWalk(site.state().navigation.layer(), footOf({-14, 0, 0}), footOf({14, 0, 0}), 0_fx));
}

TEST_CASE("A rampart that is dragged from cliff to cliff ends against them, and does not climb them")
{
    const Work work = GENERATE(Work::Rampart, Work::Gate);
    const int overshoot = GENERATE(0, 1, 3);
    CAPTURE(work, overshoot);
    Site site(24, at(0, 12));
    site.fill({-64, 0, -8}, {-11, 11, 4}, Material::Stone);
    site.fill({11, 0, -8}, {63, 11, 4}, Material::Stone);
    const Job job =
        must(layOut(site.state().world, work, {-10 - overshoot, 0, 0}, {10 + overshoot, 0, 0}, at(0, 12)));
    CHECK(boundsOf(job.changesIn(site.state().world)).high.y == 5);
    site.work(site.crew, job);
    CHECK(site.finish(300) == 0);
    CHECK(site.canAllReach({0, 0, 40}));
    const NavLayer& enemys = site.state().navigation.layer();
    CHECK((work == Work::Gate || enemys.componentAt({0, 0, -20}) != enemys.componentAt({0, 0, 20})));
}

TEST_CASE("Sappers build a bridge from their own bank, and do not walk round by a distant ford")
{
    Site site(16, at(-40, 18));
    site.fill({-64, -4, -12}, {55, -1, 12}, Material::Water);
    const Job job = must(layOut(site.state().world, Work::Bridge, {-40, 0, 14}, {-40, 0, -14}));
    site.work(site.crew, job);
    for (int second = 0; site.leftOf(job) > 0; ++second) {
        REQUIRE(second < 200);
        REQUIRE(site.furthestFrom(at(-40, 0), site.sappers) < 30);
        site.run(1);
    }
}

TEST_CASE("Work goes block by block and more sappers are quicker")
{
    const auto secondsWith = [](int count) {
        Site site(count, at(0, 4));
        const Job job{.builds = {{{-10, 0, 0}, {9, 2, 0}}}};
        site.work(site.crew, job);
        site.run(4);
        CHECK(site.leftOf(job) >= 60U - 4 * count);
        return site.settle(200);
    };
    CHECK(secondsWith(10) < secondsWith(1) / 3);
}

TEST_CASE("Sappers do not wall themselves in")
{
    const int half = GENERATE(3, 7);
    const int count = GENERATE(1, 9);
    CAPTURE(half, count);
    Site site(count, at(0, 0));
    const std::array<BlockPos, 4> corners{
        {{-half, 0, -half}, {half, 0, -half}, {half, 0, half}, {-half, 0, half}}};
    for (std::size_t side = 0; side < corners.size(); ++side) {
        site.work(site.crew,
                  {.builds = {BlockBox::between(corners[side], corners[(side + 1) % 4] + BlockPos{0, 2, 0})}},
                  true);
    }
    CHECK(site.finish(400) == 0);
    CHECK(site.canAllReach(farCorner));
    CHECK(site.state().navigation.layer().componentAt({}) !=
          site.state().navigation.layer().componentAt(farCorner));
}

TEST_CASE("A pit or a block wider than a sapper's reach is finished from the far side back")
{
    const Job job =
        GENERATE(Job{.digs = {{{-6, -3, -6}, {5, -1, 5}}}}, Job{.builds = {{{-6, 0, -6}, {5, 2, 5}}}});
    Site site(GENERATE(3, 16));
    CAPTURE(job.digs.size(), site.sappers.size());
    site.work(site.crew, job);
    CHECK(site.finish(500) == 0);
    CHECK(site.leftOf(job) == 0);
    CHECK(site.canAllReach(farCorner));
}

TEST_CASE("A job that is partly out of reach is done as far as it can be and says so")
{
    Site site;
    const Job job =
        GENERATE(Job{.builds = {{{0, 0, 0}, {1, 19, 0}}}}, Job{.digs = {{{0, -16, 0}, {1, -1, 0}}}});
    const std::size_t all = site.leftOf(job);
    site.work(site.crew, job);
    const int left = site.finish(120);
    CHECK(site.leftOf(job) == static_cast<std::size_t>(left));
    CHECK(left > 0);
    CHECK(all - left >= 8);
    CHECK(site.canAllReach(farCorner));
}

TEST_CASE("A ramp leads up a cliff")
{
    Site site;
    site.fill({-20, 0, -20}, {20, 5, -1}, Material::Stone);
    const auto [from, to] = GENERATE(std::pair<BlockPos, BlockPos>{{0, 0, 10}, {0, 6, -1}},
                                     std::pair<BlockPos, BlockPos>{{3, 0, 5}, {-3, 6, -8}});
    CHECK(mentions(errorOf(layOut(site.state().world, Work::Ramp, {0, 0, 1}, {0, 6, -2})), "too steep"));
    site.work(site.crew, must(layOut(site.state().world, Work::Ramp, from, to)));
    CHECK(site.finish(300) == 0);
    CHECK(site.canAllReach({0, 6, -18}));
    CHECK(site.canAllReach(farCorner));
}

TEST_CASE("Sappers do not let the sea into the tunnel that they stand in")
{
    Site site(4, at(0, 8));
    site.fill({-5, -6, -20}, {5, -1, -11}, Material::Water);
    site.fill({0, -1, 3}, {0, -1, 0}, Material::Air);
    site.fill({0, -2, 2}, {0, -2, 0}, Material::Air);
    site.fill({0, -3, 1}, {0, -3, 0}, Material::Air);
    site.work(site.crew, {.digs = {{{0, -3, -10}, {0, -2, -1}}}});
    site.finish(300);
    CHECK(site.state().world.at({0, -3, -5}) != Material::Dirt);
    CHECK(site.canAllReach(farCorner));
}

TEST_CASE("A job waits in the queue and can be cancelled")
{
    Site site(4, at(0, 4));
    const Job first{.builds = {{{-10, 0, 0}, {9, 2, 0}}}};
    const Job second{.digs = {{{-10, -1, 12}, {9, -1, 12}}}};
    site.work(site.crew, first);
    site.work(site.crew, second, true);
    site.run(8);
    CHECK(site.leftOf(second) == 20);
    SECTION("the last one")
    {
        site.apply(CancelLastOrder{site.crew});
        site.finish(100);
        CHECK(site.leftOf(first) == 0);
    }
    SECTION("all")
    {
        const std::size_t left = site.leftOf(first);
        site.apply(OrderGroup{site.crew, {.kind = OrderKind::Stop}});
        site.finish(10);
        CHECK(left > 0);
        CHECK(site.leftOf(first) == left);
    }
    CHECK(site.leftOf(second) == 20);
}

TEST_CASE("A job needs sappers and must fit the world and the limits")
{
    Site site;
    const auto refusalOf = [&](GroupHandle group, BlockBox box) {
        return site.refusalOf(OrderGroup{group, Order::toWork({.digs = {box}})});
    };
    CHECK(mentions(refusalOf(site.group(site.spawn(at(0, 0))), {}), "only sappers"));
    CHECK(mentions(refusalOf(site.crew, {{0, -40, 0}, {}}), "outside the world"));
    CHECK(mentions(refusalOf(site.crew, {{-50, -9, -50}, {50, 9, 50}}), "at most 8192"));
}

} // namespace echelon::test
