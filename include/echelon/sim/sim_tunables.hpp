#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/base/tunable.hpp"

namespace echelon {

/// The tunables that belong to a match: they change by command, and are saved and hashed.
struct SimTunables {
    Fixed spacing;
    Fixed blockGap;
    Fixed hurry;
    Fixed slowestPace;
    Fixed columnPace;
    Fixed climbDrag;
    Fixed fordPace;
    int turnRate = 0;
    Fixed matchRange;
    Fixed widthWeight;
    Fixed queueWeight;
    int searchBudget = 0;
    Fixed sidestep;
    int corrections = 0;
    Fixed patience;
    Fixed gravity;
    Fixed sprint;
    Fixed jumpHeight;
    Fixed editReach;
    Fixed digTime;
    Fixed buildTime;
    int workReach = 0;
    Fixed earshot;
    int collapseBudget = 0;
    int collapseDamage = 0;
    Fixed lethality;
    Fixed flankDamage;
    Fixed rearDamage;
    int wheelRate = 0;
    Fixed rankBonus;
    Fixed leaderGuard;
    Fixed leadership;
    Fixed parry;
    Fixed ranksWard;
    Fixed braceWard;
    Fixed runPace;
    Fixed chargeDamage;
    Fixed pushSpeed;
    Fixed heightDamage;
    Fixed plungeDamage;
    Fixed heightRange;
    Fixed scatter;
    Fixed cover;
    Fixed tiring;
    Fixed rest;
    Fixed weariness;
    Fixed fear;
    Fixed missileFear;
    Fixed chargeFear;
    Fixed rearFear;
    Fixed panic;
    Fixed leaderSteadiness;
    Fixed flankFear;
    Fixed leaderRange;
    int leaderLoss = 0;
    int recovery = 0;
    Fixed keepIncome;
    Fixed flagIncome;
    Fixed trainingRate;
    int armyLimit = 0;
    int trainingCost = 0;
    int dominanceTime = 0;
    int majorityTime = 0;

    static std::span<const Tunable<SimTunables>> tunables();
    void traverse(Archive& archive);
};

} // namespace echelon
