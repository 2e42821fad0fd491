#include "support/field.hpp"

namespace echelon::test {
namespace {

class Realm : public Field {
public:
    explicit Realm(int stone = 100)
        : barracks(spawn(at(0, 40), 1, "barracks").front()), keeps{
                                                                 spawn(at(-60, 90), 1, "keep").front(),
                                                                 spawn(at(60, -90), 1, "keep", 0, 1).front()}
    {
        apply(Declare{{true, true, true, true}, {footOf({0, 0, 0})}, 200, stone});
    }

    const Side& side() const { return state().sideOf(defaultTeam); }
    TypeId type(std::string_view name) const { return must(state().rules.findType(name)); }

    UnitHandle barracks;
    Men keeps;
};

} // namespace

TEST_CASE("A flag goes to whoever stands by it alone and yields supply")
{
    Realm realm;
    realm.run(10);
    CHECK(realm.side().supply.toDouble() == Approx(225).margin(0.1));
    const GroupHandle blue = realm.group(realm.spawn(at(-6, 0), 4));
    const Men red = realm.spawn(at(6, 0), 1, "sapper", 0, 1);
    realm.apply(SetStance{blue, Stance::HoldFire});
    realm.run(30);
    CHECK_FALSE(realm.state().flags[0].holder);
    realm.apply(Kill{red});
    realm.run(11);
    CHECK(realm.state().flags[0].holder == defaultTeam);
    CHECK_FALSE(realm.state().flags[0].holderAsKnownTo(Team{1}));
    const double before = realm.side().supply.toDouble();
    realm.run(10);
    CHECK(realm.side().supply.toDouble() == Approx(before + 37).margin(0.1));
}

TEST_CASE("Squads that are raised for a group march to it and serve under it with at most seven to a leader")
{
    Realm realm;
    const Groups& groups = realm.state().groups;
    const GroupHandle host = realm.group(realm.spawn(at(50, 20), 10));
    const std::size_t subgroups = GENERATE(std::size_t{0}, mostUnderALeader);
    for (std::size_t i = 0; i < subgroups; ++i) {
        const Vec2 place = at(44 + 2.0 * static_cast<double>(i), 28);
        realm.apply(Attach{{realm.group(realm.spawn(place, 1, i == 3 ? "archer" : "spearman"))}, host});
    }
    const GroupHandle theirs = realm.group(realm.spawn(at(60, -70), 1, "sapper", 0, 1));
    CHECK(mentions(realm.refusalOf(SetRally{realm.barracks, {}, theirs}), "your own standing groups"));
    realm.apply(SetRally{realm.barracks, {at(-30, 40)}, host});
    realm.apply(Recruit{realm.barracks, realm.type("archer")});
    realm.run(50);
    const UnitGroup squad = groups[groups.treeOf(host).back()];
    CHECK(squad.members.size() == 20);
    CHECK(squad.parent == (subgroups == 0 ? host : groups[host].subgroups[3]));
    CHECK(squad.followsParent());
    CHECK(realm.furthestFrom(at(50, 20), squad.members) < 20);

    realm.apply(Kill{groups.membersOf(groups.treeOf(host))});
    realm.apply(Recruit{realm.barracks, realm.type("sapper")});
    realm.run(25);
    CHECK(realm.furthestFrom(at(-30, 40), groups[groups.inOrder().back()].members) < 5);
}

TEST_CASE("An army is beaten when too few of it are steady and two that break together draw")
{
    Field field;
    const Men blue = field.spawn(at(-60, 0), 10);
    const Men red = field.spawn(at(60, 0), 10, "spearman", 0, 1);
    field.apply(Declare{{.isWar = true, .hasVictory = true, .routPercent = 30}});
    field.apply(Kill{{red.begin(), red.begin() + 7}});
    field.run(2);
    CHECK_FALSE(field.state().isOver());

    const bool bothBreak = GENERATE(false, true);
    field.apply(Kill{joined({red.back()}, bothBreak ? Men(blue.begin(), blue.begin() + 8) : Men())});
    field.run(2);
    CHECK(field.state().isDraw == bothBreak);
    CHECK(field.state().winner == (bothBreak ? std::nullopt : std::optional(defaultTeam)));
}

TEST_CASE("A barracks turns supply into a squad with a leader that goes to the rally point")
{
    Realm realm;
    realm.apply(SetRally{realm.barracks, {at(30, 20)}});
    realm.apply(Recruit{realm.barracks, realm.type("spearman")});
    CHECK(realm.side().supply == 80_fx);
    CHECK(mentions(realm.refusalOf(Recruit{realm.barracks, realm.type("cavalry")}), "needs 144 supply"));
    CHECK(mentions(realm.refusalOf(Recruit{realm.keeps[0], realm.type("archer")}), "only"));
    realm.apply(Recruit{realm.barracks, realm.type("sapper")});
    realm.apply(CancelBatch{realm.barracks, 1});
    CHECK(realm.side().supply == 80_fx);

    realm.run(14);
    CHECK(realm.state().groups.all().empty());
    realm.run(25);
    REQUIRE(realm.state().groups.all().size() == 1);
    const UnitGroup& squad = realm.state().groups.all().front();
    CHECK(squad.members.size() == 24);
    CHECK(realm.state().units.profile(squad.leader.unit).rank == 2);
    CHECK(distance(realm.centreOf(squad.members), at(30, 20)) < 1);
}

TEST_CASE("Recruits walk to their group as a detachment and merge even if it has moved")
{
    Realm realm;
    const Men men = realm.spawn(at(-40, 0), 20, "archer");
    const GroupHandle group = realm.group(men);
    const Recruit refill{.barracks = realm.barracks, .refills = group};
    CHECK(mentions(realm.refusalOf(refill), "full strength"));
    realm.apply(Kill{slice(men, 5, 8)});
    realm.apply(refill);
    CHECK(mentions(realm.refusalOf(refill), "full strength"));
    realm.run(10);
    REQUIRE(realm[group].subgroups.size() == 1);
    CHECK(realm[realm[group].subgroups[0]].isDetachment());
    realm.move(group, at(-70, -30));
    realm.run(50);
    CHECK(realm[group].members.size() == 20);
    CHECK(realm.furthestFrom(at(-70, -30), realm[group].members) < 5);
}

TEST_CASE("Sappers get stone from rock alone and spend it on walls and towers")
{
    Realm realm(0);
    const GroupHandle crew = realm.group(realm.spawn(at(20, 20), 8, "sapper"));
    const OrderGroup tower{crew,
                           {.kind = OrderKind::Erect, .goal = {at(40, 20)}, .building = realm.type("tower")}};
    CHECK(mentions(realm.refusalOf(tower), "needs 70 stone"));
    realm.work(crew, {.digs = {{{10, -1, 12}, {13, -1, 15}}}});
    realm.settle(90);
    CHECK(realm.side().stone == 0);
    realm.fill({10, -1, 0}, {19, -1, 7}, Material::Stone);
    realm.work(crew, {.digs = {{{10, -1, 0}, {19, -1, 7}}}});
    realm.settle(120);
    CHECK(realm.side().stone == 80);

    realm.apply(tower);
    realm.run(40);
    CHECK(realm[crew].orders.empty());
    const Profile& built = realm.state().units.profiles.back();
    CHECK((built.type == realm.type("tower") && built.isFinished && built.health == 1100));

    const Job wall{.builds = {{{20, 0, 30}, {29, 2, 30}}}};
    realm.work(crew, wall);
    realm.settle(60);
    CHECK(realm.side().stone == 0);
    CHECK(wall.changesIn(realm.state().world).size() == 20);
}

TEST_CASE("A sapper on foot works at a sapper's pace and cost")
{
    Realm realm(0);
    realm.fill({18, -1, 20}, {18, -1, 20}, Material::Stone);
    realm.apply(Possess{realm.spawn(at(20.5, 20.5), 1, "sapper").front()});
    const EditBlock place{{22, -1, 20}, {0, 1, 0}, Material::Brick};
    CHECK(mentions(realm.refusalOf(place), "no stone"));
    realm.apply(EditBlock{{18, -1, 20}, {0, 1, 0}});
    CHECK(mentions(realm.refusalOf(place), "no faster"));
    realm.run(1);
    realm.apply(place);
    CHECK(realm.side().stone == 0);
}

TEST_CASE("A flag is taken from the ground that it stands on and not from a cellar")
{
    Realm realm;
    realm.fill({-1, -4, -1}, {1, -3, 1}, Material::Air);
    realm.apply(Spawn{realm.type("spearman"), Team{1}, Destination::at(footOf({0, -4, 0}))});
    realm.run(30);
    CHECK_FALSE(realm.state().flags[0].holder);
    if (GENERATE(false, true)) {
        realm.fill({-10, 0, -10}, {10, 5, 10}, Material::Dirt);
    }
    realm.spawn(at(3, 0), 8);
    realm.run(10);
    CHECK(realm.state().flags[0].holder == defaultTeam);
}

TEST_CASE("A barracks that falls gives back the supply for its squads and the keep raises sappers")
{
    Realm realm;
    realm.apply(Recruit{realm.barracks, realm.type("spearman")});
    realm.apply(Recruit{realm.barracks, realm.type("sapper")});
    realm.apply(Kill{{realm.barracks}});
    CHECK(realm.side().supply == 200_fx);
    realm.apply(Recruit{realm.keeps[0], realm.type("sapper")});
    realm.run(20);
    CHECK(realm.state().armyOf(defaultTeam) == 8);
}

TEST_CASE("A barracks on repeat raises the same squads again as supply comes in")
{
    Realm realm;
    realm.apply(Recruit{realm.barracks, realm.type("spearman")});
    realm.apply(SetRepeat{realm.barracks, true});
    realm.run(110);
    CHECK(realm.state().groups.all().size() == 3);
    realm.apply(SetRepeat{realm.barracks, false});
    realm.run(110);
    CHECK(realm.state().groups.all().size() == 3);
}

TEST_CASE("An upgrade is paid for once and works for its own team")
{
    const auto secondsToDig = [](std::optional<int> buyer) {
        Realm realm;
        const auto& upgrades = realm.state().rules.upgrades;
        const auto picks =
            static_cast<std::size_t>(std::ranges::find(upgrades, "picks", &Upgrade::name) - upgrades.begin());
        if (buyer) {
            realm.apply(BuyUpgrade{realm.keeps[*buyer], picks});
            CHECK(realm.state().sideOf(static_cast<Team>(*buyer)).supply == 80_fx);
            CHECK(mentions(realm.refusalOf(BuyUpgrade{realm.keeps[*buyer], picks}), "already"));
        }
        realm.work(realm.group(realm.spawn(at(20, 20), 2, "sapper")),
                   {.digs = {{{20, -1, 10}, {29, -1, 15}}}});
        return realm.settle(200);
    };
    CHECK(secondsToDig(0) < 0.85 * secondsToDig({}));
    CHECK(secondsToDig(1) == secondsToDig({}));
}

TEST_CASE("Training raises a leader by a rank and costs more each time")
{
    Realm realm;
    const GroupHandle group = realm.group(realm.spawn(at(30, 30), 10));
    realm.apply(TrainLeader{group});
    const Fixed first = 200_fx - realm.side().supply;
    realm.apply(TrainLeader{group});
    CHECK(first > 0_fx);
    CHECK(200_fx - realm.side().supply > first * 2);
    CHECK(realm.state().units.profile(realm[group].leader.unit).rank == 2);
}

TEST_CASE("A fortified flag cannot be taken while its redoubt stands")
{
    Realm realm;
    CHECK(mentions(realm.refusalOf(Fortify{0}), "that you hold"));
    const Men holders = realm.spawn(at(-4, 0), 8);
    realm.run(10);
    const UnitHandle redoubt = realm.apply(Fortify{0}).units.front();
    CHECK(mentions(realm.refusalOf(Fortify{0}), "already"));
    realm.apply(Kill{holders});
    realm.run(30);
    realm.apply(SetStance{realm.group(realm.spawn(at(-4, 0), 40, "spearman", 0, 1)), Stance::HoldFire});
    realm.run(8);
    CHECK(realm.state().flags[0].holder == defaultTeam);
    realm.apply(Kill{{redoubt}});
    realm.spawn(at(4, 4), 8, "spearman", 0, 1);
    realm.run(15);
    CHECK(realm.state().flags[0].holder == Team{1});
}

TEST_CASE("Nearly all the flags win if they are held for three minutes on end")
{
    Realm realm;
    std::vector<Vec3> flags(5);
    std::vector<Men> holders;
    for (int flag = 0; flag < 5; ++flag) {
        flags[flag] = footOf({flag * 30 - 60, 0, 0});
    }
    realm.apply(Declare{realm.state().terms, flags});
    for (const Vec3 flag : std::span(flags).first(4)) {
        holders.push_back(realm.spawn(flag.flat(), 8));
    }
    realm.run(100);
    const bool isRetaken = GENERATE(false, true);
    if (isRetaken) {
        realm.apply(Kill{holders.front()});
        realm.spawn(flags.front().flat(), 8, "spearman", 0, 1);
    }
    realm.run(80);
    CHECK_FALSE(realm.state().winner);
    realm.run(15);
    CHECK(realm.state().winner == (isRetaken ? std::nullopt : std::optional(defaultTeam)));
}

TEST_CASE("Late in a match most of the flags are enough")
{
    Realm realm;
    realm.apply(Declare{realm.state().terms, {footOf({-40, 0, 0}), footOf({0, 0, 0}), footOf({40, 0, 0})}});
    realm.spawn(at(-40, 0), 8);
    realm.spawn(at(0, 0), 8);
    const SimTunables& tunables = realm.state().tunables;
    realm.run(tunables.majorityTime + tunables.dominanceTime - 5);
    CHECK_FALSE(realm.state().winner);
    realm.run(10);
    CHECK(realm.state().winner == defaultTeam);
}

TEST_CASE("A team that resigns has lost")
{
    Realm realm;
    realm.apply(Resign{});
    realm.run(0.1);
    CHECK(realm.state().winner == Team{1});
}

TEST_CASE("The team whose keep is left wins")
{
    Realm realm;
    realm.run(1);
    CHECK_FALSE(realm.state().winner);
    realm.apply(Kill{{realm.keeps[0]}});
    realm.run(0.05);
    CHECK(realm.state().winner == Team{1});
}

TEST_CASE("Recruits come out on a side from which they can get to the rally point")
{
    Realm realm;
    // A yard against one side, which is the side toward the rally point or the one away from it.
    const int side = GENERATE(-1, 1);
    realm.wall(-5, 40 + side * 4, -5, 40 + side * 14);
    realm.wall(5, 40 + side * 4, 5, 40 + side * 14);
    realm.wall(-5, 40 + side * 14, 5, 40 + side * 14);
    realm.wall(-5, 40 + side * 3, -4, 40 + side * 3);
    realm.wall(4, 40 + side * 3, 5, 40 + side * 3);
    const Vec2 rally = GENERATE(at(40, 40), at(0, 10));
    realm.apply(SetRally{realm.barracks, {rally}});
    realm.apply(Recruit{realm.barracks, realm.type("spearman")});
    realm.run(45);
    REQUIRE(realm.state().groups.all().size() == 1);
    CHECK(realm.furthestFrom(rally, realm.state().groups.all().front().members) < 5);
}

} // namespace echelon::test
