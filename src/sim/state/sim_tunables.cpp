#include "echelon/sim/sim_tunables.hpp"

namespace echelon {

// NOLINTNEXTLINE(readability-function-size): it is one table.
std::span<const Tunable<SimTunables>> SimTunables::tunables()
{
    using Self = SimTunables;
    static const std::vector<Tunable<Self>> table{
        {&Self::spacing,
         {"formation.spacing", "m", 1, 4, 1.2,
          "Distance between neighbours in a formation, from the next order on."}},
        {&Self::blockGap,
         {"formation.block-gap", "m", 0, 12, 2.5, "Room between groups that stand side by side."}},
        {&Self::hurry,
         {"march.hurry", "x", 1, 1.5, 1.2, "How much faster than his usual speed a straggler may run."}},
        {&Self::slowestPace,
         {"march.slowest-pace", "x", 0.1, 1, 0.45,
          "How far a group slows down while its stragglers catch up."}},
        {&Self::turnRate,
         {"march.turn-rate", "deg/s", 60, 1800, 540, "How fast a soldier turns to face another way."}},
        {&Self::matchRange,
         {"march.match-range", "m", 0, 200, 25,
          "Groups ordered together match their speed if they stand this near."}},
        {&Self::widthWeight,
         {"route.width-weight", "x", 0, 8, 1.5,
          "How far a large group goes out of its way to avoid a narrow passage."}},
        {&Self::searchBudget,
         {"route.budget", "work/tick", 100, 100000, 6000,
          "Route planning allowed in one tick. A unit of work is about a microsecond."}},
        {&Self::sidestep,
         {"crowd.sidestep", "x", 0, 2, 1,
          "How firmly units step right of oncoming ones, and out of a marcher's way."}},
        {&Self::corrections,
         {"crowd.corrections", "passes", 1, 6, 2,
          "How many times a tick overlapping units are pushed apart."}},
        {&Self::patience,
         {"crowd.patience", "s", 0.25, 4, 1.5,
          "How long a unit is held up before it starts to squeeze past friends."}},
        {&Self::gravity, {"world.gravity", "m/s2", 2, 60, 25, "How fast a fall gathers speed."}},
        {&Self::sprint,
         {"walk.sprint", "x", 1, 2, 1.6, "How much faster a possessed unit sprints than he walks."}},
        {&Self::jumpHeight, {"walk.jump-height", "m", 0.5, 6, 1.25, "How high a possessed unit jumps."}},
        {&Self::editReach,
         {"walk.reach", "m", 2, 30, 6, "How far away a possessed unit can remove and place blocks."}},
        {&Self::digTime,
         {"sapper.dig-time", "s", 0.05, 10, 1, "How long a sapper takes to dig out a block."}},
        {&Self::buildTime,
         {"sapper.build-time", "s", 0.05, 10, 1, "How long a sapper takes to lay a block."}},
        {&Self::workReach,
         {"sapper.reach", "blocks", 1, 6, 3, "How far to the side a sapper can work. Up and down it is 4."}},
        {&Self::lethality, {"combat.lethality", "x", 0.1, 5, 1, "Scales all damage."}},
        {&Self::flankDamage,
         {"combat.flank-damage", "x", 1, 4, 1.5, "How much more a blow does from the side."}},
        {&Self::rearDamage, {"combat.rear-damage", "x", 1, 4, 2, "How much more a blow does from behind."}},
        {&Self::wheelRate,
         {"combat.wheel-rate", "deg/s", 0, 90, 6,
          "How fast a formation in a fight brings its front round to the enemy."}},
        {&Self::rankBonus,
         {"combat.rank-bonus", "x", 0, 0.5, 0.08, "How much harder a unit strikes for each rank."}},
        {&Self::leaderGuard,
         {"combat.leader-guard", "x", 0, 1, 0.65,
          "The share of a blow that five or more comrades ward off their leader."}},
        {&Self::heightRange,
         {"combat.height-range", "m/m", 0, 5, 1.5,
          "How much further a missile reaches for each metre above its mark."}},
        {&Self::scatter,
         {"combat.scatter", "m/m", 0, 0.2, 0.035, "How far a missile strays for each metre that it flies."}},
        {&Self::fear,
         {"morale.fear", "x", 0, 5, 1, "How much losses shake a group. At 0 only a leader's death does."}},
        {&Self::flankFear,
         {"morale.flank-fear", "x", 1, 5, 2, "How much more it is shaken by blows from the side or behind."}},
        {&Self::leaderRange,
         {"morale.leader-range", "m", 0, 60, 10,
          "Losses this near the leader shake a group less, and others more."}},
        {&Self::leaderLoss,
         {"morale.leader-loss", "of 1000", 0, 1000, 200,
          "What a leader's death in battle costs, down to 650. A group breaks below 250."}},
        {&Self::recovery,
         {"morale.recovery", "a second", 1, 500, 35,
          "What a group regains when left alone. It rallies at 650."}},
        {&Self::keepIncome,
         {"supply.keep", "a second", 0, 50, 2.5, "The supply that a team gets with no flag."}},
        {&Self::flagIncome, {"supply.flag", "a second", 0, 50, 1.2, "The supply that each flag adds."}},
        {&Self::trainingRate,
         {"supply.training-rate", "a second", 1, 500, 8, "How much supply one barracks turns into men."}},
        {&Self::armyLimit, {"supply.army-limit", "units", 10, 20000, 400, "Recruiting stops at this size."}},
    };
    return table;
}

void SimTunables::traverse(Archive& archive)
{
    traverseTunables(archive, *this);
}

} // namespace echelon
