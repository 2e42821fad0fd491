// Those who are nearest the enemy stay as a rearguard while the rest get away, and then follow. On the way,
// whoever is about to be ridden down turns and faces it.
#include "headquarters.hpp"
#include "lines.hpp"

namespace echelon {
namespace {

constexpr std::size_t percentInRearguard = 25;

/// The nearest of an arm, if one is within `range`.
const Troop* enemyUpon(const Situation& situation, const Company& company, Arm arm, Fixed range)
{
    const Troop* nearest = nullptr;
    for (const Troop* enemy : situation.enemies) {
        if (enemy->arm == arm && gapBetween(company, *enemy) <= range) {
            nearest = enemy;
            range = gapBetween(company, *enemy);
        }
    }
    return nearest;
}

/// A company that is the most of its force cannot all stay, so those of it who are not fighting are parted.
void thinOutFighters(Headquarters& headquarters)
{
    constexpr std::size_t fewestToPart = 12;
    const Situation& situation = headquarters.situation;
    const Units& units = headquarters.state.units;
    const Vec2 toward = normalised(situation.enemyHeart() - situation.order.goal.point);
    for (std::size_t i = situation.companies.size(); i-- > 0;) {
        const Company& company = situation.companies[i];
        const UnitGroup& group = headquarters.groupOf(company);
        if (!company.isHandToHand || !group.isStanding || !headquarters.isAtHisOrders(company) ||
            company.men.size() < fewestToPart || std::ssize(company.men) * 2 <= situation.countMen()) {
            continue;
        }
        std::vector<UnitHandle> men = company.men;
        std::erase_if(men, [&](UnitHandle man) {
            return man == group.leader.unit || headquarters.state.typeOf(man).arm() != Arm::Foot;
        });
        std::ranges::stable_sort(men, std::greater<>(), [&](UnitHandle man) {
            return std::pair(static_cast<bool>(units.fighters[units.indexOf(man)].foe),
                             dot(units.position(man).flat() - company.centre, toward));
        });
        men.resize(std::min(men.size(), company.men.size() * percentInRearguard / 100));
        if (!men.empty()) {
            headquarters.detach(i, std::move(men));
            headquarters.situation.companies[i].isHandToHand = false;
        }
    }
}

void chooseRearguard(Headquarters& headquarters)
{
    Situation& situation = headquarters.situation;
    const Arm arm = situation.has(Arm::Foot) ? Arm::Foot : Arm::Horse;
    std::vector<Company*> able;
    std::size_t men = 0;
    for (Company& company : situation.companies) {
        if (company.arm == arm && headquarters.isAtHisOrders(company)) {
            able.push_back(&company);
            men += company.men.size();
        }
    }
    const Vec2 danger = situation.enemyHeart();
    std::ranges::stable_sort(able, {}, [&](const Company* company) {
        return std::pair(!company->isHandToHand, squared(company->centre - danger));
    });
    std::size_t chosen = 0;
    for (Company* company : able) {
        company->part.isCommitted = chosen * 100 < men * percentInRearguard && situation.companies.size() > 1;
        chosen += company->men.size();
    }
}

bool hasMainBodyGotClear(const Headquarters& headquarters)
{
    constexpr Fixed clear = 40_fx; ///< Metres.
    constexpr std::uint32_t longestStand = 12 * ticksPerSecond;
    const Situation& situation = headquarters.situation;
    return headquarters.ticksInStage() >= longestStand ||
           std::ranges::all_of(situation.companies, [&](const Company& company) {
               return company.part.isCommitted || company.hasFled || headquarters.isInPlace(company) ||
                      (enemyUpon(situation, company, Arm::Foot, clear) == nullptr &&
                       enemyUpon(situation, company, Arm::Horse, clear) == nullptr);
           });
}

void leadBack(Headquarters& headquarters, Company& company)
{
    constexpr int steady = 750;  ///< Whoever stays until he is shaken leaves in flight.
    constexpr Fixed upon = 7_fx; ///< Metres.
    const Situation& situation = headquarters.situation;
    const bool isSteady = headquarters.groupOf(company).morale.level >= steady;
    company.part.fallsBack = true;
    company.part.isCommitted =
        company.part.isCommitted && isSteady && headquarters.plan.stage.is(Stage::Covering);
    for (const Company& other : situation.companies) {
        const bool mayHelp =
            company.arm == Arm::Horse && isSteady && other.arm != Arm::Horse && !other.part.isCommitted;
        if (const Troop* riders = mayHelp ? enemyUpon(situation, other, Arm::Horse, upon) : nullptr) {
            headquarters.attack(company, *riders);
            return;
        }
    }
    const bool turnsOnRiders = isSteady && company.hasSpears &&
                               enemyUpon(situation, company, Arm::Horse, upon) != nullptr &&
                               enemyUpon(situation, company, Arm::Foot, upon) == nullptr;
    if (company.part.isCommitted || turnsOnRiders) {
        headquarters.stand(company);
    } else {
        headquarters.sendToSector(company, OrderKind::Move);
    }
}

} // namespace

void conductWithdrawal(Headquarters& headquarters)
{
    Situation& situation = headquarters.situation;
    const Plan& plan = headquarters.plan;
    if (!plan.stage.is(Stage::Covering) && !plan.stage.is(Stage::Retiring)) {
        headquarters.enter(StageCue::PlansAgain);
        headquarters.enter(StageCue::Covers);
        if (!situation.enemies.empty()) {
            thinOutFighters(headquarters);
        }
        headquarters.deployOn(lineToHold(situation));
        if (!situation.enemies.empty()) {
            chooseRearguard(headquarters);
        }
    }
    if (plan.stage.is(Stage::Covering) &&
        headquarters.mind.weigh("Call in the rearguard", "the main body has got clear",
                                hasMainBodyGotClear(headquarters))) {
        headquarters.enter(StageCue::Retires);
    }
    for (Company& company : situation.companies) {
        if (headquarters.isAtHisOrders(company)) {
            leadBack(headquarters, company);
        }
    }
    if (plan.stage.is(Stage::Retiring) &&
        headquarters.mind.weigh("Stop", "everyone has arrived", headquarters.hasEveryoneArrived())) {
        headquarters.complete(Event::Kind::MissionDone);
    }
}

} // namespace echelon
