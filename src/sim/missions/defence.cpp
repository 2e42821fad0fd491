// He draws his line on the best ground near the place, and lets the enemy come. When they are held his wings
// and reserve go for them, and when they have gone everyone comes back.
#include "garrison.hpp"
#include "headquarters.hpp"
#include "lines.hpp"

namespace echelon {
namespace {

/// A line that is shot at, and has nobody to wait for, must go and do something about it.
bool isBeingShotDown(const Headquarters& headquarters)
{
    constexpr std::uint32_t lately = 3 * ticksPerSecond;
    const Situation& situation = headquarters.situation;
    return !situation.enemies.empty() && !situation.isEnemyComing() &&
           std::ranges::any_of(situation.companies, [&](const Company& company) {
               const Engagement& engagement = headquarters.groupOf(company).engagement;
               return engagement.threat && headquarters.state.tick - engagement.threatenedAt < lately;
           });
}

/// A front that the player has drawn is left only for an enemy behind it, and taken up again when he has
/// gone.
bool isFacingTheWrongWay(const Headquarters& headquarters)
{
    constexpr Angle mostOffAxis = Angle::fromDegrees(45);
    constexpr Fixed noTimeToTurn = 25_fx; ///< Metres.
    const Situation& situation = headquarters.situation;
    const Plan& plan = headquarters.plan;
    if (plan.battlement) {
        return false;
    }
    if (situation.enemies.empty()) {
        return situation.order.facing.value_or(plan.facing) != plan.facing;
    }
    const Angle limit = situation.order.facing ? mostOffAxis + mostOffAxis : mostOffAxis;
    return !situation.isEnemySlight() && situation.isEnemyComing() && situation.gap() > noTimeToTurn &&
           !isWithin(headingOf(situation.enemyHeart() - plan.origin), plan.facing, limit);
}

std::optional<StageCue> cueOfDefence(const Headquarters& headquarters)
{
    constexpr Fixed beatenOff = 40_fx; ///< Metres.
    const Situation& situation = headquarters.situation;
    Deliberation& mind = headquarters.mind;
    const bool isInTouch = std::ranges::any_of(situation.companies, &Company::isHandToHand);
    if (headquarters.plan.stage.is(Stage::Fighting)) {
        const bool isOver = !isInTouch && !isBeingShotDown(headquarters) &&
                            (situation.enemies.empty() || situation.gap() > beatenOff);
        return mind.weigh("Go back to the line", "the enemy is beaten off", isOver)
                   ? std::optional(StageCue::Holds)
                   : std::nullopt;
    }
    if (mind.weigh("Counter-attack", "a company is hand to hand", isInTouch) ||
        mind.weigh("Counter-attack", "the line is shot at, and nobody comes",
                   isBeingShotDown(headquarters))) {
        return StageCue::Engages;
    }
    if (headquarters.plan.stage.is(Stage::Deploying)) {
        return mind.weigh("Hold", "the line is formed", headquarters.isLineFormed())
                   ? std::optional(StageCue::Holds)
                   : std::nullopt;
    }
    return mind.weigh("Draw the line afresh", "it faces the wrong way", isFacingTheWrongWay(headquarters))
               ? std::optional(StageCue::Deploys)
               : std::nullopt;
}

Plan lineOfDefence(const Headquarters& headquarters)
{
    const Situation& situation = headquarters.situation;
    const auto& battlement = headquarters.plan.battlement;
    return battlement && !situation.order.front ? lineBehind(situation, *battlement) : lineToHold(situation);
}

/// Returns whether he has, because the enemy threatens another stretch of it, or a wall has been built or has
/// fallen.
bool shiftAlongTheWall(Headquarters& headquarters)
{
    constexpr std::uint32_t ticksBetweenLooks = 5 * ticksPerSecond;
    constexpr Fixed sameStretch = 16_fx; ///< Metres.
    constexpr Fixed bowshot = 30_fx;
    Plan& plan = headquarters.plan;
    if (headquarters.state.tick % ticksBetweenLooks != 0 || plan.stage.is(Stage::Fighting)) {
        return false;
    }
    const auto wanted = chooseBattlement(headquarters.situation);
    // Archers who have a mark where they are would only be shot on the steps.
    const auto isInRange = [&](const Troop* enemy) {
        return isWithin(enemy->nearestTo(plan.battlement->flat()) - plan.battlement->flat(), bowshot);
    };
    if (wanted && plan.battlement && std::ranges::any_of(headquarters.situation.beyondReach, isInRange)) {
        return false;
    }
    if (wanted && plan.battlement ? isWithin(wanted->flat() - plan.battlement->flat(), sameStretch)
                                  : wanted == plan.battlement) {
        return false;
    }
    plan.battlement = wanted;
    return true;
}

} // namespace

void conductDefence(Headquarters& headquarters)
{
    Situation& situation = headquarters.situation;
    const Plan& plan = headquarters.plan;
    if (const auto cue =
            plan.stage.isDeployed() ? headquarters.heed(cueOfDefence(headquarters)) : std::nullopt) {
        headquarters.enter(*cue);
        if (cue == StageCue::Deploys) {
            situation.order.facing = situation.enemies.empty() ? situation.order.facing : std::nullopt;
            headquarters.deployOn(lineOfDefence(headquarters));
        }
        for (Company& company : situation.companies) {
            company.part.isCommitted = false;
            company.part.helps = {};
        }
    }
    if (headquarters.approach()) {
        headquarters.plan.battlement = chooseBattlement(situation);
        headquarters.deployOn(lineOfDefence(headquarters));
    } else if (plan.stage.isDeployed() && shiftAlongTheWall(headquarters)) {
        headquarters.deployOn(lineOfDefence(headquarters));
    } else if (headquarters.hasLatecomers && plan.stage.is(Stage::Holding) && situation.isEnemySlight()) {
        headquarters.deployOn(Plan(plan));
    }
    // Like a hold, it lasts only until there is something else to do.
    if (plan.stage.is(Stage::Holding) && situation.enemies.empty() &&
        !headquarters.groupOf(situation.companies.front()).mission->later.empty()) {
        headquarters.complete(std::nullopt);
    }
}

} // namespace echelon
