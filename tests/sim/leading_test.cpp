#include "support/field.hpp"

namespace echelon::test {
namespace {

class Squad : public Field {
public:
    explicit Squad(int count = 25)
        : men(spawn(at(0.5, 0), count)), leader(spawn(at(0.5, 0), 1, "spearman", 5).front()),
          squad(group(joined(men, {leader})))
    {
    }

    void walkTo(Vec2 point, int lookAside = 0)
    {
        for (int tick = 0; distance(where(leader), point) > 0.3; ++tick) {
            REQUIRE(tick < 60 * ticksPerSecond);
            const Angle heading = headingOf(point - where(leader));
            apply(Steer{{heading - Angle::fromDegrees(90 * lookAside), 1 - std::abs(lookAside), lookAside}});
            simulation.tick();
        }
        apply(Steer{});
        must(validate(state()));
    }
    bool areStill() const
    {
        return std::ranges::all_of(men, [&](UnitHandle man) {
            return isWithin(state().units.bodies[state().units.indexOf(man)].velocity, 0.005_fx);
        });
    }

    Men men;
    UnitHandle leader;
    GroupHandle squad;
};

} // namespace

TEST_CASE("A formation follows its leader's trail and faces the way he walks and not the way he looks")
{
    Squad squad(GENERATE(1, 25, 100));
    CAPTURE(squad.men.size());
    squad.apply(Possess{squad.leader});
    squad.walkTo(at(0, -40));
    squad.walkTo(at(40, -40), 1);
    squad.run(8);

    const Vec2 centre = squad.centreOf(squad.men);
    CHECK(centre.z.toDouble() == Approx(-40).margin(1));
    CHECK(centre.x.toDouble() == Approx(38.5 - 0.6 * std::sqrt(squad.men.size())).margin(1.2));
    CHECK(squad.extentOf(squad.men).second <= 1.2 * std::sqrt(squad.men.size()));
    CHECK(squad.areStill());
    for (const UnitHandle man : squad.men) {
        const Angle facing = squad.state().units.bodies[squad.state().units.indexOf(man)].facing;
        CHECK(isWithin(facing, Angle::fromDegrees(90), Angle::fromDegrees(10)));
    }
    CHECK(squad.state().searches <= 1);
}

TEST_CASE("A squad follows its leader through a winding tunnel and back again")
{
    Squad squad(GENERATE(6, 30));
    CAPTURE(squad.men.size());
    squad.fill({-128, 0, -40}, {127, 4, -15}, Material::Stone);
    squad.fill({0, 0, -28}, {0, 1, -15}, Material::Air);
    squad.fill({0, 0, -28}, {10, 1, -28}, Material::Air);
    squad.fill({10, 0, -40}, {10, 1, -28}, Material::Air);
    std::array way{at(0.5, -10), at(0.5, -27.5), at(10.5, -27.5), at(10.5, -45), at(10.5, -60)};

    squad.apply(Possess{squad.leader});
    std::ranges::for_each(way, [&](Vec2 point) { squad.walkTo(point); });
    squad.run(40);
    CHECK(squad.furthestFrom(squad.where(squad.leader), squad.men) < 11);
    CHECK(squad.areStill());

    std::ranges::reverse(way);
    std::ranges::for_each(way, [&](Vec2 point) { squad.walkTo(point); });
    squad.walkTo(at(0.5, 8));
    squad.run(40);
    CHECK(squad.furthestFrom(squad.where(squad.leader), squad.men) < 11);
}

TEST_CASE("A leader on foot can tell his men to hold and to follow")
{
    Squad squad;
    squad.wall(-20, -20, 20, -20);
    squad.apply(Possess{squad.leader});
    squad.apply(Signal{Signal::Call::Hold});
    for (const Vec2 point : {at(25, -10), at(25, -30), at(0, -40)}) {
        squad.walkTo(point);
    }
    CHECK(distance(squad.centreOf(squad.men), at(0.5, 0)) < 1);
    squad.apply(Signal{Signal::Call::Follow});
    squad.run(30);
    CHECK(squad.furthestFrom(squad.where(squad.leader), squad.men) < 10);
}

TEST_CASE("A group's orders wait while its leader is possessed and go on when he is left or dies")
{
    Squad squad;
    squad.move(squad.squad, at(0, -30));
    squad.run(2);
    squad.apply(Possess{squad.leader});
    squad.move(squad.squad, at(30, -30), true);
    squad.run(15);
    CHECK(squad.centreOf(squad.men).z > -12_fx);

    squad.apply(GENERATE(false, true) ? Command(Kill{{squad.leader}}) : Possess{});
    CHECK(squad.state().avatars.empty());
    squad.settle(30);
    CHECK(squad.furthestFrom(at(30, -30), squad[squad.squad].members) < 6);
}

TEST_CASE("A group marches on without a possessed member and he catches up afterwards")
{
    Squad squad;
    squad.move(squad.squad, at(0, -60));
    squad.run(1);
    squad.apply(Possess{squad.men[0]});
    CHECK(mentions(squad.refusalOf(Signal{}), "only a group's leader"));
    squad.run(5);
    CHECK(squad.where(squad.men[0]).z > -8_fx);
    CHECK(squad.where(squad.leader).z < -18_fx);
    squad.apply(Possess{});
    squad.settle(30);
    CHECK(squad.furthestFrom(at(0, -60), squad.men) < 6);
}

} // namespace echelon::test
