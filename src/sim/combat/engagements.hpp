// Gives each group its turn in a fight, and keeps account of which are in one.
#pragma once

#include "engagement_rules.hpp"
#include "frontage.hpp"

namespace echelon {

/// How many of a group have found an enemy in this tick.
struct Contact {
    int meleeFighting = 0;
    int shootersAiming = 0;           ///< On the march too.
    int shootersShooting = 0;         ///< Or going to where they can.
    std::optional<UnitIndex> striker; ///< One of its battle line, who has a steady foe within reach.

    void count(const SimState& state, UnitIndex unit);
};

/// It keeps only scratch memory from one tick to the next.
class Engagements {
public:
    /// `rules` and `contacts` are by group.
    void follow(SimState& state, const EnemyGrid& grid, std::span<const EngagementRules> rules,
                std::span<const Contact> contacts);

private:
    Frontage frontage_;
    std::vector<UnitIndex> men_;
    std::vector<Contact> sums_; ///< By commander.
};

} // namespace echelon
