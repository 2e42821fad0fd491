#pragma once

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/simulated_network.hpp"

#include <nlohmann/json.hpp>

namespace echelon::test {

using namespace std::chrono_literals;
using Machine = SimulatedNetwork::Machine;

/// Two small camps in fog, so that a match loads at once.
inline constexpr std::string_view smallWar = R"(title = "Small war"
[terrain]
kind = "flat"
size = 160
[battle]
opponent = true
fog = true
victory = true
[[camp]]
team = 0
at = [-0.7, 0]
[[camp]]
team = 1
at = [0.7, 0]
[[camp]]
team = 2
at = [0, 0.7]
[[force]]
type = "keep"
at = [0, -10]
[[force]]
type = "spearman"
count = 8
at = [-5, 4]
group = "Van"
[[force]]
type = "archer"
count = 6
at = [5, 4]
group = "Bows"
parent = "Van"
)";

struct Folders {
    TempFolder files; ///< It outlives the games that write to it.
};

/// A host called Ann and her guests, each with a player's folder of his own.
class Gathering : public Folders, public SimulatedNetwork {
public:
    Gathering() { quality.roundTrip = 40ms; }

    std::optional<Seconds> slowTick; ///< For the games that are made from now on.

    std::filesystem::path folderOf(const std::string& name) const
    {
        std::filesystem::create_directories(files.path() / name);
        return files.path() / name;
    }

    Machine& host(NetworkOptions network = {}, GameOptions options = {.match = {.scenario = ""}})
    {
        network.name = "Ann";
        network.keepsHashes = true;
        options.playersFolder = folderOf("Ann");
        options.slowTick = slowTick;
        if (options.match.scenario.empty()) {
            options.match.scenario = files.write("war.toml", smallWar).string();
        }
        return add(network, std::move(options));
    }

    /// Without waiting for an answer.
    Machine& call(const std::string& name, NetworkOptions network = {}, const std::string& folder = {})
    {
        network.name = name;
        network.keepsHashes = true;
        return add(network,
                   {.playersFolder = folderOf(folder.empty() ? name : folder), .slowTick = slowTick});
    }

    /// Until he is in the lobby, or in the match if that has begun.
    Machine& join(const std::string& name, NetworkOptions network = {}, const std::string& folder = {})
    {
        Machine& guest = call(name, std::move(network), folder);
        const NetworkMatch& match = guest.network();
        runUntil([&] {
            return match.ending() ||
                   (match.self() != nullptr && match.isInPlay() == match.lobby().hasStarted);
        });
        REQUIRE(match.ending().value_or("it goes on") == "it goes on");
        REQUIRE(match.self() != nullptr);
        return guest;
    }

    void awaitPlay(Machine& machine)
    {
        REQUIRE(runUntil([&] { return machine.network().isInPlay(); }));
    }

    std::string endingOf(Machine& machine)
    {
        runUntil([&] { return machine.network().ending().has_value(); }, 40s);
        return machine.network().ending().value_or("it goes on");
    }

    /// The test ends if the line fails.
    nlohmann::json say(Machine& machine, std::string_view line)
    {
        const Answer answer = ask(machine, line);
        INFO(line << ": " << answer.error);
        REQUIRE(answer.isOk);
        return nlohmann::json::parse(answer.json);
    }

    std::string refusalOf(Machine& machine, std::string_view line) { return ask(machine, line).error; }

    std::string refusalOf(Machine& machine, Request asked)
    {
        std::optional<std::string> refusal;
        machine.network().ask(std::move(asked),
                              [&](const Result<Outcome>& outcome) { refusal = errorOf(outcome); });
        REQUIRE(runUntil([&] { return refusal.has_value(); }));
        return *refusal;
    }

    /// The whole state of each, a moment from now.
    void checkInStep(Machine& ann, std::initializer_list<Machine*> guests)
    {
        const std::string until = fmt::format("until {}", ann.tick() + 5);
        const nlohmann::json hash = say(ann, until)["hash"];
        for (Machine* guest : guests) {
            CHECK(say(*guest, until)["hash"] == hash);
        }
    }
};

inline const UnitGroup& groupNamed(const Machine& machine, std::string_view name, int team)
{
    for (const UnitGroup& group : machine.state().groups.all()) {
        if (group.name == name && group.team == static_cast<Team>(team)) {
            return group;
        }
    }
    throw std::runtime_error("there is no such group");
}

inline Serial idOfGroup(const Machine& machine, std::string_view name, int team)
{
    return machine.state().groups.idOf(groupNamed(machine, name, team).handle);
}

inline const Member& memberNamed(const Machine& machine, std::string_view name)
{
    const std::vector<Member>& members = machine.network().lobby().members;
    const auto found = std::ranges::find(members, name, &Member::name);
    if (found == members.end()) {
        throw std::runtime_error("there is no such member");
    }
    return *found;
}

} // namespace echelon::test
