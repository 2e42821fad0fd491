#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Those who are about to come back under a group, and are counted with it already.
struct Returning {
    std::vector<GroupHandle> subgroups;
    std::map<GroupHandle, std::vector<UnitHandle>> units; ///< By the group they return to.
};

/// Metres between the middles of such men in a formation.
Fixed spacingOf(const SimState& state, UnitIndex unit);

/// Everyone who marches on one order, with what is needed to draw them up.
struct Roster {
    struct Soldier {
        UnitIndex unit = 0;
        Vec2 position;
        Fixed spacing;
        Role role = Role::Melee;
    };

    /// One group: a stretch of `soldiers`, which those of its followers come straight after.
    struct Company {
        Formation formation = Formation::Box;
        std::size_t begin = 0;
        std::size_t end = 0;
        std::size_t leader = 0;
        std::vector<Company> followers;
    };

    std::vector<Soldier> soldiers;
    Company top;
    Team team{};
    Fixed blockGap;
    BodySize body; ///< The room that the largest of them needs.
    Fixed slowest; ///< Metres a second.
    Fixed fastest;

    static Roster ofGroup(const SimState& state, GroupHandle group, const Returning& returning = {});
    static Roster ofUnits(const SimState& state, std::span<const UnitHandle> units);

    /// Those who take this group's own march.
    static Roster ofColumn(const SimState& state, GroupHandle group);
    /// The same companies with only the soldiers whose indices are in `stays`, in order, of whom there must
    /// be one.
    Roster only(const SimState& state, std::span<const std::size_t> stays) const;

    Vec2 centre() const;
    std::vector<UnitIndex> sortedUnits() const;
    /// How much faster than usual its formation lets a man walk on this order.
    Fixed quickstep(const SimTunables& tunables, const Order& order) const
    {
        return top.formation == Formation::Column && !order.front ? tunables.columnPace : 1_fx;
    }
};

} // namespace echelon
