// One thought of a commander, in three parts: the quartermaster's, the general's and the engineer's.
#pragma once

#include "intelligence.hpp"

#include "echelon/ai/commander.hpp"

namespace echelon {

/// What sets the levels of difficulty apart.
struct Doctrine {
    int ticksBetweenThoughts = 0;
    int largestArmy = 0;
    int secondsBetweenBatches = 0;
    int firstAssault = 0; ///< Seconds.
    int towers = 0;
    bool flanks = false;
    bool judgesOdds = false; ///< Otherwise it fights whatever it meets.
    bool refills = false;
};

struct Blackboard {
    Simulation& simulation;
    const SimState& state;
    Team team;
    const Doctrine& doctrine;
    Commander::Memory& memory;
    Intelligence known;

    /// A refusal is no matter: the next thought starts from what is so.
    Outcome issue(const Command& command) const
    {
        auto outcome = simulation.apply(command);
        return outcome ? std::move(*outcome) : Outcome{};
    }
    int seconds() const { return static_cast<int>(state.tick / ticksPerSecond); }
    /// The area that can be walked from the nearest ground to a point.
    Component componentNear(Vec2 point) const;
};

/// Forms loose units into groups, and puts forces that stand together under one leader. Returns whether it
/// has.
bool organise(Blackboard& board);
void recruit(Blackboard& board);
void directForces(Blackboard& board);
void directSappers(Blackboard& board, const Force& sappers);

} // namespace echelon
