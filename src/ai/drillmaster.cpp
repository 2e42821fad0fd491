// What the opponent knows of riders and of rest. How foot fights he leaves to its leaders.
#include "blackboard.hpp"

namespace echelon {

void formWedges(Blackboard& board, const Force& riders)
{
    for (const GroupHandle handle : board.view.groups.followingOf(riders.group)) {
        const UnitGroup& group = board.view.groups[handle];
        // A leader's formation is also that of his groups.
        const Formation wanted = group.subgroups.empty() ? Formation::Wedge : Formation::Box;
        if (!group.mission && group.formation != wanted) {
            board.issue(SetFormation{handle, wanted});
        }
    }
}

const Sighting* preyForHorse(const Blackboard& board, const Force& force, Fixed radius)
{
    constexpr Fixed coveredWithin = 6_fx; ///< Metres from spears.
    const Sighting* nearest =
        board.known.nearestEnemy(force.position.flat(), radius, [](const Sighting& enemy) {
            return !enemy.isBuilding && (enemy.hasFled || !enemy.hasSpearFree);
        });
    const bool isCovered =
        nearest != nullptr &&
        board.known.enemyStrengthNear(nearest->position, coveredWithin, Intelligence::hasSpearFree) * 2 >
            force.strength;
    return isCovered ? nullptr : nearest;
}

bool needsRest(const Blackboard& board, const Force& force)
{
    constexpr Fixed worn = 0.35_fx;
    constexpr Fixed rested = 0.1_fx;
    return force.fatigue > (board.view.groups[force.group].hasOrders() ? worn : rested);
}

} // namespace echelon
