// What the opponent knows of how fights are won: formations, bracing, spear points and rest.
#include "blackboard.hpp"

namespace echelon {

void chooseFormations(Blackboard& board, const Force& force)
{
    constexpr Fixed inSight = 60_fx; ///< Metres.
    const PlayerView& view = board.view;
    const int theirs = board.known.enemyStrengthNear(force.position.flat(), inSight, Intelligence::isSoldier);
    const bool facesHorse =
        board.known.enemyStrengthNear(force.position.flat(), inSight, Intelligence::isRider) * 3 > theirs * 2;
    for (const GroupHandle handle : view.groups.followingOf(force.group)) {
        const UnitGroup& group = view.groups[handle];
        const UnitType& type = view.typeOf(group.leader.unit);
        Formation wanted =
            type.isMounted() ? Formation::Wedge : (facesHorse ? Formation::Box : Formation::Line);
        // A general's formation is also that of his groups, and in line they would be too wide for the road.
        if (!group.subgroups.empty() && (theirs == 0 || wanted == Formation::Wedge)) {
            wanted = Formation::Box;
        }
        if (type.fightsInRanks() && group.formation != wanted) {
            board.issue(SetFormation{handle, wanted});
        }
    }
}

bool letsHimCome(const Blackboard& board, const Force& force, const Sighting& enemy, bool isMuchStronger)
{
    constexpr Fixed near = 48_fx;     ///< Metres.
    constexpr Fixed walking = 0.1_fx; ///< Metres a tick.
    constexpr Angle beforeIt = Angle::fromDegrees(50);
    const Units& units = board.view.units;
    const UnitIndex his = units.indexOf(enemy.unit);
    const Vec2 toHim = enemy.position - force.position.flat();
    const Angle facing = units.bodies[units.indexOf(board.view.groups[force.group].leader.unit)].facing;
    const bool isComing = board.view.typeOf(his).fightsInRanks() && isWithin(toHim, near) &&
                          dot(units.bodies[his].drift, normalised(toHim)) < -walking;
    const bool standsHigher = force.position.y > units.positions.y[his];
    return force.kind == Force::Kind::Foot && isComing && isWithin(headingOf(toHim), facing, beforeIt) &&
           (standsHigher || enemy.isMounted || !isMuchStronger);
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
    return force.fatigue > (board.view.groups[force.group].orders.empty() ? rested : worn);
}

} // namespace echelon
