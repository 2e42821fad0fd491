#pragma once

#include "echelon/nav/navigation.hpp"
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
    const std::vector<Flag>& flags;
    const std::vector<ProductionQueue>& productionQueues;
    const std::vector<Seat>& players;
    const Alliances& alliances;
    const Terms& terms;
    const std::uint32_t& tick;
    const std::optional<Team>& winner; ///< Its allies have won too.
    const bool& isDraw;

    /// Whose view it is.
    const Issuer owner;
    const Team team;
    const bool seesAll; ///< He watches from nobody's side, and under no fog.

    bool hasFog() const { return terms.hasFog && !seesAll; }
    bool sees(Vec2 point) const { return !hasFog() || side().seen.has(point); }
    bool hasExplored(Vec2 point) const { return !hasFog() || side().explored.has(point); }
    bool hearsOf(const Event& event) const { return isFriendly(event.team) || sees(event.position.flat()); }

    bool isFriendly(Team other) const { return alliances.areAllied(team, other); }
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

    /// The unit that he has stepped into, and the group that it leads. Each is null if there is none.
    const Avatar* avatar() const;
    const UnitGroup* groupLedOnFoot() const;

    // What would happen, as far as he can tell.
    bool hasRoomFor(const UnitType& building, BlockPos place) const;
    std::vector<Vec3> preview(const OrderUnits& order) const;
    ForeseenPlan previewPlan(const OrderUnits& mission) const;
    /// He must have an avatar.
    Footfall nextFootfall(const Stride& stride) const;

private:
    const SimState& known_;
};

} // namespace echelon
