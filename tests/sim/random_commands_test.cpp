#include "support/field.hpp"

#include "echelon/base/random.hpp"
#include "echelon/base/snapshot.hpp"
#include "echelon/sim/type_numbers.hpp"

namespace echelon::test {
namespace {

/// Makes commands of every kind, mostly sensible and some not.
class Monkey {
public:
    Monkey(const Field& field, int seed) : field_(field), random_(seed) {}

    Command next()
    {
        if (units().size() < 50) {
            return Spawn{type(),
                         static_cast<Team>(random_.oneIn(5) ? 1 : 0),
                         {point()},
                         random_.between(1, 3),
                         random_.between(0, 3)};
        }
        switch (random_.between(0, 19)) {
        case 19:
            return housekeeping();
        case 18:
            return war();
        case 16:
            return onFoot();
        case 17:
            return random_.oneIn(4) ? Command(CancelLastOrder{group()})
                                    : OrderUnits{someUnits(), work(), random_.oneIn(3)};
        case 0:
            return Kill{someUnits()};
        case 1:
            return FormGroup{someUnits()};
        case 2:
            return random_.oneIn(3) ? Command(Organise{joined(someUnits(), someUnits())})
                                    : FormGroup{someUnits()};
        case 3:
        case 4: {
            const Men men = someUnits();
            return SplitGroup{field_.groupOf(men[0]), men};
        }
        case 5:
        case 6:
            return Attach{{group()}, random_.oneIn(6) ? GroupHandle{} : group()};
        case 7: {
            const UnitHandle man = unit();
            return Appoint{random_.oneIn(5) ? group() : field_.groupOf(man), man};
        }
        case 8:
            return random_.oneIn(2) ? Command(Recall{group()}) : Command(Disband{group()});
        case 9:
            return random_.oneIn(2)
                       ? Command(SetFormation{group(), static_cast<Formation>(random_.between(0, 4))})
                       : Command(FormUp{group()});
        case 10:
            return edit();
        case 11:
        case 12:
            return OrderGroup{group(), order(), random_.oneIn(3)};
        default:
            return OrderUnits{joined(someUnits(), random_.oneIn(2) ? someUnits() : Men{}), order(),
                              random_.oneIn(3)};
        }
    }

private:
    const Units& units() const { return field_.state().units; }
    Vec2 point() { return at(random_.between(-300, 300) / 10.0, random_.between(-300, 300) / 10.0); }
    UnitHandle unit() { return units().handleAt(random_.between(0, static_cast<int>(units().size()) - 1)); }
    /// Soldiers more often than buildings, which take few commands.
    TypeId type()
    {
        const Rules& rules = field_.state().rules;
        const auto any = [&] {
            return static_cast<TypeId>(random_.between(0, static_cast<int>(rules.types.size()) - 1));
        };
        const TypeId first = any();
        return rules[first].isBuilding() ? any() : first;
    }
    GroupHandle group()
    {
        const auto groups = field_.state().groups.all();
        return groups.empty() || random_.oneIn(20)
                   ? GroupHandle{}
                   : groups[random_.between(0, static_cast<int>(groups.size()) - 1)].handle;
    }
    Order order()
    {
        const int last = static_cast<int>(orderKindNames.size()) - 1;
        return {.kind = static_cast<OrderKind>(std::max(0, random_.between(-3, last))),
                .goal = {point()},
                .target = unit(),
                .building = must(field_.state().rules.findType("tower"))};
    }

    BlockBox box()
    {
        const BlockPos low{random_.between(-30, 26), random_.between(-2, 3), random_.between(-30, 26)};
        return {low, low + BlockPos{random_.between(0, 5), random_.between(0, 2), random_.between(0, 5)}};
    }
    Command edit()
    {
        return Fill{box(), random_.oneIn(2) ? Material::Air
                                            : (random_.oneIn(2) ? Material::Stone : Material::Brick)};
    }
    Order work()
    {
        const World& world = field_.state().world;
        const BlockPos from = box().low;
        const BlockPos to = from + BlockPos{random_.between(-12, 12), 0, random_.between(-12, 12)};
        const auto kind = static_cast<Work>(random_.between(0, static_cast<int>(workNames.size()) - 1));
        if (auto job = random_.oneIn(4) ? layOutBreach(world, from) : layOut(world, kind, from, to);
            job && random_.oneIn(2)) {
            return Order::toWork(std::move(*job));
        }
        return Order::toWork(random_.oneIn(2) ? Job{.digs = {box()}} : Job{.builds = {box()}});
    }

    Command narration()
    {
        switch (random_.between(0, 4)) {
        case 0:
            return Provide{Team{1}, random_.between(-40000, 40000), random_.between(-500, 500)};
        case 1:
            return SetObjective{{std::to_string(random_.between(0, 20)), "Hold", {}, Area{"ford", point()}}};
        case 2:
            return Announce{random_.oneIn(2) ? "They come" : "\n", point()};
        case 3:
            return Decide{defaultTeam, random_.oneIn(10) ? "So it ends" : "\n"};
        default:
            return Remember{"any bytes", "a.lua:1: wrong"};
        }
    }

    Command housekeeping()
    {
        switch (random_.between(0, 9)) {
        case 0:
            return AddSeat{static_cast<Team>(random_.between(0, 1))};
        case 1:
            return Ally{Team{1}, static_cast<Team>(random_.oneIn(20) ? 0 : 2)};
        case 2:
            return Rename{group(), "Les braves"};
        case 3:
            return SetTactics{group(), random_.oneIn(2)};
        case 4:
            return SetSpeedMatching{group(), random_.oneIn(2)};
        case 5:
            return SetRally{unit(), {point()}, group()};
        case 6:
            return CancelBatch{unit()};
        case 7:
            return narration();
        default:
            return Grant{group(),
                         random_.oneIn(3)
                             ? std::nullopt
                             : std::optional(static_cast<PlayerId>(teamCount + random_.between(0, 3)))};
        }
    }

    Command war()
    {
        switch (random_.between(0, 8)) {
        case 3:
            return SetGate{unit(), static_cast<GateMode>(random_.between(0, 2))};
        case 4:
            return random_.oneIn(2) ? Command(SetRepeat{unit(), random_.oneIn(2)}) : TrainLeader{group()};
        case 5:
            return random_.oneIn(2) ? Command(Fortify{0})
                                    : BuyUpgrade{unit(), static_cast<std::size_t>(random_.between(0, 5))};
        case 6:
        case 0:
            return Declare{
                {.isWar = random_.oneIn(2), .hasFog = random_.oneIn(2), .hasCosts = random_.oneIn(3)},
                {atHeight(point(), 0_fx)},
                500,
                100};
        case 1:
            return SetStance{group(), static_cast<Stance>(random_.between(0, 2))};
        case 2:
            return Strike{atHeight(point(), 1_fx)};
        default:
            return Recruit{unit(), {}, random_.oneIn(2) ? group() : GroupHandle{}};
        }
    }

    Command onFoot()
    {
        const Avatar* avatar = field_.state().avatarOf(firstPlayerOf(defaultTeam));
        if (avatar == nullptr || random_.oneIn(5)) {
            const GroupHandle led = group();
            return Possess{random_.oneIn(4) ? UnitHandle{}
                                            : (led && random_.oneIn(2) ? field_[led].leader.unit : unit())};
        }
        if (random_.oneIn(4)) {
            return ChargeThere{{.kind = random_.oneIn(2) ? OrderKind::Attack : OrderKind::AttackMove,
                                .goal = {point()},
                                .target = unit()}};
        }
        if (random_.oneIn(3)) {
            return random_.oneIn(2) ? Command(Signal{static_cast<Signal::Call>(random_.between(0, 2))})
                                    : EditBlock{blockAt(units().position(avatar->unit)) +
                                                    BlockPos{random_.between(-1, 1), -1, 0},
                                                {0, 1, 0},
                                                random_.oneIn(2) ? Material::Air : Material::Brick};
        }
        return Steer{{Angle::fromDegrees(random_.between(0, 359)), 1, random_.between(-1, 1),
                      random_.oneIn(4), random_.oneIn(2)}};
    }

    /// All or part of a group, or a handful of anyone.
    Men someUnits()
    {
        Men men{unit()};
        if (const GroupHandle own = field_.groupOf(men[0]); own && !random_.oneIn(4)) {
            const Men& members = field_[own].members;
            return slice(members, 0,
                         random_.oneIn(3) ? members.size()
                                          : random_.between(1, static_cast<int>(members.size())));
        }
        for (int more = random_.between(0, 9); more > 0; --more) {
            if (const UnitHandle other = unit();
                units().profile(other).team == units().profile(men[0]).team && !units().isBuilding(other)) {
                men.push_back(other);
            }
        }
        return men;
    }

    const Field& field_;
    Random random_;
};

void copyInto(Simulation& copy, const Simulation& original, int threads = 1)
{
    MatchState state;
    must(loadState(saveState(reading(original.state())), writingTo(state)));
    copy = must(Simulation::resume(std::move(state), Workers(threads)));
}

/// As a replay would hold it.
Command storedAndLoaded(const Command& command)
{
    const IssuedCommand stored{{}, command};
    IssuedCommand loaded;
    must(loadState(saveState(reading(stored)), writingTo(loaded)));
    return loaded.command;
}

std::string differenceBetween(const Field& a, const Field& b)
{
    return describeDifference(a.state(), b.state()).value_or("none");
}

} // namespace

TEST_CASE("Thousands of random commands keep every rule and a refusal changes nothing")
{
    const int seed = GENERATE(range(0, seedCount(4)));
    Field field(makeFlatWorld(64));
    Monkey monkey(field, seed);
    int accepted = 0;
    int deepest = 0;
    for (int step = 0; step < 3000; ++step) {
        const Command command = monkey.next();
        CAPTURE(seed, step, command.index());
        const std::uint64_t before = field.simulation.hash();
        if (field.simulation.apply(command)) {
            ++accepted;
        } else {
            REQUIRE(field.simulation.hash() == before);
        }
        REQUIRE(errorOf(validate(field.state())) == "no error");
        field.run(step % 3 * 0.05);
        REQUIRE(errorOf(validate(field.state())) == "no error");
        for (const UnitGroup& group : field.state().groups.all()) {
            deepest = std::max(deepest, field.state().groups.depthOf(group.handle));
        }
    }
    CHECK(accepted > 1200);
    CHECK(deepest >= 2);
}

TEST_CASE("A copy made through the traversal goes on as the original does under any commands", "[slow]")
{
    constexpr int missionEndsBehindACall = 148;
    const int seed = GENERATE_COPY(range(100, 100 + seedCount(3)), missionEndsBehindACall);
    Field original(makeFlatWorld(64));
    Field copy(makeFlatWorld(16));
    Monkey monkey(original, seed);
    for (int step = 0; step < 800; ++step) {
        if (step % 20 == 0) {
            copyInto(copy.simulation, original.simulation);
        }
        const Command command = monkey.next();
        CAPTURE(seed, step);
        REQUIRE(errorOf(copy.simulation.apply(storedAndLoaded(command))) ==
                errorOf(original.simulation.apply(command)));
        original.run(0.15);
        copy.run(0.15);
        REQUIRE(differenceBetween(original, copy) == "none");
    }
}

TEST_CASE("Any number of any type can change among any commands and a copy goes on alike", "[slow]")
{
    const int seed = GENERATE(range(200, 200 + seedCount(4)));
    Field original(makeFlatWorld(64));
    Field copy(makeFlatWorld(16));
    Monkey monkey(original, seed);
    Random random(seed);
    const auto anyChange = [&] {
        const Rules& rules = original.state().rules;
        const auto type = static_cast<TypeId>(random.between(0, static_cast<int>(rules.types.size()) - 1));
        const std::vector<TypeNumber> numbers = numbersOf(rules[type], {});
        const TypeNumber& number = numbers[random.between(0, static_cast<int>(numbers.size()) - 1)];
        const double value =
            std::lerp(number.range.low, number.range.high, std::pow(random.between(0, 11) / 10.0, 3));
        return SetRule{type, number.key,
                       number.info().kind == TunableKind::Whole ? std::round(value) : value};
    };
    int changes = 0;
    for (int step = 0; step < 600; ++step) {
        if (step % 20 == 0) {
            copyInto(copy.simulation, original.simulation);
        }
        const bool isChange = step % 3 == 0;
        const Command command = isChange ? anyChange() : monkey.next();
        CAPTURE(seed, step);
        const std::uint64_t before = original.simulation.hash();
        const auto outcome = original.simulation.apply(command);
        REQUIRE((outcome || original.simulation.hash() == before));
        REQUIRE(errorOf(validate(original.state())) == "no error");
        REQUIRE(errorOf(copy.simulation.apply(storedAndLoaded(command))) == errorOf(outcome));
        changes += isChange && outcome ? 1 : 0;
        original.run(0.15);
        copy.run(0.15);
        REQUIRE(errorOf(validate(original.state())) == "no error");
        REQUIRE(differenceBetween(original, copy) == "none");
    }
    CHECK(changes > 120);
}

TEST_CASE("A copy made in mid-march ends on the same hash with any number of threads", "[threads]")
{
    Field original(makeIsland({.size = 256, .camps = {at(-45, 30), at(45, -30)}}));
    original.spawn(at(0, 0), 1, "barracks");
    const Men blue = original.spawn(at(-45, 30), 900);
    const Men red = original.spawn(at(45, -30), 700, "archer");
    const GroupHandle army = original.group(blue);
    original.split(army, slice(blue, 0, 300));
    original.move(army, at(60, -40));
    original.move(army, at(60, 40), true);
    original.move(red, at(-50, 50));
    original.run(6);

    Field copy(makeFlatWorld(16));
    copyInto(copy.simulation, original.simulation, GENERATE(1, 2, 4));
    const std::uint64_t midMarch = copy.simulation.hash();
    original.run(20);
    copy.run(20);
    CHECK(differenceBetween(original, copy) == "none");
    CHECK(copy.simulation.hash() == original.simulation.hash());
    CHECK(copy.simulation.hash() != midMarch);
}

} // namespace echelon::test
