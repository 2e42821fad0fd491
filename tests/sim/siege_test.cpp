#include "support/fortress.hpp"

namespace echelon::test {
namespace {

class Siege : public Fortress {
public:
    Siege() { build(Work::Rampart, {-60, 0, 0}, {59, 0, 0}); }

    /// From the south, to under that block.
    GroupHandle mine(BlockPos under)
    {
        const GroupHandle crew = group(spawn(at(under.x, under.z + 34), 10, "sapper"));
        work(crew, must(layOut(state().world, Work::Mine, under + BlockPos{0, 0, 26}, under)));
        return crew;
    }
};

} // namespace

TEST_CASE("Catapults or sappers open a breach that an army and its engines march through")
{
    Siege siege;
    const bool byEngines = GENERATE(true, false);
    const Men train = siege.spawn(at(6, 50), byEngines ? 3 : 10, byEngines ? "catapult" : "sapper");
    const GroupHandle group = siege.group(train);
    REQUIRE_FALSE(siege.isOpenTo(0));
    siege.work(group, must(layOutBreach(siege.state().world, {0, 2, 0})));
    REQUIRE(siege.awaits(Event::Kind::Breached, 200));

    const Men army = joined(siege.spawn(at(0, 30), 120), train);
    siege.move(siege.group(army), at(0, -35));
    siege.settle(120);
    CHECK(std::ranges::all_of(army, [&](UnitHandle man) { return siege.where(man).z < -10_fx; }));
}

TEST_CASE("A bombardment falls on the ground that it is aimed at until it is stopped")
{
    Siege siege;
    const GroupHandle battery = siege.group(siege.spawn(at(0, 55), 2, "catapult"));
    const Men hidden = siege.spawn(at(0, -12), 25, "sapper", 0, 1);
    siege.apply(SetStance{siege.group(hidden), Stance::HoldFire});
    siege.apply(OrderGroup{battery, Order::to(OrderKind::Bombard, {at(0, -12)})});
    siege.run(60);
    CHECK(siege.state().units.size() < 27);
    CHECK(siege[battery].orders.front().kind == OrderKind::Bombard);
    siege.apply(OrderGroup{battery, {.kind = OrderKind::Stop}});
    siege.run(5);
    siege.simulation.takeEvents();
    CHECK_FALSE(siege.awaits(Event::Kind::Burst, 20));
    CHECK(mentions(siege.refusalOf(OrderGroup{siege.group(siege.spawn(at(20, 40), 5)),
                                              Order::to(OrderKind::Bombard, {at(0, 0)})}),
                   "catapult"));
}

TEST_CASE("A mine brings down a wall or a tower and not its diggers")
{
    Siege siege;
    const UnitHandle tower = siege.spawn(at(30, -16), 1, "tower", 0, 1).front();
    const bool isForTower = GENERATE(false, true);
    siege.apply(
        Ally{Team{0}, Team{isForTower ? std::uint8_t{1} : std::uint8_t{2}}}); // Or it would shoot them first.
    const GroupHandle crew = siege.mine(isForTower ? BlockPos{30, 0, -16} : BlockPos{-30, 0, -1});
    REQUIRE(siege.awaits(Event::Kind::MineFired, 200));
    siege.run(5);
    CHECK(siege.state().units.contains(tower) != isForTower);
    CHECK(siege[crew].members.size() == 10);
    CHECK((isForTower || siege.isOpenTo(0)));
}

TEST_CASE("A tunnel that is dragged across a rampart goes under it and comes up behind")
{
    Siege siege;
    const BlockPos exit{GENERATE(0, 17), 0, -16};
    const Job job = must(layOut(siege.state().world, Work::Tunnel, {0, 0, 24}, exit));
    for (const BlockChange& change : job.changesIn(siege.state().world)) {
        REQUIRE_FALSE(isMasonry(siege.materialAt(change.block)));
    }
    const GroupHandle crew = siege.group(siege.spawn(at(0, 34), 10, "sapper"));
    siege.work(crew, job);
    siege.settle(240);
    REQUIRE(siege.isOpenTo(0));

    const Men army = siege.spawn(at(0, 40), 60);
    siege.move(siege.group(army), at(0, -35));
    siege.settle(120);
    CHECK(std::ranges::all_of(army, [&](UnitHandle man) { return siege.where(man).z < -20_fx; }));
}

TEST_CASE("A leader on an assault goes by a tunnel and keeps out of bowshot of the wall")
{
    Siege siege;
    const Job tunnel = must(layOut(siege.state().world, Work::Tunnel, {20, 0, 40}, {20, 0, -20}));
    siege.apply(SetBlocks{tunnel.changesIn(siege.state().world)});
    siege.group(siege.spawn(at(-10, -6), 12, "spearman", 0, 1));
    const Men army = siege.spawn(at(0, 50), 120);
    const GroupHandle general = siege.apply(Organise{army}).group;
    siege.apply(OrderGroup{general, Order::to(OrderKind::Assault, {at(10, -40)})});
    const auto countWhere = [&](auto isThere) {
        return std::ranges::count_if(army, [&](UnitHandle man) {
            return siege.state().units.contains(man) && isThere(siege.state().units.position(man));
        });
    };
    for (int second = 0; countWhere([](Vec3 man) { return man.z < -5_fx && man.y >= 0_fx; }) < 100;
         ++second) {
        REQUIRE(second < 120);
        REQUIRE(countWhere([](Vec3 man) { return man.z > 0_fx && man.z < 25_fx && man.y >= 0_fx; }) == 0);
        siege.run(1);
    }
}

TEST_CASE("Tunnellers stay below uneven ground and too many are no hindrance")
{
    const auto secondsFor = [](int sappers) {
        Siege siege;
        const Job bank{.builds = {{{-9, 0, 12}, {9, 0, 16}}}};
        siege.apply(SetBlocks{bank.changesIn(siege.state().world)});
        const Men men = siege.spawn(at(0, 42), sappers, "sapper");
        siege.work(siege.group(men),
                   must(layOut(siege.state().world, Work::Tunnel, {0, 0, 32}, {0, 0, -12})));
        int seconds = 0;
        for (; !siege.isOpenTo(0); ++seconds) {
            REQUIRE(seconds < 400);
            REQUIRE(std::ranges::none_of(men, [&](UnitHandle man) {
                return siege.where(man).z < 20_fx && siege.where(man).z > 0_fx &&
                       siege.state().units.position(man).y >= 0_fx;
            }));
            siege.run(1);
        }
        return seconds;
    };
    CHECK(secondsFor(40) * 4 <= secondsFor(12) * 5);
}

TEST_CASE("A tunnel with no room for steps goes through the rampart")
{
    Siege siege;
    const Job job = must(layOut(siege.state().world, Work::Tunnel, {0, 0, 3}, {0, 0, -16}));
    CHECK(job.bounds().low.y == 0);
    siege.apply(SetBlocks{job.changesIn(siege.state().world)});
    CHECK(siege.isOpenTo(0));
}

TEST_CASE("Foot who attack a building spread round it")
{
    Fortress field;
    const UnitHandle keep = field.spawn(at(0, 0), 1, "keep", 0, 1).front();
    const Men men = field.spawn(GENERATE(at(0, 30), at(25, 25)), 120);
    const GroupHandle column = field.group(men);
    field.apply(SetFormation{column, Formation::Column});
    field.apply(OrderGroup{column, {.kind = OrderKind::Attack, .target = keep}});
    std::ptrdiff_t mostAtOnce = 0;
    for (int second = 0; field.state().units.contains(keep); ++second) {
        REQUIRE(second < 120);
        const Units& units = field.state().units;
        mostAtOnce = std::max(mostAtOnce, std::ranges::count_if(men, [&](UnitHandle man) {
                                  return units.contains(man) && units.states[units.indexOf(man)].strikes();
                              }));
        field.run(1);
    }
    CHECK(mostAtOnce >= 30);
}

TEST_CASE("A defender hears a mine only from near it and can dig to meet it")
{
    Siege siege;
    const Men garrison = siege.spawn(at(50, -30), 10, "sapper", 0, 1);
    const GroupHandle listeners = siege.group(garrison);
    const GroupHandle miners = siege.mine({0, 0, -1});
    CHECK_FALSE(siege.awaits(Event::Kind::DiggingHeard, 25));
    siege.move(listeners, at(0, -8));
    REQUIRE(siege.awaits(Event::Kind::DiggingHeard, 60));
    const Vec3 heard = siege.state().sideOf(Team{1}).sounding.value().position;
    CHECK(heard.y < 0_fx);

    siege.apply(OrderGroup{miners, {.kind = OrderKind::Stop}});
    siege.work(listeners, must(layOut(siege.state().world, Work::Mine, {0, 0, -12}, blockAt(heard))));
    for (int second = 0; !siege.isOpenTo(1); ++second) {
        REQUIRE(second < 200);
        siege.run(1);
    }
}

} // namespace echelon::test
