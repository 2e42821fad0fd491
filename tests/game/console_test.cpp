#include "support/player.hpp"
#include "support/remote.hpp"

#include <nlohmann/json.hpp>

namespace echelon::test {
namespace {

struct Terminal : Player {
    Json operator()(std::string_view line) { return Json::parse(ask(line).json); }
};

} // namespace

TEST_CASE("The console organises and gives missions and lists roles and reports")
{
    Terminal run;
    run.say("spawn spearman 0 0 0 count=3; spawn archer 0 0 6 count=3; spawn spearman 1 90 90 count=2; group "
            "7 8");
    CHECK(run.ask("organise 1 2 3 4 5 6").json == R"({"ok":true,"group":2})");
    run.say("order 2 defend 0 -10 facing=90 front=4; order 2 assault 20 0 queue; order 2 withdraw 0 0 queue");
    const Json groups = run("groups")["groups"];
    CHECK(groups[1]["orders"] ==
          Json::parse(R"([{"kind":"defend","goal":[0,-10]},{"kind":"assault","goal":[20,0]},
        {"kind":"withdraw","goal":[0,0]}])"));
    CHECK(groups[1]["role"] == "centre");
    CHECK(groups[2]["role"] == "missile");

    run.say("kill 7; tick 1200");
    const Json reports = run("as 0 reports")["reports"];
    REQUIRE_FALSE(reports.empty());
    CHECK(reports.back()["group"] == 2);
    CHECK(mentions(reports.back()["text"].get<std::string>(), "we have fallen back"));
    CHECK(reports.back()["tick"] > 0);
    CHECK(reports.back()["pos"].size() == 3);
    CHECK(run("reports")["reports"].size() == reports.size() + 1);
}

TEST_CASE("Answers have the documented fields")
{
    Terminal run;
    CHECK(run.ask("spawn archer 2 -3.5 4 count=2 rank=7 # two of them").json == R"({"ok":true,"ids":[1,2]})");
    CHECK(run.ask("group 2 1").json == R"({"ok":true,"group":1})");
    CHECK(run.ask("order 1 move 5 6 queue").json == R"({"ok":true})");
    run.say("camera 100 100 10");
    CHECK(
        run("units 2")["units"] ==
        Json::parse(
            R"([{"id":2,"type":"archer","team":2,"pos":[-2.9,0,4],"rank":7,"health":60,"building":false,"gate":null,"group":1,"screen":null}])"));
    CHECK(run("groups")["groups"] ==
          Json::parse(
              R"([{"id":1,"team":2,"leader":1,"members":[1,2],"parent":null,"subgroups":[],"standing":true,
        "formation":"box","orders":[{"kind":"move","goal":[5,6]}],"name":"1st Archers","title":"Captain","following":false,
        "stance":"aggressive","morale":1000,"broken":false,"fighting":false,
        "banner":"steady","fatigue":0,"helps":[],"hurts":[],"role":null,"controller":null}])"));
    CHECK(run("selection")["ids"] == Json::array());
    CHECK(run("block 0 0 0")["material"] == "air");
    CHECK(run("path 0.5 0.5 3.5 4.5") ==
          Json::parse(R"({"ok":true,"reached":true,"length":5,"points":[[0.5,0,0.5],[3.5,0,4.5]]})"));

    Json status = run("status");
    CHECK(status["hash"].get<std::string>().size() == 16);
    status.erase("hash");
    CHECK(
        status ==
        Json::parse(
            R"({"ok":true,"tick":0,"units":2,"searches":0,"rescues":0,"winner":null,"view":"command","pointer":"none","paused":false,"winners":[],"draw":false,"player":0,"resyncs":0})"));
}

TEST_CASE("Pick and project and a unit's screen position agree")
{
    Terminal run;
    run.say("spawn spearman 0 -7.5 -3.5; camera -5 0 30 yaw=20");
    const Json screen = run("project -7.5 0 -3.5")["screen"];
    CHECK(run("units")["units"][0]["screen"]["base"] == screen);
    CHECK(run(fmt::format("pick {} {}", screen[0].dump(), screen[1].dump())) ==
          Json::parse(R"({"ok":true,"block":[-8,-1,-4],"adjacent":[-8,0,-4]})"));
    run.say("camera 0 0 30 yaw=0 pitch=10");
    CHECK(run("pick 640 0") == Json::parse(R"({"ok":true,"block":null,"adjacent":null})"));
    CHECK(run("project 0 0 100")["screen"].is_null());
}

TEST_CASE("Time passes only in wait and tick and queries handle no input")
{
    Terminal run;
    run.say("spawn spearman 0 0 0; mouse 640 355; press mouse-left; release mouse-left");
    CHECK(run("selection")["ids"].empty());
    run.say("wait 1049");
    CHECK(run("selection")["ids"] == Json::array({1}));
    CHECK(run("status")["tick"] == 20);
    run.say("pause on; wait 500; tick 7");
    CHECK(run("status")["tick"] == 27);
    run.say("pause off; set game.speed 4; wait 1000");
    CHECK(run("status")["tick"] == 107);
}

TEST_CASE("Ids are never used again and a height picks a level")
{
    Terminal run;
    run.say("spawn spearman 0 0 0; kill 1; fill -2 4 -2 2 4 2 stone");
    CHECK(run("spawn spearman 0 0.5 0.5")["ids"] == Json::array({2}));
    run.say("spawn spearman 0 0.5 0.5 y=0");
    CHECK(run("units")["units"][0]["pos"] == Json::array({0.5, 5, 0.5}));
    CHECK(run("units")["units"][1]["pos"] == Json::array({0.5, 0, 0.5}));
    CHECK(run("path 9 9 0.5 0.5")["reached"] == false);
    CHECK(run("path 9 9 0.5 0.5 y1=0")["reached"] == true);
}

TEST_CASE("A wrong line says why and changes nothing")
{
    Terminal run;
    run.say("spawn spearman 0 0 0 count=3; group 1 2");
    const Json before = run("status");
    const std::vector<std::pair<std::string, std::string_view>> mistakes{
        {"spwan archer 0 0 0", "did you mean 'spawn'"},
        {"spawn archer 0 0", "Z is missing; usage: spawn"},
        {"spawn archer 8 0 0", "TEAM must be a whole number from 0 to 7"},
        {"spawn archer 0 nan 0", "X must be a number"},
        {"spawn archer 0 0 0 count=99999999999", "count must be"},
        {"spawn archer 0 0 0 cuont=3", "'cuont=3' is not expected"},
        {"spawn dragon 0 0 0", "the choices are spearman, archer"},
        {"kill 1 99", "no living unit 99"},
        {"order 7 stop", "no group 7"},
        {"order 1 move 1e9 0", "X must be a number from -4096 to 4096"},
        {"fill 0 0 0 500 0 0 stone", "outside the world"},
        {"fill 0 0 0 1 1 1.5 stone", "whole number"},
        {"set formation.spacing 0", "formation.spacing must be a number from 1 to 4"},
        {"set formation.spaceing 2", "did you mean 'formation.spacing'"},
        {"set crowd.corrections 1.5", "whole number"},
        {"press mouse-lift", "did you mean 'mouse-left'"},
        {"tick -1", "N must be"},
        {"rename 1 \"open", "not closed"},
        {"screenshot x.png", "--offscreen"},
        {"\xff\xfe%s%n{}", "no command"},
        {std::string(maxConsoleLineBytes + 1, 'x'), "at most 4 MiB"},
    };
    for (const auto& [line, reason] : mistakes) {
        const Json answer = run(line);
        CHECK(answer["ok"] == false);
        CHECK(mentions(answer["error"].get<std::string>(), reason));
    }
    CHECK(run("status") == before);
}

TEST_CASE("Only the match's own tunables are in its hash")
{
    Terminal run;
    const Json before = run("status")["hash"];
    run.say("set camera.pan-speed 0.3");
    CHECK(run("get camera.pan-speed")["value"] == 0.3);
    CHECK(run("status")["hash"] == before);
    run.say("set formation.spacing 1.7");
    CHECK(run("get formation.spacing")["value"] == 1.7);
    CHECK(run("status")["hash"] != before);
}

} // namespace echelon::test
