// The real program, with its threads and in real time, on the loopback interface.
#include "gathering.hpp"
#include "support/process.hpp"

#include <thread>

namespace echelon::test {
namespace {

std::string freePort()
{
    return std::to_string(BadLink(BadLink::loopback(), {}, 0).address().port);
}

class Program {
public:
    Program(const std::filesystem::path& home, std::vector<std::string> flags)
        : process(withScript(std::move(flags)), {"XDG_DATA_HOME=" + home.string(), "DISPLAY",
                                                 "WAYLAND_DISPLAY", "ASAN_OPTIONS=detect_leaks=0"})
    {
    }

    nlohmann::json ask(const std::string& line)
    {
        process.writeLine(line);
        return nlohmann::json::parse(process.readLine());
    }

    nlohmann::json say(const std::string& line)
    {
        nlohmann::json answer = ask(line);
        INFO(line << ": " << answer.dump());
        REQUIRE(answer["ok"] == true);
        return answer;
    }

    Process process;

private:
    static std::vector<std::string> withScript(std::vector<std::string> flags)
    {
        flags.insert(flags.begin(), {ECHELON_PROGRAM, "--script", "-"});
        return flags;
    }
};

} // namespace

TEST_CASE("Two programs play in step and a killed one takes its seat back and both replays agree")
{
    const TempFolder home;
    const std::string port = freePort();
    const std::string replay = (home.path() / "bob.replay").string();
    const std::vector<std::string> joining{"--headless", "--join", "127.0.0.1:" + port, "--name", "Bob",
                                           "--password", "plover", "--record",          replay};
    Program ann(home.path() / "ann",
                {"--headless", "--host", port, "--bind", "127.0.0.1", "--players", "2", "--password",
                 "plover", "--scenario", home.write("war.toml", smallWar).string()});
    {
        Program bob(home.path() / "bob", joining);
        CHECK(bob.say("status")["player"] == 1);
        CHECK(bob.say("until 10")["hash"] == ann.say("until 10")["hash"]);
        CHECK(bob.ask("tick 1")["ok"] == false);
        bob.process.kill();
    }
    const Process::Ending refused = runGame({"--headless", "--join", "127.0.0.1:" + port, "--record",
                                             home.write("old.replay", "precious").string()},
                                            {}, {"XDG_DATA_HOME=" + (home.path() / "eve").string()});
    CHECK(refused.status == 1);
    CHECK(contentsOf(home.path() / "old.replay") == "precious");
    CHECK(mentions(refused.errors, "cannot join: the password is not the host's"));

    Program bob(home.path() / "bob", joining);
    const nlohmann::json status = bob.say("status");
    CHECK(status["player"] == 1);
    bob.say(fmt::format("order {} move 0 0", bob.say("groups")["groups"][0]["id"].dump()));
    const std::string until = fmt::format("until {}", status["tick"].get<int>() + 20);
    const nlohmann::json hash = ann.say(until)["hash"];
    CHECK(ann.process.finish().status == 0);
    CHECK(bob.say(until)["hash"] == hash);
    CHECK(mentions(bob.ask("until 99999")["error"].get<std::string>(), "the host has left"));
    bob.process.finish();

    const auto verified = [](const std::filesystem::path& path) {
        return nlohmann::json::parse(verifyReplayFile(path, Workers()).json);
    };
    CHECK(verified(replay)["ok"] == true);
    CHECK(verified(replay)["hash"] ==
          verified(Library(home.path() / "ann/echelon").list(FileKind::Replay).at(0).path)["hash"]);
}

TEST_CASE("A host that serves alone takes no seat and says goodbye when it is told to stop")
{
    const TempFolder home;
    const std::string port = freePort();
    Process server({ECHELON_PROGRAM, "--headless", "--host", port, "--bind", "127.0.0.1", "--scenario",
                    home.write("war.toml", smallWar).string()},
                   {"XDG_DATA_HOME=" + (home.path() / "server").string(), "ASAN_OPTIONS=detect_leaks=0"});
    Program bob(home.path() / "bob", {"--headless", "--join", "127.0.0.1:" + port});
    CHECK(bob.say("status")["player"] == 0);
    server.interrupt();
    CHECK(server.finish().status == 0);
    CHECK(mentions(bob.ask("until 99999")["error"].get<std::string>(), "the host has left"));
}

TEST_CASE("Wrong network flags and a port that is taken are refused with the reason")
{
    const TempFolder home;
    const BadLink taken(BadLink::loopback(), {}, 0);
    const auto run = [&](std::vector<std::string> flags) {
        flags.emplace_back("--headless");
        const Process::Ending ending = runGame(flags, {}, {"XDG_DATA_HOME=" + home.path().string()});
        return fmt::format("{} {}", ending.status, ending.errors);
    };
    CHECK(run({"--host", "0"}).starts_with("2 echelon: --host must be"));
    CHECK(run({"--name", "Bob"}).starts_with("2 echelon: --name needs --host or --join"));
    CHECK(run({"--join", "127.0.0.1", "--scenario", "flat"}).starts_with("2 "));
    CHECK(run({"--join", "127.0.0.1:x"}).starts_with("1 echelon: --join: an address is like"));
    CHECK(run({"--host", std::to_string(taken.address().port), "--bind", "127.0.0.1"})
              .starts_with("1 echelon: cannot listen at"));
}

TEST_CASE("A host and a guest with threads of their own play in step", "[threads]")
{
    const auto create = [](const NetworkOptions& network) {
        return must(Game::create({.assets = {sourceFolder() / "assets"},
                                  .match = {.scenario = "flat", .size = 32},
                                  .network = network}));
    };
    const auto hashAt = [](Game& game) {
        Host host(game);
        while (game.isConnected() && !game.isInNetworkMatch()) {
            host.runRealFrame();
        }
        runConsoleLine(host, "say hello");
        std::string answer = runConsoleLine(host, "until 20")->json;
        game.network()->leave();
        return answer;
    };
    const auto ann =
        create({.address = BadLink::loopback(), .isHost = true, .startsWith = 2, .keepsHashes = true});
    const auto bob = create({.address = ann->network()->address(), .keepsHashes = true});
    std::string his;
    std::thread guest([&] { his = hashAt(*bob); });
    const std::string hers = hashAt(*ann);
    guest.join();
    CHECK(mentions(hers, "hash"));
    CHECK(his == hers);
}

TEST_CASE("Through the panels a friend is handed a branch by a drag and by the menu and is written to")
{
    const TempFolder home;
    const std::string port = freePort();
    Program ann(home.path() / "ann",
                {"--offscreen", "--host", port, "--bind", "127.0.0.1", "--players", "2", "--name", "Ann",
                 "--scenario", home.write("war.toml", smallWar).string()});
    Program bob(home.path() / "bob",
                {"--headless", "--join", "127.0.0.1:" + port, "--name", "%s##Bob", "--team", "0"});
    const auto play = [&](std::initializer_list<const char*> lines) {
        for (const char* line : lines) {
            ann.say(line);
            ann.say("wait 60");
        }
    };
    const auto pointAt = [&](std::string_view label) {
        const nlohmann::json widgets = ann.say("widgets")["widgets"];
        const auto found = std::ranges::find_if(widgets, [&](const nlohmann::json& widget) {
            return widget["kind"] == "control" && widget["label"] == label;
        });
        REQUIRE(found != widgets.end());
        const std::array<float, 4> area = (*found)["area"];
        play({fmt::format("mouse {} {}", area[0] + 60, (area[1] + area[3]) / 2).c_str()});
    };
    const auto controller = [&] { return ann.say("groups")["groups"][1]["controller"]; };
    play({"wait 100"});
    pointAt("Bows");
    play({"press mouse-left"});
    pointAt("%s##Bob");
    play({"release mouse-left"});
    CHECK(controller() == 8);
    for (const auto& [item, player] : {std::pair{"click Take back", 0}, {"click \"Hand to %s##Bob\"", 8}}) {
        pointAt("Bows");
        play({"press mouse-right", "release mouse-right", item});
        CHECK((controller() == 8) == (player == 8));
    }

    play({"press enter", "release enter", "type hold the ford", "press tab", "release tab", "press enter",
          "release enter"});
    bob.say(fmt::format("until {}", ann.say("status")["tick"].get<int>() + 2));
    CHECK(bob.say("chat")["lines"].back() ==
          nlohmann::json{{"name", "Ann"}, {"text", "hold the ford"}, {"allies", true}});

    play({"press escape", "release escape", "click Players", "click Remove"});
    CHECK(ann.say("status")["paused"] == false);
    CHECK(mentions(bob.ask("until 99999")["error"].get<std::string>(), "removed you"));
}

} // namespace echelon::test
