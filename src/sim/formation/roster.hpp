#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Those who are about to come back under a group, and are counted with it already.
struct Returning {
    std::vector<GroupHandle> subgroups;
    std::map<GroupHandle, std::vector<UnitHandle>> units; ///< By the group they return to.
};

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
    Fixed blockGap;
    BodySize body; ///< The room that the largest of them needs.
    Fixed slowest; ///< Metres a second.
    Fixed fastest;

    static Roster ofGroup(const SimState& state, GroupHandle group, const Returning& returning = {});
    static Roster ofUnits(const SimState& state, std::span<const UnitHandle> units);

    Vec2 centre() const;
};

} // namespace echelon
