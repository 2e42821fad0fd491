#pragma once

#include "echelon/nav/navigation.hpp"
#include "echelon/sim/collapse.hpp"
#include "echelon/sim/command.hpp"
#include "echelon/sim/event.hpp"
#include "echelon/sim/sim_tunables.hpp"
#include "echelon/sim/units.hpp"

namespace echelon {

struct SimState;

/// All that one player knows of a match: his own and his allies' side whole, the enemies in sight, and
/// buildings and ground as he last saw them. Whatever is not here, his controllers, his picture and the
/// opponent cannot learn. It is a light handle: ask the `Connection` again after a tick or a command.
///
/// A handle that his own men hold, such as a foe or an order's target, may be of someone who is not here.
class PlayerView {
public:
    /// `known` holds nothing that he may not know. Without fog that is the true state.
    PlayerView(const SimState& known, Issuer player, bool isOmniscient);

    const Rules& rules;
    const SimTunables& tunables;
    const World& world;
    const Navigation& navigation;
    const Units& units;
    const Groups& groups;
    const std::vector<Missile>& missiles;
    const Collapse& collapse;
    const std::vector<Flag>& flags;
    const std::vector<ProductionQueue>& productionQueues;
    const std::vector<Seat>& players;
    const Alliances& alliances;
    const Terms& terms;
    const std::uint32_t& tick;
    const std::optional<Team>& winner; ///< Its allies have won too.
    const bool& isDraw;
    const Ending& ending;
    const std::optional<Dominance>& dominance;
    const Story& story;

    /// Whose view it is.
    const Issuer owner;
    const Team team;
    const bool seesAll; ///< He watches from nobody's side, and under no fog.

    bool hasFog() const { return terms.hasFog && !seesAll; }
    bool sees(Vec2 point) const { return !hasFog() || side().seen.has(point); }
    bool hasExplored(Vec2 point) const { return !hasFog() || side().explored.has(point); }
    bool hearsOf(const Event& event) const
    {
        const bool isOwn = isFriendly(event.team) && event.kind != Event::Kind::Crashed; // That is nobody's.
        return event.isProclaimed() || isOwn ||
               (sees(event.position.flat()) && (event.kind != Event::Kind::DiggingHeard || !hasFog()));
    }

    bool isFriendly(Team other) const { return alliances.areAllied(team, other); }
    /// Whether all that he knows of that team is what can be told by looking.
    bool isVeiled(Team other) const { return hasFog() && !isFriendly(other); }
    bool isEnemy(UnitHandle unit) const { return !isFriendly(units.profile(unit).team); }
    /// Whether it is his to order, were he no mere observer.
    bool controls(UnitHandle unit) const
    {
        const Profile& profile = units.profile(unit);
        return profile.team == team &&
               (profile.group ? groups[profile.group].player() : firstPlayerOf(team)) == owner.player;
    }
    bool controls(const UnitGroup& group) const { return group.player() == owner.player; }
    bool isObserver() const { return owner.rights == Rights::Observer; }

    bool isOver() const { return winner || isDraw; }
    /// It may be so while others fight on.
    bool hasLost() const;

    const Side& side() const { return sideOf(team); }
    /// In fog, all that is known of an enemy's is whether he plays.
    const Side& sideOf(Team other) const;
    Fixed incomeOf(Team other) const;
    int armyOf(Team other) const;

    const UnitType& typeOf(UnitIndex unit) const { return rules[units.profiles[unit].type]; }
    const UnitType& typeOf(UnitHandle unit) const { return typeOf(units.indexOf(unit)); }
    const UnitGroup* groupOf(UnitHandle unit) const
    {
        const GroupHandle group = units.profile(unit).group;
        return group ? &groups[group] : nullptr;
    }
    const std::string& titleOf(const UnitGroup& group) const;
    const ProductionQueue* productionQueueOf(UnitHandle building) const;
    ProductionQueue::Batch refillFor(const UnitGroup& group) const;
    int ticksToTrain(const ProductionQueue::Batch& batch) const;
    Fixed priceOf(std::int64_t cost) const;
    Fixed priceOfTraining(const UnitGroup& group) const;

    /// The ground as it is for his own men, to whom an enemy's gate is shut.
    const NavLayer& ground() const { return navigation.layerFor(faction()); }
    Faction faction() const { return static_cast<Faction>(alliances.of(team)); }

    /// The unit that he has stepped into, and the group that it leads. Each is null if there is none.
    const Avatar* avatar() const;
    const UnitGroup* groupLedOnFoot() const;

    // What would happen, as far as he can tell.
    bool hasRoomFor(const UnitType& building, BlockPos place) const;
    /// A rampart faces away from their keep if it is near one, and otherwise from the sappers themselves.
    Result<Job> layOut(Work work, BlockPos from, BlockPos to, std::span<const UnitHandle> sappers) const;
    /// For a gate it is an attack.
    Result<Order> breachAt(BlockPos block, Team attackers) const;
    std::vector<Vec3> preview(const OrderUnits& order) const;
    ForeseenPlan previewPlan(const OrderUnits& mission) const;
    /// He must have an avatar.
    Footfall nextFootfall(const Footfall& from, const Stride& stride) const;

private:
    const SimState& known_;
};

} // namespace echelon
