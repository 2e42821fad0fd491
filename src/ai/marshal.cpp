// The opponent in a pitched battle. He says only where to assault, and leaves the rest to his leaders.
#include "blackboard.hpp"

namespace echelon {

void seekBattle(Blackboard& board)
{
    constexpr Fixed samePlace = 120_fx; ///< Metres. His leaders follow an enemy who moves less by themselves.
    constexpr Fixed anywhere = 8000_fx;
    const PlayerView& view = board.view;
    board.reasoning.plan = "Assault the middle of their army, and leave the rest to his leaders.";
    MeanPoint steady;
    for (const Sighting& enemy : board.known.enemies) {
        if (Intelligence::isSteadySoldier(enemy)) {
            steady.add(enemy.position);
        }
    }
    // The middle of an army in two halves may be empty ground.
    const Sighting* central =
        board.known.nearestEnemy(steady.value(), anywhere, Intelligence::isSteadySoldier);
    for (const Force& force : board.known.forces) {
        const Vec2 middle = footOf(view.world.bounds().middle()).flat();
        const Vec2 goal = central != nullptr ? central->position : middle * 2 - force.position.flat();
        const auto& mission = view.groups[force.group].mission;
        Deliberation& mind = board.considers(force);
        if (mind.weigh("Assault their middle", "it has no mission", !mission) ||
            mind.weigh("Assault their middle", "they have moved far, and battle is not joined",
                       central != nullptr && !mission->plan.stage.is(Stage::Fighting) &&
                           !isWithin(mission->order.goal.point - goal, samePlace))) {
            board.issue(OrderGroup{force.group, Order::to(OrderKind::Assault, {goal})});
        }
    }
}

} // namespace echelon
