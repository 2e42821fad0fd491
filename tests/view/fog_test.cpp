#include "support/war.hpp"

#include "echelon/base/random.hpp"

namespace echelon::test {
namespace {

/// Every field of every unit, group, flag, missile and store in a view, and its ground.
Bytes everythingIn(const PlayerView& view)
{
    return saveState([&](Archive& archive) {
        const auto put = [&](auto copy) { archive.field("part", copy); };
        const Units& units = view.units;
        put(units.positions.x);
        put(units.positions.z);
        put(units.profiles);
        put(units.bodies);
        put(units.states);
        put(units.detours);
        put(units.posts);
        put(units.assignments);
        put(units.fighters);
        put(std::vector(view.groups.all().begin(), view.groups.all().end()));
        put(view.flags);
        put(view.missiles);
        put(view.productionQueues);
        put(view.sideOf(Team{0}));
        put(view.sideOf(Team{1}));
        put(view.navigation.barriersTo(view.faction()));
        for (std::size_t chunk = 0; chunk < view.world.chunkCount(); ++chunk) {
            put(view.world.chunk(chunk).digest());
        }
    });
}

/// Team 0 is in the west, with one enemy in sight. A scout has seen a tower in the east, and died.
struct Frontier : War {
    Frontier()
    {
        say("spawn sapper 0 -80 0 count=4; group 3 4 5 6; spawn spearman 0 -90 20 count=4; group 7 8 9 10");
        say("spawn spearman 1 -60 -20; group 11; stance 3 hold-fire; spawn tower 1 60 0; spawn barracks 1 90 "
            "60");
        say("spawn cavalry 1 80 -60 count=6; group 14 15 16 17 18 19; spawn cavalry 0 45 0; kill 20; tick 4");
    }

    /// Anywhere in the east. It may well be refused.
    void changeSomethingHidden(Random& random)
    {
        const int x = random.between(30, 100);
        const int z = random.between(-90, 90);
        const std::array lines{
            fmt::format("spawn archer 1 {} {} count=5", x, z),
            fmt::format("spawn tower 1 {} {}", x, z),
            fmt::format("fill {} -2 {} {} 3 {} {}", x, z, x + 9, z + 9, random.oneIn(2) ? "air" : "brick"),
            fmt::format("kill {}", random.between(12, 19)),
            fmt::format("order 4 move {} {}", x, z),
            fmt::format("rename 3 Secret {}", x),
            fmt::format("rally 13 {} {}", x, z),
            std::string("recruit 13 spearman"),
        };
        ask(lines[random.between(0, lines.size() - 1)]);
    }
};

std::string someLineOfTeam0(Random& random)
{
    const int x = random.between(30, 100);
    const int z = random.between(-90, 90);
    const int id = random.between(1, 30);
    const std::array lines{
        fmt::format("units {}", id),
        fmt::format("block {} -1 {}", x, z),
        fmt::format("path -80 0 {} {}", x, z),
        fmt::format("order 2 attack {}", id),
        fmt::format("order 2 guard {}", id),
        fmt::format("order {} hold", random.between(1, 6)),
        fmt::format("order 1 erect tower {} {}", x, z),
        fmt::format("work 1 wall {} 0 {} {} 0 {}", x, z, x + 8, z),
        fmt::format("recruit {} spearman", id),
        fmt::format("appoint 2 {}", id),
    };
    return "as 0 " + lines[random.between(0, lines.size() - 1)];
}

} // namespace

TEST_CASE("Whatever is changed out of sight the view and the pointer and every answer are the same")
{
    const int seed = GENERATE(range(0, seedCount(4)));
    Random random(seed);
    std::array<Frontier, 2> wars;
    for (int round = 0; round < 12; ++round) {
        for (int change = 0; change < 3; ++change) {
            wars[1].changeSomethingHidden(random);
        }
        const std::string aim = fmt::format("tick 1; camera {} {} 30; mouse 640 360; wait 10",
                                            random.between(50, 70), random.between(-10, 10));
        for (Frontier& war : wars) {
            war.say("order 1 stop; order 2 stop");
            war.tap("f2");
            if (round % 2 == 0) {
                war.controls().perform(Action::RaiseTower);
            }
            war.say(aim);
        }
        CAPTURE(seed, round);
        CHECK(wars[0].controls().intent() == wars[1].controls().intent());
        CHECK((everythingIn(wars[0].client().look()) == everythingIn(wars[1].client().look())));
        std::vector<std::string> lines{"as 0 units",  "as 0 groups",  "as 0 teams",
                                       "as 0 status", "as 0 players", "as 0 pick 640 360"};
        std::generate_n(std::back_inserter(lines), 10, [&] { return someLineOfTeam0(random); });
        for (const std::string& line : lines) {
            CAPTURE(line);
            CHECK(wars[0].ask(line).json == wars[1].ask(line).json);
        }
        for (Frontier& war : wars) {
            war.controls().perform(Action::Cancel);
        }
    }
    CHECK(wars[0].session().simulation().hash() != wars[1].session().simulation().hash());
}

TEST_CASE("An attack on a unit that its issuer cannot see is refused")
{
    Frontier war;
    CHECK(war.refusalOf("as 0 order 2 attack 14") == "there is no living unit 14 in sight");
    war.say("as 0 order 2 attack 11");

    // Nor does it help to have his handle, or to claim to remember him.
    const Order order{.kind = OrderKind::Attack,
                      .target = war.state().units.find(14),
                      .building = must(war.state().rules.findType("tower")),
                      .isFromMemory = GENERATE(false, true)};
    CHECK(mentions(errorOf(war.session().apply(OrderGroup{war.state().groups.find(2), order},
                                               {PlayerId{0}, Rights::Player})),
                   "in sight"));
}

TEST_CASE("The tower tool points and answers the same whether or not a hidden building stands there")
{
    const bool isTaken = GENERATE(false, true);
    Frontier war;
    if (isTaken) {
        war.spawn(20, -80, 1, "barracks", 1);
    }
    war.controls().selecting().select(war.state().groups[war.state().groups.find(1)].members);
    war.controls().perform(Action::RaiseTower);
    war.say("camera 20 -80 30; mouse 640 360; wait 10");
    CHECK(war.controls().intent() == Intent::Work);
    war.click({640, 360});
    CHECK(war.answerTo("as 0 groups")["groups"][0]["orders"][0]["kind"] == "erect");
    CHECK(war.lastNotice().empty());
}

TEST_CASE("Buildings and ground stay as they were last seen until someone looks again")
{
    const bool isReloaded = GENERATE(false, true);
    Frontier war;
    war.say("kill 12; fill 50 0 10 52 2 12 brick; spawn archer 1 100 100; tick 8");
    if (isReloaded) {
        war.say(fmt::format("save {0}; load {0}", war.fileNamed("memory.save").string()));
    }
    CHECK(war.answerTo("as 0 units 12")["units"][0]["type"] == "tower");
    CHECK(war.answerTo("as 0 block 51 1 11")["material"] == "air");
    CHECK(war.answerTo("as 0 path 45 11 58 11")["points"].size() == 2);
    CHECK(war.answerTo("block 51 1 11")["material"] == "brick");

    war.say("kill 11; as 0 order 2 attack 12; tick 200");
    CHECK(war.answerTo("as 0 groups")["groups"][1]["orders"].size() == 1);
    war.say("tick 1200");
    CHECK_FALSE(war.ask("as 0 units 12").isOk);
    CHECK(war.answerTo("as 0 groups")["groups"][1]["orders"].empty());
    CHECK(war.answerTo("as 0 block 51 1 11")["material"] == "brick");
    CHECK(war.answerTo("as 0 path 45 11 58 11")["points"].size() > 2);
}

TEST_CASE("No command that names a remembered building tells whether it has fallen")
{
    std::array<Frontier, 2> wars;
    wars[1].say("kill 12");
    for (const char* line :
         {"appoint 2 12", "possess 12", "group 7 12", "subgroup 2 7 12", "order 2 guard 12",
          "order 2 flank 12", "recruit 12 archer", "refill 12 2", "rally 12 0 0"}) {
        CAPTURE(line);
        CHECK(wars[0].answerTo(fmt::format("as 0 {}", line)) ==
              wars[1].answerTo(fmt::format("as 0 {}", line)));
    }
}

TEST_CASE("A new ally is told what the other remembers and no more")
{
    War war;
    war.say("spawn barracks 1 0 0; fill 20 0 9 22 2 11 stone; spawn sapper 2 30 0; tick 8; kill 4; tick 8");
    war.say("fill 20 0 -9 22 2 -11 stone; spawn spearman 4 -8 0 count=6; tick 200; ally 0 2");
    REQUIRE(war.answerTo("units 3")["units"][0]["health"] <
            war.answerTo("as 2 units 3")["units"][0]["health"]);
    CHECK(war.answerTo("as 0 units 3")["units"][0]["health"] ==
          war.answerTo("as 2 units 3")["units"][0]["health"]);
    CHECK(war.answerTo("as 0 block 21 1 10")["material"] == "stone");
    CHECK(war.answerTo("as 0 block 21 1 -10")["material"] == "air");
}

TEST_CASE("A team that comes late knows the ground as it was at the start")
{
    War war;
    war.say("fill 60 0 60 62 3 62 stone; tick 5");
    if (GENERATE(false, true)) {
        war.say(fmt::format("save {0}; load {0}", war.fileNamed("late.save").string()));
    }
    war.say("spawn archer 4 0 0; tick 5");
    CHECK(war.answerTo("as 4 block 61 3 61")["material"] == "air");
    CHECK(war.answerTo("as 4 path 55 61 68 61")["points"].size() == 2);
}

TEST_CASE("Of an enemy's group only those in sight are known and none of its orders")
{
    Frontier war;
    war.say("group 11 14 15; appoint 5 11; rename 5 Secret; order 5 hold");
    const auto group = war.answerTo("as 0 groups")["groups"].back();
    CHECK(group["members"] == nlohmann::json{11});
    CHECK(group["name"].is_null());
    CHECK(group["orders"].empty());
    CHECK(war.answerTo("as 0 teams")["teams"].size() == 1);
}

TEST_CASE("A memory that does not fit its match is refused with the cause")
{
    Frontier war;
    SavedMatch saved = war.session().copy();
    Memory& memory = saved.memories.at(0);
    Memory::Building& tower = memory.buildings.at(0);
    const int flaw = GENERATE(range(0, 4));
    if (flaw == 0) {
        tower.profile.type = TypeId{200};
    } else if (flaw == 1) {
        tower.unit = war.state().units.find(3);
    } else if (flaw == 2) {
        memory.buildings.push_back(tower);
    } else {
        memory.ground.push_back({1'000'000});
    }
    CHECK(mentions(errorOf(Session::resume(saved, Session::Mode::Play, Workers())), "remembered"));
}

} // namespace echelon::test
