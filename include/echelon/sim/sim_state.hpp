#pragma once

#include "echelon/nav/navigation.hpp"
#include "echelon/sim/avatar.hpp"
#include "echelon/sim/sides.hpp"
#include "echelon/sim/sim_tunables.hpp"
#include "echelon/sim/unit_group.hpp"
#include "echelon/sim/units.hpp"

namespace echelon {

/// Something that the player should hear of. Events never affect the simulation.
struct Event {
    enum class Kind {
        LeaderFell,
        GoalUnreachable,
        JobOver,
        OutOfStone,
        Built,
        Struck,
        Slain,
        Burst,
        Dug,
        Laid,
        Broke,
        Rallied,
        NoRoomToFlank,
        FlagTaken,
        FlagLost,
        Recruited
    };

    Kind kind = Kind::LeaderFell;
    GroupHandle group; ///< It may have ended by the time the event is read.
    Team team{};
    int count = 0; ///< Blocks left undone, damage, or recruits.
    Vec3 position;
    TypeId type{};
    Material material = Material::Stone;

    /// For a block that has been dug out, or laid where `before` was.
    static Event ofEdit(Team team, const BlockChange& change, Material before)
    {
        return {.kind = isSolid(change.material) ? Kind::Laid : Kind::Dug,
                .team = team,
                .position = atHeight(footOf(change.block).flat(), Fixed::fromInt(change.block.y) + 0.5_fx),
                .material = isSolid(change.material) ? change.material : before};
    }
};

/// What is saved and hashed. It is quick to copy, so another thread can write it while the match goes on.
struct MatchState {
    Rules rules;
    SimTunables tunables = defaultsOf<SimTunables>();
    World world;

    Units units;
    Groups groups;
    std::optional<Avatar> avatar;
    std::vector<Missile> missiles;

    Terms terms;
    std::vector<Side> sides = std::vector<Side>(teamCount);
    std::vector<Flag> flags;
    std::vector<ProductionQueue> productionQueues;
    std::optional<Team> winner;
    std::uint64_t randomSeed = 0; ///< Seeds the scatter of missiles.
    std::uint32_t lastFoughtAt = 0;

    std::uint32_t tick = 0;
    std::uint32_t searches = 0;
    std::uint32_t rescues = 0;
    std::uint32_t lastPlanTicket = 0;
    std::array<std::uint16_t, teamCount> groupsNamed{}; ///< By team, for "3rd Archers".

    const UnitType& typeOf(UnitIndex unit) const { return rules[units.profiles[unit].type]; }
    const UnitType& typeOf(UnitHandle unit) const { return typeOf(units.indexOf(unit)); }

    /// The group that a unit is in, or null.
    const UnitGroup* groupOf(UnitHandle unit) const
    {
        const GroupHandle group = units.profile(unit).group;
        return group ? &groups[group] : nullptr;
    }

    /// The group whose leader is possessed, or null.
    const UnitGroup* groupLedOnFoot() const
    {
        const UnitGroup* group = avatar ? groupOf(avatar->unit) : nullptr;
        return group != nullptr && group->leader.unit == avatar->unit ? group : nullptr;
    }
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
    /// Its soldiers, with those in training.
    int armyOf(Team team) const;
    /// Null for a barracks that has been asked for nothing yet.
    const ProductionQueue* productionQueueOf(UnitHandle building) const;
    int ticksToTrain(const ProductionQueue::Batch& batch) const;
    /// What would bring a group back to its establishment, counting who is away or on his way.
    ProductionQueue::Batch refillFor(const UnitGroup& group) const;

    /// General at a root with subgroups, captain below him, and so on down.
    const std::string& titleOf(const UnitGroup& group) const;

    void traverse(Archive& archive);
};

/// All of a match that a later tick can depend on.
struct SimState : MatchState {
    Navigation navigation; ///< Follows from the world and the buildings, so it is rebuilt and not saved.
    std::vector<Event> events;

    /// A building needs ground under all of it, within a block of level.
    bool hasRoomFor(const UnitType& building, BlockPos place) const;
};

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
