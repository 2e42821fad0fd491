#include "support/war.hpp"

#include "echelon/control/sight_preview.hpp"

namespace echelon::test {
namespace {

/// A spearman of each team, 24 m apart, who do nothing about each other.
class Lookout : public War {
public:
    Lookout() : own(spawn(0, 12).front()), enemy(spawn(0, -12, 1, "spearman", 1).front())
    {
        for (const UnitHandle man : {own, enemy}) {
            must(session().apply(SetStance{group({man}), Stance::HoldFire}));
        }
    }

    bool sees(UnitHandle unit, int team = 0)
    {
        say("tick 20");
        return state().isSeenBy(static_cast<Team>(team), unit);
    }

    UnitHandle own;
    UnitHandle enemy;
};

} // namespace

TEST_CASE("A hill or a wall or a wood hides each side from the other until it is gone")
{
    const std::string_view screen =
        GENERATE("fill -30 0 -4 30 3 3 dirt", "fill -30 0 0 30 2 0 brick", "fill -30 0 -5 30 6 5 leaves");
    CAPTURE(screen);
    Lookout war;
    CHECK(war.sees(war.enemy));
    war.say(screen);
    CHECK_FALSE(war.sees(war.enemy));
    CHECK_FALSE(war.sees(war.own, 1));
    war.say("fill -30 0 -5 30 6 5 air");
    CHECK(war.sees(war.enemy));
}

TEST_CASE("A low bank hides nobody and a tower sees over a wall")
{
    Lookout war;
    war.say("fill -30 0 0 30 0 0 dirt");
    CHECK(war.sees(war.enemy));
    war.say("fill -30 0 0 30 2 0 brick");
    CHECK_FALSE(war.sees(war.enemy));
    war.say("spawn tower 0 6 8");
    CHECK(war.sees(war.enemy));
}

TEST_CASE("A tunnel hides who is in it from all but those who are in it too")
{
    Lookout war;
    war.say("fill -1 -4 -8 1 -3 20 air");
    const auto underground = [&](int team, double z) {
        return must(war.session().apply(Spawn{TypeId{}, static_cast<Team>(team),
                                              Destination::at(atHeight(at(0.5, z), -4_fx))}))
            .units.front();
    };
    const UnitHandle miner = underground(1, 12);
    CHECK_FALSE(war.sees(miner));
    CHECK(war.answerTo("as 0 block 0 -4 12")["material"] != "air");
    underground(0, -4);
    CHECK(war.sees(miner));
}

TEST_CASE("The preview from a place shows what would be in sight and what in range")
{
    Lookout war;
    war.say("fill -30 0 0 30 2 0 brick; tick 20");
    const PlayerView& known = war.client().look();
    SightPreview preview;
    const auto spotNear = [&](Vec2 point) {
        const auto& spots = preview.spots();
        const auto found = std::ranges::find_if(
            spots, [&](const auto& spot) { return isWithin(spot.ground.flat() - point, 1.5_fx); });
        return found == spots.end() ? "hidden" : (found->isInRange ? "in range" : "in sight");
    };
    preview.lookFrom(known, must(known.rules.findType("archer")), {0, 0, 12});
    CHECK(spotNear(at(0, 30)) == std::string("in range"));
    CHECK(spotNear(at(0, 44)) == std::string("in sight"));
    CHECK(spotNear(at(0, -10)) == std::string("hidden"));
    preview.lookFrom(known, must(known.rules.findType("tower")), {0, 0, 12});
    CHECK(spotNear(at(0, -10)) == std::string("in range"));
}

} // namespace echelon::test
