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
    void pickFoes(SimState& state, const Workers& workers);
    void exchangeBlows(SimState& state);

    EnemyGrid grid_;
    std::vector<EngagementRules> rules_; ///< By group.
    std::vector<std::uint32_t> commanders_;
    std::vector<Contact> contacts_;
    std::vector<Targeting> targetings_; ///< By unit.
};

} // namespace echelon
