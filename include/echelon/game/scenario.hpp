#pragma once

#include "echelon/sim/simulation.hpp"
#include "echelon/world/country.hpp"
#include "echelon/world/generators.hpp"
#include "echelon/world/heightmap.hpp"

#include <filesystem>

namespace echelon {

/// A scenario file, checked but not yet built. docs/scenarios.md describes the fields.
struct Scenario {
    enum class Terrain { Flat, Island, Map, Country };

    struct Camp {
        Team team{};
        Vec2 share;                  ///< Of the way from the world's middle to its edge.
        std::optional<int> alliance; ///< Camps with the same number are allies.
    };

    struct Force {
        std::string place; ///< In the file, for messages.
        TypeId type{};
        std::optional<Team> team;
        Vec2 at;
        std::optional<Angle> facing;
        int count = 1;
        int rank = 0;
        std::optional<int> leaderRank;
        std::string group;
        std::string parent;
        Formation formation = Formation::Box;
        int copiesAcross = 1;
        int copiesDeep = 1;
        Vec2 step;
        std::optional<Order> order; ///< Its goal is counted from the force's own place.
    };

    /// All of a team's soldiers as one tree.
    struct Army {
        std::optional<Team> team;
        std::optional<Vec2> assault; ///< Metres to the right and ahead, from its camp.
        std::optional<Vec2> defend;  ///< Likewise.
    };

    /// One that stands finished when the match begins.
    struct Fortification {
        std::string place; ///< In the file, for messages.
        Work work = Work::Wall;
        Team team{};
        Vec2 from; ///< As a force's place is.
        Vec2 to;
    };

    std::string title;
    bool isSandbox = false;
    bool isTutorial = false;
    bool hasOpponent = false;
    bool startsPaused = false;
    Terms terms;
    int flags = 0;
    int supply = 0;
    int stone = 0;
    Terrain terrain = Terrain::Flat;
    int size = 0;
    std::uint64_t seed = 1;
    IslandShape shape = defaultsOf<IslandShape>();
    Landform landform = Landform::Any;
    std::filesystem::path map;
    HeightmapScale heightmap;
    float cameraDistance = 0;
    float cameraPitch = 0;
    std::vector<SetTunable> tunables;
    std::vector<std::pair<std::string, Fill>> fills; ///< Each with its place in the file.
    std::vector<Camp> camps;
    std::vector<Fortification> works;
    std::vector<Force> forces;
    std::vector<Army> armies;
};

Result<Scenario> loadScenario(const std::filesystem::path& path, const Rules& rules);

/// For one whose terrain is a country.
CountryPlan countryOf(const Scenario& scenario);

/// Where a player first looks, and which way.
struct Outlook {
    Vec2 focus;
    Angle facing;
};

/// A scenario set up.
struct Opening {
    Simulation simulation;
    std::array<Outlook, teamCount> outlooks; ///< By team.
};

Result<Opening> buildScenario(const Scenario& scenario, Rules rules, const Workers& workers,
                              const Progress& progress = {}, const Remark& remark = {});

/// Fails if a side has no keep, or no enemy. Such a scenario still plays, but is surely not what was meant.
Result<> checkVictoryIsOpen(const MatchState& state);

} // namespace echelon
