#pragma once

#include "echelon/nav/navigation.hpp"
#include "echelon/sim/avatar.hpp"
#include "echelon/sim/collapse.hpp"
#include "echelon/sim/event.hpp"
#include "echelon/sim/players.hpp"
#include "echelon/sim/sides.hpp"
#include "echelon/sim/sim_tunables.hpp"
#include "echelon/sim/story.hpp"
#include "echelon/sim/unit_group.hpp"
#include "echelon/sim/units.hpp"
#include "echelon/sim/viewsheds.hpp"
#include "echelon/world/battlements.hpp"
#include "echelon/world/built_blocks.hpp"

namespace echelon {

/// Raise it with any change to what the working layer's fields mean. A save of another revision is then
/// opened without them, and its orders are planned again.
inline constexpr int presentWorkingRevision = 9;

/// What is saved and hashed. It is quick to copy, so another thread can write it while the match goes on.
struct MatchState {
    Rules rules;
    SimTunables tunables = defaultsOf<SimTunables>();
    World world;
    BuiltBlocks built;
    Collapse collapse;

    Units units;
    Groups groups;
    std::vector<Seat> players = firstPlayers(); ///< By `PlayerId`.
    Alliances alliances;
    std::vector<Avatar> avatars; ///< At most one for each player.
    std::vector<Missile> missiles;

    Terms terms;
    std::vector<Side> sides = std::vector<Side>(teamCount);
    std::vector<Flag> flags;
    std::vector<ProductionQueue> productionQueues;
    std::optional<Team> winner; ///< Its allies have won too.
    bool isDraw = false;
    Ending ending = Ending::ByArms;
    std::optional<Dominance> dominance;
    Story story;
    std::string scriptMemory;     ///< Only the script can read it.
    std::uint64_t randomSeed = 0; ///< Seeds the scatter of missiles.
    std::uint32_t lastFoughtAt = 0;

    std::uint32_t tick = 0;
    std::uint32_t searches = 0;
    std::uint32_t rescues = 0;
    std::uint32_t lastPlanTicket = 0;
    std::array<std::uint16_t, teamCount> groupsNamed{}; ///< By team, for "3rd Archers".

    int workingRevision = presentWorkingRevision;

    const UnitType& typeOf(UnitIndex unit) const { return rules[units.profiles[unit].type]; }
    const UnitType& typeOf(UnitHandle unit) const { return typeOf(units.indexOf(unit)); }

    /// The group that a unit is in, or null.
    const UnitGroup* groupOf(UnitHandle unit) const
    {
        const GroupHandle group = units.profile(unit).group;
        return group ? &groups[group] : nullptr;
    }

    bool hasPlayer(PlayerId player) const { return static_cast<std::size_t>(player) < players.size(); }
    Team teamOf(PlayerId player) const { return players[static_cast<std::size_t>(player)].team; }
    /// Who may order a unit: whoever has his group, or else his team's first player.
    PlayerId controllerOf(UnitHandle unit) const;
    Team allianceOf(UnitIndex unit) const { return alliances.of(units.profiles[unit].team); }
    bool isOver() const { return winner || isDraw; }
    /// The first that takes part, or else the first of all. Nothing if every team is its ally.
    std::optional<Team> enemyOf(Team team) const;
    Faction factionOf(Team team) const { return static_cast<Faction>(alliances.of(team)); }
    /// One for each building.
    std::vector<Obstacle> obstacles() const;

    // Each of these is null if there is none.
    const Avatar* avatarOf(PlayerId player) const;
    Avatar* avatarOf(PlayerId player);
    const Avatar* avatarIn(UnitHandle unit) const;
    const UnitGroup* groupLedBy(const Avatar& avatar) const;
    /// Whether its leader is possessed, and has told it to stand.
    bool isHeldByAvatar(const UnitGroup& group) const;

    Side& sideOf(Team team) { return sides[static_cast<std::size_t>(team)]; }
    const Side& sideOf(Team team) const { return sides[static_cast<std::size_t>(team)]; }
    bool sees(Team team, Vec2 point) const { return !terms.hasFog || sideOf(team).seen.has(point); }
    bool hasExplored(Team team, Vec2 point) const
    {
        return !terms.hasFog || sideOf(team).explored.has(point);
    }
    bool isSeenBy(Team team, UnitHandle unit) const
    {
        return (units.profile(unit).seenBy & bitOf(team)) != 0;
    }

    /// Supply a second.
    Fixed incomeOf(Team team) const;
    /// What the upgrades that it has bought come to, for one of their factors.
    Fixed edgeOf(Team team, Fixed Upgrade::*factor) const;
    /// In supply, which is nothing in a match without costs.
    Fixed priceOf(std::int64_t cost) const;
    Fixed priceOf(const ProductionQueue::Batch& batch) const
    {
        return priceOf(std::int64_t{rules[batch.type].cost} * batch.count);
    }
    /// Of raising its leader by a rank.
    Fixed priceOfTraining(const UnitGroup& group) const;
    /// Its soldiers, with those in training.
    int armyOf(Team team) const;
    /// Null for a barracks that has been asked for nothing yet.
    const ProductionQueue* productionQueueOf(UnitHandle building) const;
    int ticksToTrain(const ProductionQueue::Batch& batch) const;
    /// What would bring a group back to its establishment, counting who is away or on his way.
    ProductionQueue::Batch refillFor(const UnitGroup& group) const;
    bool isStandingGroupOf(Team team, GroupHandle group) const
    {
        return groups.contains(group) && groups[group].team == team && groups[group].isStanding;
    }

    /// General at a root with subgroups, captain below him, and so on down.
    const std::string& titleOf(const UnitGroup& group) const;

    void traverse(Archive& archive);
};

/// All of a match that a later tick can depend on.
struct SimState : MatchState {
    Navigation navigation; ///< Follows from the world and the buildings, so it is rebuilt and not saved.
    std::vector<Event> events;
    Viewsheds viewsheds;              ///< Only saves work.
    std::uint32_t rulesRevision = 0;  ///< Goes up when they change, so that a copy knows to follow.
    std::uint8_t teamsHoldingOut = 0; ///< A bit for each, as of the last tick of a match that can be won.

    /// A building needs ground under all of it, within a block of level.
    bool hasRoomFor(const UnitType& building, BlockPos place) const;

    /// The ground as it is for a team, to which its enemies' gates are shut.
    const NavLayer& layerFor(Team team, BodySize body = {}) const
    {
        return navigation.layerFor(factionOf(team), body);
    }
    const NavLayer& layerOf(UnitIndex unit) const
    {
        return layerFor(units.profiles[unit].team, typeOf(unit).body());
    }
    const std::vector<BlockBox>& barriersTo(Team team) const
    {
        return navigation.barriersTo(factionOf(team));
    }
};

/// As for the world, but with a quick no for nearly everyone.
inline std::optional<Embrasure> embrasureAt(const SimState& state, Vec3 feet, std::optional<Vec2> toward = {})
{
    return state.navigation.layer().isOverBareGround(blockAt(feet)) ? std::nullopt
                                                                    : embrasureAt(state.world, feet, toward);
}

/// Where a tick would take this possessed unit from there, given this stride. It changes nothing, so the
/// camera can use it to run ahead of the simulation.
Footfall nextFootfall(const SimState& state, UnitHandle unit, const Footfall& from, const Stride& stride);

/// Of where everyone is and how he fares, the groups, the stores and the terrain: cheap enough for every
/// tick.
std::uint32_t quickHashOf(const MatchState& state);
/// The first field that differs, with the unit or group that it belongs to.
std::optional<std::string> describeDifference(const MatchState& state, const MatchState& other);

/// Whether a state that has come from a file is safe to use.
Result<> checkSoundness(const MatchState& state);
/// Checks that, and every rule of units and groups, and names the first that is broken. Too slow for every
/// tick.
Result<> validate(const SimState& state);

} // namespace echelon
