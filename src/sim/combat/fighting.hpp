#pragma once

#include "enemy_grid.hpp"
#include "engagement_rules.hpp"
#include "engagements.hpp"
#include "targeting.hpp"

#include "echelon/base/workers.hpp"

namespace echelon {

/// The fighting of one tick. It keeps only scratch memory from one to the next.
class Combat {
public:
    void resolve(SimState& state, const Workers& workers);

private:
    bool isDueToLook(const SimState& state, UnitIndex unit) const;
    void pickFoes(SimState& state, const Workers& workers);
    void exchangeBlows(SimState& state);

    EnemyGrid grid_;
    // By group.
    std::vector<EngagementRules> rules_;
    std::vector<Contact> contacts_;

    std::vector<UnitIndex> lookers_;
    std::vector<Targeting> targetings_; ///< One for each of them.
    std::vector<UnitIndex> strikers_;
    Engagements engagements_;
};

} // namespace echelon
