// Groups that fight as bodies.
#include "support/arena.hpp"

#include "echelon/base/random.hpp"

#include <set>

namespace echelon::test {
namespace {

int countStriking(const Arena& arena, GroupHandle group, int row)
{
    const Units& units = arena.state().units;
    return static_cast<int>(std::ranges::count_if(arena[group].members, [&](UnitHandle man) {
        return units.states[units.indexOf(man)].strikes() && units.stands[units.indexOf(man)].row == row;
    }));
}

/// Blue from +z at red, who stands round the origin.
std::pair<GroupHandle, GroupHandle> clash(Arena& arena, std::pair<int, int> counts,
                                          std::pair<int, int> fronts)
{
    const GroupHandle blue =
        arena.drawUp(0, at(0, 40), counts.first, Formation::Line, "spearman", fronts.first);
    const GroupHandle red =
        arena.drawUp(1, at(0, 0), counts.second, Formation::Line, "spearman", fronts.second);
    arena.apply(OrderGroup{
        blue, {.kind = OrderKind::AttackMove, .goal = {at(0, -60)}, .front = Fixed::fromInt(fronts.first)}});
    arena.apply(OrderGroup{
        red, {.kind = OrderKind::AttackMove, .goal = {at(0, 100)}, .front = Fixed::fromInt(fronts.second)}});
    arena.runUntilMelee(blue);
    return {blue, red};
}

} // namespace

TEST_CASE("Two lines stay two lines while men fall and those behind step into the gaps")
{
    Arena arena(true, GENERATE(range(0, seedCount(2))));
    const std::pair<GroupHandle, GroupHandle> sides = clash(arena, {60, 60}, {17, 17});
    const auto [blue, red] = sides;
    const double width = arena.extentOf(arena[blue].members).first;
    arena.runUntil(90, [&] {
        return arena[sides.first].members.size() <= 52 || arena[sides.second].members.size() <= 52;
    });
    arena.run(2);
    for (const UnitHandle own : arena[blue].members) {
        for (const UnitHandle his : arena[red].members) {
            const Vec2 apart = arena.where(own) - arena.where(his);
            CHECK((abs(apart.x) > 0.6_fx || apart.z > 0.8_fx));
        }
    }
    CHECK(arena.extentOf(arena[blue].members).first == Approx(width).margin(3));
    CHECK(countStriking(arena, blue, 0) >= 12);
    CHECK(countStriking(arena, blue, 1) >= 8);
    CHECK(countStriking(arena, blue, 2) <= 1);
}

TEST_CASE("Lines that meet at a slant or in the middle of a wheel square up and fight along their fronts")
{
    const int x = GENERATE(-45, -25, 30, 50);
    const bool redHolds = GENERATE(false, true);
    CAPTURE(x, redHolds);
    Arena arena(false);
    const GroupHandle blue = arena.drawUp(0, at(x, 32), 48);
    const GroupHandle red = arena.drawUp(1, at(0, 0), 48);
    arena.attack(blue, arena.state().units.nearestTo({}, arena[red].members));
    if (redHolds) {
        arena.hold(red);
    } else {
        arena.attack(red, arena[blue].leader.unit);
    }
    arena.runUntilMelee(blue);
    arena.run(6);
    const Angle half = Angle::fromDegrees(180);
    CHECK(isWithin(arena[blue].engagement.line->facing, arena[red].engagement.line->facing + half,
                   Angle::fromDegrees(26)));
    CHECK(countStriking(arena, blue, 0) >= 8);
}

TEST_CASE("A line that has caught only the enemy's end edges along until it faces him")
{
    Arena arena(false);
    const GroupHandle red = arena.drawUp(1, at(0, 0), 40, Formation::Line, "spearman", 12);
    const GroupHandle blue = arena.drawUp(0, at(12, 8), 40, Formation::Line, "spearman", 14);
    arena.hold(red);
    arena.apply(OrderGroup{blue, {.kind = OrderKind::AttackMove, .goal = {at(12, -40)}, .front = 14_fx}});
    arena.runUntilMelee(blue);
    arena.run(16);
    CHECK(arena.centreOf(arena[blue].members).x < 3.5_fx);
    CHECK(countStriking(arena, blue, 0) >= 8);
}

TEST_CASE("Riders in a deep formation spread out against archers and ride them down")
{
    const Formation formation = GENERATE(Formation::Box, Formation::Column);
    const Formation theirs = GENERATE(Formation::Box, Formation::Line);
    const int riders = GENERATE(24, 50);
    CAPTURE(formation, theirs, riders);
    Arena arena;
    const GroupHandle horse = arena.drawUp(0, at(0, 70), riders, formation, "cavalry");
    const GroupHandle bows = arena.drawUp(1, at(0, 0), riders * 2, theirs, "archer");
    arena.attack(horse, arena[bows].leader.unit);
    CHECK(arena.beats(horse, bows));
}

TEST_CASE("A line that is taken in the rear turns soon if the enemy are few or it is told to attack them")
{
    const auto secondsToTurn = [](int attackers, bool isTold) {
        Arena arena;
        const GroupHandle blue = arena.drawUp(0, at(0, 0), 60);
        arena.hold(blue);
        const GroupHandle red = arena.group(arena.raise(1, at(0, 14), attackers, "spearman", 0));
        arena.attack(red, arena.state().units.nearestTo({}, arena[blue].members));
        arena.runUntilMelee(blue);
        if (isTold) {
            arena.attack(blue, arena[red].leader.unit);
        }
        const std::uint32_t struckAt = arena.state().tick;
        arena.runUntil(30, [&] {
            const auto& line = arena[blue].engagement.line;
            return !line || line->hasTurned;
        });
        return arena.isBeaten(blue) ? 30 : (arena.state().tick - struckAt) / ticksPerSecond;
    };
    CHECK(secondsToTurn(40, false) > 12);
    CHECK(secondsToTurn(10, false) < 5);
    CHECK(secondsToTurn(40, true) < 5);
}

TEST_CASE("Standing spears stop a charge from their front in a sandbox as they do at war")
{
    const bool holds = GENERATE(false, true);
    Arena arena(GENERATE(false, true));
    const GroupHandle spears = arena.drawUp(0, at(0, 0), 24);
    const Men men = arena[spears].members;
    const GroupHandle horse = arena.drawUp(1, at(0, -45), 10, Formation::Line, "cavalry");
    if (holds) {
        arena.hold(spears);
    }
    arena.attack(horse, men[0]);
    arena.runUntilMelee(horse);
    arena.run(1.5);
    CHECK(arena.healthOf(men) > 2300);
    CHECK(arena[spears].morale.level > 930);
}

TEST_CASE("Spears that halt for horse behind them face about and stop the charge")
{
    Arena arena;
    const GroupHandle spears = arena.drawUp(0, at(0, 40), 40);
    const GroupHandle horse = arena.group(arena.raise(1, at(0, 90), 12, "cavalry", 0));
    arena.advance(spears, at(0, -110));
    arena.attack(horse, arena[spears].leader.unit);
    CHECK(arena.beats(spears, horse));
    CHECK(arena[spears].morale.level > 800);
}

TEST_CASE("Riders strike the backs of foot who march away and keep together as they chase them")
{
    const std::string_view type = GENERATE("spearman", "archer");
    const int count = GENERATE(20, 50);
    CAPTURE(type, count);
    Arena arena;
    const GroupHandle foot = arena.drawUp(0, at(0, 50), count, Formation::Line, type);
    const GroupHandle horse = arena.group(arena.raise(1, at(0, 95), 15, "cavalry", 0));
    arena.apply(SetFormation{horse, Formation::Line});
    arena.move(foot, at(0, -120));
    arena.attack(horse, arena[foot].members[0]);
    arena.runUntil(18, [&] { return arena.isBeaten(foot); });
    for (int second = 0; second < 15; ++second) {
        arena.run(1);
        CHECK(arena.furthestFrom(arena.centreOf(arena[horse].members), arena[horse].members) < 25);
    }
}

TEST_CASE("A wider line laps round the ends and a deeper one pushes")
{
    Arena arena;
    const auto [wide, deep] = clash(arena, {60, 60}, {23, 9});
    arena.run(4);
    const Vec2 met = arena.centreOf(arena[deep].members);
    const auto isBeside = [&](int side) {
        return [&arena, met, side](UnitHandle man) {
            return (arena.where(man).x - met.x) * side > 5_fx && arena.where(man).z < met.z + 1_fx;
        };
    };
    CHECK(std::ranges::any_of(arena[wide].members, isBeside(-1)));
    CHECK(std::ranges::any_of(arena[wide].members, isBeside(1)));
    arena.run(8);
    CHECK(arena.centreOf(arena[deep].members).z > met.z + 1_fx);
    CHECK(arena.feels(wide, Influence::Laps));
    CHECK(arena.feels(wide, Influence::PushedBack));
    CHECK(arena.feels(deep, Influence::Pushes));
}

TEST_CASE("A few riders who touch one wing draw in only that wing and the army keeps its width")
{
    const auto [formation, each] =
        GENERATE(std::pair(Formation::Box, 24), std::pair(Formation::Line, 48), std::pair(Formation::Box, 9));
    const Vec2 start = GENERATE(at(40, 0), at(0, -45), at(0, 45), at(30, -30));
    const bool isTree = GENERATE(false, true);
    CAPTURE(each, start.x.floor(), start.z.floor(), isTree);
    Arena arena;
    std::vector<GroupHandle> army;
    army.reserve(6);
    for (int i = 0; i < 6; ++i) {
        army.push_back(
            arena.drawUp(0, at(-i * (formation == Formation::Line ? 31 : 9) + 70, 0), each, formation));
    }
    if (isTree) {
        arena.apply(Attach{{army.begin(), army.end() - 1}, army.back()});
    }
    const Men all = arena.state().groups.membersOf(army);
    const double width = arena.extentOf(all).first;
    std::vector<Vec2> places;
    std::ranges::transform(army, std::back_inserter(places),
                           [&](GroupHandle group) { return arena.centreOf(arena[group].members); });

    const GroupHandle riders = arena.group(arena.raise(1, at(72, 0) + start, 8, "cavalry"));
    arena.attack(riders, arena.state().units.nearestTo(at(120, 0), all));
    std::set<std::size_t> drawnIn;
    double narrowest = width;
    for (int second = 0; second < 60 && !arena.isBeaten(riders) && !arena.isBeaten(army[0]); ++second) {
        arena.run(1);
        narrowest = std::min(narrowest, arena.extentOf(arena.living(all)).first);
        for (std::size_t i = 0; i < army.size() && arena.has(army[i]); ++i) {
            if (arena[army[i]].engagement.isOn ||
                distance(arena.centreOf(arena[army[i]].members), places[i]) > 2) {
                drawnIn.insert(i);
            }
        }
    }
    CHECK(!drawnIn.empty());
    CHECK(drawnIn.size() <= 3);
    CHECK(narrowest > width * 0.9);
}

TEST_CASE("Pulling out of a fight is possible and costs men and morale")
{
    Arena arena;
    const auto [blue, red] = clash(arena, {48, 48}, {18, 18});
    arena.run(8);
    const Men blues = arena[blue].members;
    const Men reds = arena[red].members;
    const int ownHealth = arena.healthOf(blues);
    const int hisHealth = arena.healthOf(reds);
    const int morale = arena[blue].morale.level;
    arena.move(blue, at(0, 110));
    arena.run(0.3);
    CHECK(countStriking(arena, blue, 0) == 0);
    arena.run(4);
    CHECK(arena.healthOf(reds) == hisHealth);
    CHECK(arena.healthOf(blues) < ownHealth - 100);
    CHECK(arena[blue].morale.level < morale - 100);
    arena.move(red, at(0, 0));
    arena.run(35);
    CHECK(arena.furthestFrom(at(0, 110), arena[blue].members) < 16);
    CHECK(arena[blue].members.size() > 30);
}

TEST_CASE("A charge needs a run and throws men back unless it meets braced spears")
{
    struct Blows {
        int dealt = 0;
        int taken = 0;
        double thrown = 0;
    };
    const auto charge = [](double from, std::string_view victims) {
        Arena arena(false);
        const GroupHandle foot = arena.drawUp(1, at(0, 0), 12, Formation::Line, victims);
        const GroupHandle horse = arena.drawUp(0, at(0, from), 10, Formation::Line, "cavalry");
        const Men men = arena[foot].members;
        const Men riders = arena[horse].members;
        const int full = arena.healthOf(men);
        arena.apply(Declare{.terms = {.isWar = true}});
        arena.hold(foot);
        arena.attack(horse, men[5]);
        arena.runUntil(20, [&] { return arena.healthOf(men) < full; });
        arena.run(0.7);
        return Blows{full - arena.healthOf(men), 1600 - arena.healthOf(riders),
                     -arena.centreOf(arena.living(men)).z.toDouble()};
    };
    const Blows running = charge(40, "sapper");
    const Blows standing = charge(2.6, "sapper");
    const Blows braced = charge(40, "spearman");
    CHECK(running.dealt > 2 * standing.dealt);
    CHECK(running.thrown > standing.thrown + 0.8);
    CHECK(braced.dealt * 4 < running.dealt);
    CHECK(braced.thrown < 0.2);
    CHECK(braced.taken > braced.dealt);
}

TEST_CASE("A climb or a ford slows and tires and rest restores")
{
    struct Toil {
        double seconds = 0;
        Fixed fatigue;
    };
    const auto march = [](auto shape) {
        Arena arena;
        shape(arena);
        const GroupHandle group = arena.group(arena.raise(0, at(0, 10), 16));
        arena.move(group, at(0, -26));
        arena.runUntil(60, [&] { return arena[group].orders.empty(); });
        const Toil toil{1.0 * arena.state().tick / ticksPerSecond, arena[group].morale.fatigue};
        arena.run(40);
        CHECK(arena[group].morale.fatigue == 0_fx);
        return toil;
    };
    const Toil level = march([](Arena& /*arena*/) {});
    const Toil climb = march([](Arena& arena) {
        for (int step = 0; step < 10; ++step) {
            arena.fill({-128, step, -60}, {127, step, -2 * step}, Material::Stone);
        }
    });
    const Toil ford = march([](Arena& arena) { arena.fill({-128, -1, -20}, {127, -1, 0}, Material::Water); });
    CHECK(level.fatigue == 0_fx);
    for (const Toil& hard : {climb, ford}) {
        CHECK(hard.seconds > level.seconds + 3);
        CHECK(hard.fatigue > 0.15_fx);
    }
}

TEST_CASE("Water slows men who go too short a way to form up and a man who walks alone")
{
    const int count = GENERATE(1, 200);
    const auto ticksToMove = [&](Material ground) {
        Arena arena;
        arena.fill({-40, -1, -40}, {40, -1, 40}, ground);
        const GroupHandle group = arena.drawUp(0, at(0, 0), count);
        const std::uint32_t start = arena.state().tick;
        arena.move(group, at(0, count == 1 ? -20 : -10));
        arena.runUntil(60, [&] { return arena[group].orders.empty(); });
        return arena.state().tick - start;
    };
    CHECK(ticksToMove(Material::Water) * 4 > ticksToMove(Material::Grass) * 5);
}

TEST_CASE("A reserve waits behind the front and is fresh when that breaks")
{
    Arena arena;
    const GroupHandle reserve = arena.drawUp(0, at(0, 52), 40, Formation::Line, "spearman", 15);
    const std::pair<GroupHandle, GroupHandle> sides = clash(arena, {40, 56}, {15, 15});
    const auto [front, red] = sides;
    arena.advance(reserve, at(0, -60));
    arena.runUntil(90, [&] { return arena[sides.first].morale.level < 350; });
    CHECK(arena.healthOf(arena[reserve].members) == 4000);
    CHECK(arena.centreOf(arena[reserve].members).z > arena.centreOf(arena[front].members).z + 3_fx);
    CHECK(arena[reserve].morale.fatigue + 0.1_fx < arena[red].morale.fatigue);
    CHECK(arena.beats(reserve, red));
}

TEST_CASE("A group can draw up just as a stone knocks the ground from under the man who leads it in")
{
    Arena arena(true, GENERATE(range(0, seedCount(2))));
    std::vector<Men> bands;
    for (int x = -48; x <= 48; x += 8) {
        for (const int team : {0, 1}) {
            bands.push_back(arena.raise(team, at(x, team == 0 ? 2 : -2), 6));
            arena.raise(team, at(x, team == 0 ? 32 : -32), 2, "catapult");
        }
    }
    std::ptrdiff_t falls = 0;
    for (int glance = 0; glance < 60; ++glance) {
        // A new group has to draw up afresh.
        for (const Men& band : bands) {
            if (const Men men = arena.living(band); !men.empty()) {
                arena.group(men);
            }
        }
        arena.run(0.25);
        falls += std::ranges::count(arena.state().units.states, Activity::Falling, &SoldierState::activity);
    }
    CHECK(falls > 0);
}

TEST_CASE("A brawl of every arm among rocks and craters keeps every rule")
{
    const int seed = GENERATE(range(0, seedCount(3)));
    CAPTURE(seed);
    Arena arena(true, seed);
    Random dice(seed);
    const auto somewhere = [&](int reach) {
        return at(dice.between(-reach, reach), dice.between(-reach, reach));
    };
    for (int rock = 0; rock < 25; ++rock) {
        const BlockPos corner = blockAt(atHeight(somewhere(35), 0_fx));
        arena.fill(corner, corner + BlockPos{dice.between(0, 6), dice.between(0, 2), dice.between(0, 6)},
                   Material::Stone);
    }
    constexpr std::array types{"spearman", "spearman", "cavalry", "archer", "catapult", "sapper"};
    for (int force = 0; force < 24; ++force) {
        const std::string_view type = types[force / 2 % types.size()];
        const Men men = arena.raise(force % 2, somewhere(30), type == "catapult" ? 5 : dice.between(2, 40),
                                    type, dice.between(0, 359));
        if (!dice.oneIn(6)) {
            arena.apply(SetFormation{arena.group(men), static_cast<Formation>(dice.between(0, 4))});
        }
    }
    for (int second = 0; second < 60 && !arena.state().groups.all().empty(); ++second) {
        const std::span<const UnitGroup> groups = arena.state().groups.all();
        const auto any = [&] { return groups[dice.between(0, static_cast<int>(groups.size()) - 1)].handle; };
        const GroupHandle group = any();
        const GroupHandle other = any();
        const std::array<Command, 5> commands{
            OrderGroup{group,
                       {.kind = dice.oneIn(2) ? OrderKind::Attack : OrderKind::Flank,
                        .target = arena[other].leader.unit}},
            OrderGroup{group,
                       Order::to(dice.oneIn(4) ? OrderKind::Move : OrderKind::AttackMove, {somewhere(30)})},
            OrderGroup{group, {.kind = OrderKind::Hold}}, Attach{{group}, other}, Disband{group}};
        std::ignore = arena.simulation.apply(commands[dice.between(0, dice.oneIn(3) ? 4 : 3)]);
        for (int look = 0; look < 4; ++look) {
            arena.run(0.25);
            must(validate(arena.state()));
        }
    }
    CHECK(arena.state().units.deaths() > 20);
}

} // namespace echelon::test
