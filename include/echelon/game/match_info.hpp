#pragma once

#include "echelon/game/script_source.hpp"
#include "echelon/world/country.hpp"
#include "echelon/world/generators.hpp"

#include <filesystem>

namespace echelon {

/// Which match to play.
struct MatchChoice {
    static constexpr int leastSize = 16;

    std::string scenario = "skirmish"; ///< The name of one that ships, or a file.
    std::filesystem::path map;         ///< Replaces the scenario's terrain.
    std::optional<std::uint64_t> seed;
    std::optional<int> size; ///< Of any terrain but a map.
    std::optional<IslandShape> shape;
    std::optional<Landform> landform;
    bool isSpectated = false; ///< The opponent plays every team, and there is no fog.
    Team team = defaultTeam;  ///< The person's.

    void traverse(Archive& archive);
};

/// All of a match that is neither the simulation's nor the player's. It is saved, but not hashed.
struct MatchInfo {
    std::string title;
    MatchChoice choice; ///< For starting again.
    std::string briefing;
    std::optional<ScriptSource> script;
    bool isSandbox = false;
    bool isTogether = false;          ///< Over a network, everyone is of the host's team.
    std::optional<IslandPlan> island; ///< Nothing unless the terrain is a generated island.
    /// By `PlayerId`, who has had each seat. It is empty unless this is a network match.
    std::vector<std::string> names;

    /// The size of each team's army, every five seconds until the match is won.
    std::vector<std::array<std::uint32_t, teamCount>> history;
    std::array<std::uint32_t, teamCount> fallen{};

    void traverse(Archive& archive);
};

} // namespace echelon
