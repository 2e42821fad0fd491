// One thought of a commander, in six parts: the treasurer's, the quartermaster's, the strategist's, the
// general's, the drillmaster's and the engineer's.
#pragma once

#include "intelligence.hpp"

#include "echelon/ai/commander.hpp"

namespace echelon {

constexpr Fixed homeGround = 55_fx; ///< Metres from the keep.

/// What sets the levels of difficulty apart.
struct Doctrine {
    int ticksBetweenThoughts = 0;
    int largestArmy = 0;
    int secondsBetweenBatches = 0;
    int firstAssault = 0; ///< Seconds.
    int towers = 0;       ///< Round its keep.
    int flagTowers = 0;   ///< At each flag that it holds.
    bool wallsKeep = false;
    bool givesMissions = false;
    bool judgesOdds = false; ///< Otherwise it fights whatever it meets.
    bool refills = false;
    bool knowsDrill = false; ///< It keeps its riders in wedge and off spears, and rests its men.
};

struct Blackboard {
    const PlayerView& view;
    const Doctrine& doctrine;
    Commander::Memory& memory;
    Intelligence known;

    std::uint32_t beganAt = 0; ///< The tick at which this thought was due.
    bool usesWorks = true;
    std::vector<Command> commands;
    Reasoning reasoning;

    /// They are submitted when the step is over. A refusal is no matter: the next thought starts from what is
    /// so.
    void issue(Command command) { commands.push_back(std::move(command)); }
    /// Where the choices for this force are noted, until the next is begun.
    Deliberation& considers(const Force& force)
    {
        return reasoning.forces.emplace_back(Reasoning::OfForce{view.groups[force.group].name, force.men})
            .deliberation;
    }
    int seconds() const { return static_cast<int>(view.tick / ticksPerSecond); }
    /// The area that can be walked from the nearest ground to a point.
    Component componentNear(Vec2 point) const;
};

/// One step toward having loose units in groups, and forces that stand together under one leader. It issues
/// nothing if that is so already.
void organise(Blackboard& board);
void recruit(Blackboard& board);

/// Buys an upgrade, a redoubt or a leader's training, if that is worth more than the next squad. Returns
/// whether it has, or is saving up to.
bool invest(Blackboard& board);
bool isTimeToResign(Blackboard& board);

/// With a gate before its keep, and no flags to go out for, it does best behind its walls.
bool isGarrison(const Blackboard& board);
/// Decides whether he is assaulting, which `directForces` then acts on.
void weighTheWar(Blackboard& board);

void directForces(Blackboard& board);
/// In place of those two, where a rout decides and there is nothing to do but fight.
void seekBattle(Blackboard& board);

void formWedges(Blackboard& board, const Force& riders);
/// Whom riders can hurt without meeting spear points: shooters, engines, fugitives, or men who are fighting.
const Sighting* preyForHorse(const Blackboard& board, const Force& force, Fixed radius);
bool needsRest(const Blackboard& board, const Force& force);

void directSappers(Blackboard& board, const Force& sappers);
/// For a goal that cannot be reached: whether that is because of a wall, and not of the lie of the land.
bool isWalledOff(const Blackboard& board, Vec2 from, Vec2 goal);

} // namespace echelon
