#pragma once

#include "enemy_grid.hpp"
#include "engagement_rules.hpp"
#include "engagements.hpp"
#include "targeting.hpp"

#include "echelon/base/workers.hpp"
#include "echelon/sim/tick_times.hpp"

namespace echelon {

/// The fighting of one tick. It keeps only scratch memory from one to the next.
class Combat {
public:
    void resolve(SimState& state, const Workers& workers, TickTimes& times);

private:
    /// What one thread has found among some units who are stored together.
    struct Block {
        std::vector<std::pair<UnitIndex, Targeting>> choices;
        std::vector<UnitIndex> armed; ///< Those who have a foe.
        bool hasFighters = false;
    };

    bool mustLookAtOnce(const SimState& state, UnitIndex unit, bool hasLostFoe) const;
    void lookRound(const SimState& state, std::size_t index);
    void pickFoes(SimState& state, const Workers& workers);
    void exchangeBlows(SimState& state);

    EnemyGrid grid_;
    // By group.
    std::vector<EngagementRules> rules_;
    std::vector<Contact> contacts_;

    std::vector<Block> blocks_;
    std::vector<UnitIndex> strikers_;
    Engagements engagements_;
};

} // namespace echelon
