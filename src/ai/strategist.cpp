// Whether it is time to assault the enemy's keep.
#include "blackboard.hpp"

namespace echelon {

bool isGarrison(const Blackboard& board)
{
    const PlayerView& view = board.view;
    const Intelligence& known = board.known;
    return known.home && view.flags.empty() && std::ranges::any_of(known.gates, [&](UnitHandle gate) {
               return isWithin(view.units.position(gate).flat() - *known.home, homeGround);
           });
}

void weighTheWar(Blackboard& board)
{
    const PlayerView& view = board.view;
    const Intelligence& known = board.known;
    Commander::Memory& memory = board.memory;
    const Force* mainBody = known.mainBody();

    constexpr Fixed anywhere = 8000_fx; ///< Metres.
    constexpr int ticksToForget = 150 * ticksPerSecond;
    const int inSight = known.enemyStrengthNear({}, anywhere, Intelligence::isSoldier);
    const int forgotten = memory.enemyStrength * board.doctrine.ticksBetweenThoughts / ticksToForget + 1;
    memory.enemyStrength = std::max(inSight, memory.enemyStrength - forgotten);

    // The longer the war has lasted, the less it waits for: a point of strength less each second, and a
    // thousandth less of the enemy's.
    constexpr int firstStrengthNeeded = 1300;
    constexpr int leastStrengthNeeded = 500;
    constexpr int firstThousandthsOfEnemy = 600;
    constexpr int thousand = 1000;
    constexpr int strengthToPressOn = 300;
    constexpr int overwhelmingMargin = 1800; ///< Beyond twice the enemy's strength.
    constexpr int mostSecondsEarly = 150;
    const int overdue = board.seconds() - board.doctrine.firstAssault;
    const int needed = std::max(leastStrengthNeeded, firstStrengthNeeded - overdue) +
                       static_cast<int>(std::int64_t{memory.enemyStrength} *
                                        std::max(0, firstThousandthsOfEnemy - overdue) / thousand);
    const int strength = mainBody != nullptr ? mainBody->strength : 0;
    const bool isOverwhelming =
        strength >= overwhelmingMargin + 2 * memory.enemyStrength && overdue >= -mostSecondsEarly;
    // Without a barracks or a flag it will never be stronger than it is.
    const bool hasNothingToWaitFor = known.barracks.empty() && view.flags.empty() && view.terms.hasVictory;
    const bool pressesOn = memory.isAssaulting || hasNothingToWaitFor;
    const bool isBehindWalls = isGarrison(board);
    const int wanted =
        isBehindWalls ? memory.enemyStrength * 2 + 1 : (pressesOn ? strengthToPressOn : needed);

    Deliberation& mind = board.reasoning.ofWar;
    const bool isOverdue = mind.weigh("Assault the keep", "the seconds that he allows have passed",
                                      overdue >= 0, std::pair(board.seconds(), board.doctrine.firstAssault));
    const bool isStrongEnough = mind.weigh("Assault the keep", "his main body is strong enough",
                                           strength >= wanted, std::pair(strength, wanted));
    memory.isAssaulting = isStrongEnough && (isOverdue || (!isBehindWalls && (isOverwhelming || pressesOn)));
    memory.needsSiegeTrain = memory.needsSiegeTrain && memory.isAssaulting;
    const std::string_view meanwhile =
        isBehindWalls ? "Stay behind the walls." : "Take flags, and build up the army.";
    board.reasoning.plan = memory.isAssaulting ? "Assault the enemy's keep." : meanwhile;
}

} // namespace echelon
