#pragma once

#include "echelon/game/chapter.hpp"
#include "echelon/sim/command.hpp"
#include "echelon/world/country.hpp"
#include "echelon/world/generators.hpp"
#include "echelon/world/heightmap.hpp"
#include "echelon/world/relief.hpp"

#include <filesystem>

namespace echelon {

/// A scenario file, checked but not yet built. docs/scenarios.md describes the fields.
struct Scenario {
    enum class Terrain { Flat, Island, Map, Country };

    struct Camp {
        Team team{};
        Vec2 at; ///< As a share of the way from the world's middle to its edge, unless places are absolute.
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
        Stance stance = Stance::Aggressive;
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

    /// A MagicaVoxel file that is set into the ground.
    struct Stamp {
        std::string place; ///< In the file, for messages.
        std::filesystem::path file;
        Vec2 at;
        std::optional<int> y; ///< Of its base. Without it, it stands on the ground.
        int quarterTurns = 0;
        std::optional<Material> material;
    };

    static constexpr std::size_t longestBriefing = 2000; ///< Bytes.
    static constexpr std::size_t mostAreas = 256;
    static constexpr std::array firstOrders{OrderKind::Move, OrderKind::Patrol, OrderKind::AttackMove,
                                            OrderKind::Assault, OrderKind::Defend};

    std::string title;
    std::string briefing;
    std::filesystem::path script;
    bool isSandbox = false;
    bool isAbsolute =
        false; ///< Every place is x and z in metres, and none is counted from a camp or a force.
    bool isTogether = false; ///< Over a network, everyone joins the host's team.
    std::optional<Chapter> chapter;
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
    std::optional<Vec2> cameraAt;
    std::optional<int> cameraYaw; ///< Degrees.
    std::vector<ReliefStroke> relief;
    std::vector<Swath> woods;
    std::vector<Stamp> stamps;
    std::vector<Area> areas;
    std::vector<Vec2> flagPlaces;
    std::vector<SetTunable> tunables;
    std::vector<std::pair<std::string, Fill>> fills; ///< Each with its place in the file.
    std::vector<Camp> camps;
    std::vector<Fortification> works;
    std::vector<Force> forces;
    std::vector<Army> armies;
};

/// What a scenario's file is called in a folder of its own.
inline constexpr const char* scenarioFileName = "scenario.toml";
/// And the map that the editor puts beside it.
inline constexpr const char* groundFileName = "ground.terrain";

Result<Scenario> loadScenario(const std::filesystem::path& path, const Rules& rules);
/// For one whose places are absolute, and whose ground is all in that map.
std::string textOf(const Scenario& scenario, const Rules& rules);
Result<> checkBriefing(std::string_view briefing);

/// For one whose terrain is a country.
CountryPlan countryOf(const Scenario& scenario);

} // namespace echelon
